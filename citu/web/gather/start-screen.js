import { button, element } from "../dom.js";
import { say } from "../strings.js";
import { BuildSettings } from "./build-settings.js";
import { CrawlOptions } from "./crawl-options.js";
import { CrawlPlan } from "./crawl-plan.js";
import { words } from "./source-strings.js";
import { Uploads } from "./uploads.js";

/** The form that takes seed URLs and files. */
export class StartScreen {
  constructor({ source, order, fail, told, leave }) {
    const send = async (seeds, settings) => {
      this.fields.disabled = true;
      const isStarted = await order(source.start(seeds, settings));
      this.fields.disabled = false;
      return isStarted;
    };
    const submit = (event) => {
      event.preventDefault();
      const seeds = this.#typedSeeds();
      this.seeds.setCustomValidity(seeds.length ? "" : say.seedsMissing);
      const settings = this.seeds.reportValidity() && this.options.settings();
      if (settings) send(seeds, settings);
    };
    const keydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey) submit(event);
    };
    this.heading = element("h1");
    this.options = new CrawlOptions();
    this.seeds = element("textarea", {
      id: "citu-seeds",
      rows: 3,
      placeholder: say.seedsExample,
      spellcheck: "false",
      keydown,
    });
    this.stored = element("button", { type: "button", click: () => send([]) });
    this.back = button(say.backToMap, leave);
    this.plan = new CrawlPlan(source.plan);
    const settings = new BuildSettings(source, fail, order);
    const toggle = ({ target }) => {
      if (!target.open) return;
      target.append(settings.node);
      settings.fill();
    };
    this.settings = element(
      "details",
      { class: "crawl-options", toggle },
      element("summary", {}, words.settings),
    );
    this.fields = element(
      "fieldset",
      { input: () => this.#replan() },
      element("label", { for: this.seeds.id }, say.seeds),
      this.seeds,
      element("p", { class: "hint" }, say.seedsHint),
      this.options.node,
      element(
        "div",
        { class: "actions" },
        element("button", { class: "primary" }, say.start),
        this.stored,
        this.back,
      ),
      this.plan.node, // above the button, it would move that from under the pointer
    );
    this.uploads = new Uploads(source, () => send([]), told);
    this.node = element(
      "form",
      { class: "start", novalidate: "", hidden: "", submit },
      this.heading,
      element("p", { class: "promise" }, say.promise),
      this.fields,
      this.uploads.node,
      this.settings,
    );
    this.uploads.catchDrops(this.node);
  }

  show({ build, documents, job, maxPages }, visible) {
    this.options.show({ maxPages });
    const appears = visible && this.node.hidden;
    this.node.hidden = !visible;
    this.heading.textContent = build ? say.welcomeMore : say.welcome;
    this.stored.hidden = Boolean(build) || !documents || !this.uploads.map.hidden;
    this.stored.textContent = say.mapStored(documents);
    this.back.hidden = !build;
    this.settings.hidden = Boolean(build) || !documents; // with a map, they are among the tools
    if (!appears) return;
    // The last seeds are there to correct, or to resume from.
    this.seeds.value ||= job?.seeds.join("\n") ?? "";
    this.seeds.focus();
    this.#replan();
  }

  #typedSeeds() {
    // The server also parts them at commas, which an address may hold.
    return this.seeds.value.split(/\s+/).filter(Boolean);
  }

  #replan() {
    this.plan.show(this.#typedSeeds(), this.options.typed());
  }
}
