import { wayBack } from "./correct/submaps.js";
import { element, signButton } from "./dom.js";
import { DriftNotice } from "./explore/drift-notice.js";
import { Explorer } from "./explore/explorer.js";
import { JobProgress } from "./gather/job-progress.js";
import { SourcesPanel } from "./gather/sources-panel.js";
import { StartScreen } from "./gather/start-screen.js";
import { Unfinished } from "./gather/unfinished.js";
import { Latest } from "./latest.js";
import { selection } from "./selection.js";
import { say } from "./strings.js";
import { Tools } from "./tools.js";
import { topBar } from "./top-bar.js";
import { watchTyping } from "./typing.js";

const POLL_BUSY_MS = 500;
// Idle polls notice a build made in a terminal.
const POLL_IDLE_MS = 3000;

/**
 * Run the app in `root`, on the data that `source` gives (see server-source.js). `tell` gets
 * `{selection, build}` whenever the map has followed the address.
 */
export function mount(root, source, tell = () => {}) {
  watchTyping();
  new App(root, source, tell).poll();
}

class App {
  #state = null;
  #adding = false;
  #unreachable = false;
  #restoring = false;
  #polls = new Latest();
  #timer;

  constructor(root, source, tell) {
    this.source = source;
    const order = (sent) => this.#order(sent);
    const fail = (error) => this.#warn(error.message);
    // An error is about what the user last did, so it goes with their next step. These hear of that first.
    selection.addEventListener("change", () => this.#moveOn());
    root.addEventListener("click", ({ target }) => target.closest("button, summary") && this.#moveOn(), true);
    this.explorer = new Explorer({ source, order, fail, tell });
    this.progress = new JobProgress(
      () => order(source.stop()),
      () => order(source.cancel()),
    );
    this.drift = new DriftNotice(() => order(source.redraw()));
    this.start = new StartScreen({
      source,
      order,
      fail,
      told: (lines) => this.#tell(lines),
      leave: () => this.#setAdding(false),
    });
    const reread = (listed) => {
      this.#setAdding(true);
      this.start.uploads.take([listed]);
    };
    this.sources = new SourcesPanel({ source, order, fail, reread });
    this.unfinished = new Unfinished({
      rebuild: () => order(source.rebuild()),
      sources: () => this.sources.setOpen(true),
      accept: () => order(source.update(true)),
    });
    this.tools = new Tools({ source, explorer: this.explorer, order, fail });
    this.name = element("span", { class: "project" });
    this.add = element(
      "button",
      { type: "button", hidden: "", click: () => this.#setAdding(true) },
      say.addSite,
    );
    this.warning = element("span", { role: "alert" });
    const dismiss = signButton("×", say.dismiss, () => this.#warn(""));
    this.notice = element("div", { class: "notice", hidden: "" }, this.warning, dismiss);
    this.outcomes = element("span");
    const read = signButton("×", say.dismiss, () => this.#tell([]));
    this.uploaded = element("div", { class: "notice calm uploaded", hidden: "" }, this.outcomes, read);
    const home = source.home && element("a", { class: "home-link", href: source.home }, say.allProjects);
    const parts = [home, this.name, this.sources.button, this.add, this.tools.button];
    const bar = topBar(root, parts, () => this.explorer.map.restyle());
    root.append(bar, this.notice, this.drift.node, this.progress.node, this.start.node, this.explorer.node);
    bar.after(this.tools.menu);
    this.explorer.node.prepend(this.tools.sheet);
    // They lie in one place, so only one is open.
    this.sources.button.addEventListener("click", () => this.tools.close());
    this.tools.sheet.addEventListener("focus", () => this.sources.node.hidden || this.sources.hide());
    this.notice.before(wayBack());
    this.notice.after(this.uploaded, this.unfinished.node);
    this.root = root;
  }

  async poll() {
    clearTimeout(this.#timer);
    const poll = this.#polls.begin();
    try {
      const state = await this.source.state();
      const map = state.build && state.build !== this.explorer.build ? await this.source.map() : null;
      if (poll.aborted) return;
      if (this.#unreachable) this.#warn("");
      this.#unreachable = false;
      this.#reportEnd(state);
      this.#state = state;
      this.#show();
      if (!state.job?.running) this.explorer.recount(state.documents);
      this.explorer.retheme(state.themes);
      if (map) this.explorer.load(map);
      if (map) this.source.prepareMap?.().catch(() => {}); // the next poll says what is wrong
      // Only once, so that Cancel holds. No build can start while a source is being deleted.
      const isLost = state.lost && !this.sources.isErasing;
      const restores = isLost && !this.#restoring && !state.job?.running;
      this.#restoring = isLost;
      if (restores) return this.#order(this.source.rebuild());
    } catch (error) {
      if (poll.aborted) return;
      this.#unreachable = true;
      this.#warn(error.message);
    }
    this.#timer = setTimeout(() => this.poll(), this.#state?.job?.running ? POLL_BUSY_MS : POLL_IDLE_MS);
  }

  /** Say why a job failed: once, and not over a map for a failure from before this page was opened. */
  #reportEnd({ job, build }) {
    const before = this.#state?.job;
    const news = this.#state ? before?.started !== job?.started || before?.running : !build;
    if (job?.problem && news) this.#warn(job.problem);
    else if (job?.running && before?.started !== job.started) this.#warn("");
    if (job?.remark && news) this.#tell([job.remark]);
  }

  #show() {
    const state = this.#state;
    const running = Boolean(state.job?.running);
    const exploring = Boolean(state.build) && !this.#adding;
    this.root.classList.toggle("exploring", exploring);
    this.name.textContent = state.name;
    if (this.source.home) document.title = `${state.name} · 词图 citu`;
    this.add.hidden = !exploring || running || !this.source.start;
    this.explorer.node.hidden = !exploring;
    this.drift.show(state, exploring && !running);
    this.unfinished.show(state, this.warning.textContent);
    this.progress.show(state);
    // Over the map, or else above the start screen. Either way it covers no strip's buttons.
    const follower = exploring ? this.tools.sheet : this.start.node;
    if (follower.previousElementSibling !== this.sources.node) follower.before(this.sources.node);
    this.sources.show(state);
    this.tools.show(state, exploring);
    this.start.show(state, !exploring && !running);
  }

  #setAdding(adding) {
    this.#adding = adding;
    this.#show();
  }

  /** Give whether the server took the order. */
  async #order(sent) {
    this.#warn("");
    this.#tell([]);
    let isTaken = true;
    try {
      await sent;
      this.#adding = false;
    } catch (error) {
      isTaken = false;
      this.#warn(error.message);
    }
    await this.poll();
    return isTaken;
  }

  #moveOn() {
    if (!this.#unreachable) this.#warn("");
  }

  #tell(lines) {
    this.#moveOn();
    this.uploaded.hidden = !lines.length;
    this.outcomes.textContent = lines.join("\n");
  }

  #warn(message) {
    this.notice.hidden = !message;
    this.warning.textContent = message;
  }
}
