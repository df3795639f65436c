// The home screen: the recent projects, and the ways to a new one.

import { askFirst } from "../dialog.js";
import { button, element, signButton } from "../dom.js";
import { moment, say } from "../strings.js";
import { topBar } from "../top-bar.js";
import { watchTyping } from "../typing.js";
import { home } from "./home-source.js";
import { words } from "./home-strings.js";

const addressOf = (id) => `project.html?project=${id}`;
const enter = (id) => location.assign(addressOf(id));
const offer = ([key, name]) => element("a", { href: home.practiceFile(key), download: "" }, name);

class HomePage {
  #listed = null;
  #hasQuit = false;

  constructor(root) {
    this.root = root;
    this.name = element("input", { type: "text", placeholder: words.nameExample, "aria-label": words.name });
    this.file = element("input", { type: "file", hidden: "", change: () => this.#restore() });
    const submit = (event) => {
      event.preventDefault();
      this.#work(words.creating, async () => enter(await home.create(this.name.value)));
    };
    this.said = element("span", { role: "status" });
    this.bar = element("progress");
    this.dismiss = signButton("×", say.dismiss, () => this.#say(""));
    this.notice = element("div", { class: "notice", hidden: "" }, this.said, this.bar, this.dismiss);
    this.list = element("ul", { class: "projects", "aria-label": words.recent });
    this.heading = element("h2", { hidden: "" }, words.recent);
    this.where = element("p", { class: "hint" });
    this.fields = element(
      "fieldset",
      {},
      element("form", { submit }, this.name, element("button", { class: "primary" }, words.create)),
      this.where,
      element(
        "div",
        { class: "actions" },
        button(words.demo, () => this.#work(words.creating, async () => enter(await home.demo()))),
        button(words.restore, () => this.file.click()),
        button(words.open, () => this.#open()),
        this.file,
      ),
      element(
        "p",
        { class: "hint practice" },
        words.practice,
        Object.entries(words.practiceFiles).map(offer),
      ),
      this.heading,
      this.list,
    );
    this.quit = button(words.quit, () => this.#quit());
    this.main = element("main", { class: "home" }, element("h1", {}, say.welcome), this.fields);
    const bar = topBar(root, [element("span", { class: "project" }, say.allProjects), this.quit]);
    root.append(bar, this.notice, this.main);
    // The user comes back from a project, another tab or the file manager.
    for (const event of ["pageshow", "focus"]) window.addEventListener(event, () => this.refresh());
  }

  async refresh() {
    if (this.#hasQuit) return;
    try {
      const { projects, folder } = await home.projects();
      this.where.textContent = words.where(folder);
      if (JSON.stringify(projects) === this.#listed) return;
      this.#listed = JSON.stringify(projects);
      this.heading.hidden = !projects.length;
      this.list.replaceChildren(...projects.map((project) => this.#row(project)));
    } catch (error) {
      this.#say(error.message, { isError: true });
    }
  }

  #row(project) {
    const { id, name, folder, opened, missing, working } = project;
    const state = missing ? words.missing : working ? words.working : moment(opened);
    const actions = missing
      ? [
          button(words.find, () => this.#open(project)),
          button(words.forget, () => this.#work("", () => home.forget(id))),
        ]
      : [
          button(words.rename, () => this.#rename(project)),
          button(words.backUp, () => this.#backUp(project)),
          button(words.delete, () => this.#delete(project)),
        ];
    const title = missing ? element("b", {}, name) : element("a", { href: addressOf(id) }, name);
    const facts = element("p", { class: "hint" }, element("span", { class: "state" }, state), ` · ${folder}`);
    return element("li", { class: missing ? "missing" : "" }, element("div", {}, title, facts), actions);
  }

  /** Say what is going on while `act` works, and then the sentence that it gives, if any. */
  async #work(doing, act) {
    this.#say(doing, { isBusy: true });
    this.fields.disabled = true;
    try {
      this.#say((await act()) ?? "");
    } catch (error) {
      this.#say(error.message, { isError: true });
    }
    this.fields.disabled = false;
    await this.refresh();
  }

  #say(text, { isBusy = false, isError = false } = {}) {
    this.notice.hidden = !text;
    this.notice.classList.toggle("calm", !isError);
    this.said.textContent = text;
    this.bar.removeAttribute("value");
    Object.assign(this.bar, { hidden: !isBusy, ariaLabel: text });
    this.dismiss.hidden = isBusy;
  }

  async #ask(question, act) {
    this.#say("");
    const isDone = await askFirst(this.root, question, act);
    await this.refresh();
    return isDone;
  }

  #open(moved) {
    const question = { title: words.open, lines: [words.openHint], action: words.openIt };
    this.#ask({ ...question, field: { name: words.folder } }, async (folder) => {
      const id = await home.open(folder);
      if (moved && moved.id !== id) await home.forget(moved.id);
      enter(id);
    });
  }

  #rename({ id, name }) {
    const question = { title: words.rename, lines: [words.renameHint], action: words.rename };
    this.#ask({ ...question, field: { name: words.name, value: name } }, (typed) => home.rename(id, typed));
  }

  async #delete({ id, name, folder }) {
    const question = {
      title: words.deleteTitle(name),
      lines: words.deleteLines(folder),
      action: words.deleteIt,
    };
    if (await this.#ask({ ...question, danger: true }, () => home.delete(id))) this.#say(words.deleted(name));
  }

  #backUp({ id, name }) {
    this.#work(words.backingUp(name), async () => {
      element("a", { href: await home.backUp(id), download: "" }).click();
      return words.backedUp(name);
    });
  }

  #restore() {
    const [file] = this.file.files;
    this.file.value = ""; // so that the same file can be chosen again
    if (!file) return;
    const progress = (share) =>
      share < 1 ? this.bar.setAttribute("value", share) : this.bar.removeAttribute("value");
    this.#work(words.restoring, async () => {
      const id = await home.restore(file, progress);
      const { projects } = await home.projects();
      return words.restored(projects.find((project) => project.id === id).name);
    });
  }

  #quit() {
    this.#work("", async () => {
      const { projects } = await home.projects();
      await home.quit();
      this.#hasQuit = this.quit.hidden = true;
      const goesOn = projects.some(({ working }) => working) && element("p", { class: "hint" }, words.goesOn);
      const parts = [
        element("h1", {}, words.hasQuit),
        element("p", { class: "promise" }, words.quitHint),
        goesOn,
      ];
      this.main.replaceChildren(...parts.filter(Boolean));
    });
  }
}

watchTyping();
new HomePage(document.querySelector(".citu")).refresh();
