import { askFirst } from "../dialog.js";
import { button, CHINESE, element, signButton } from "../dom.js";
import { Latest } from "../latest.js";
import { selection } from "../selection.js";
import { moment } from "../strings.js";
import { CrawlAccounts } from "./crawl-accounts.js";
import { words } from "./source-strings.js";

/** The one list of the project's sites and files, with what can be done with each, and the last update's news. */
export class SourcesPanel {
  #state = null;
  #asked = null;
  #drawn = new Map();
  #latest = new Latest();
  #busy = false;
  isErasing = false;

  /** `reread(listed)` shows a file's columns, to be chosen anew. */
  constructor({ source, order, fail, reread }) {
    Object.assign(this, { source, order, fail, reread });
    const toggle = () => this.setOpen(this.node.hidden);
    const keydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      toggle();
    };
    this.button = button(words.sources, toggle, { hidden: "", "aria-expanded": false });
    this.list = element("ul", { class: "source-list" });
    this.updateAll = button(words.updateAll, () => this.#order(source.update()), { hidden: "" });
    this.fields = element("fieldset", {}, this.list, this.updateAll);
    this.news = element("p", { class: "news", "aria-live": "polite" });
    this.changes = element("div", { class: "updated" });
    this.accounts = new CrawlAccounts();
    this.node = element(
      "section",
      { class: "sources", hidden: "", tabindex: -1, "aria-label": words.sources, keydown },
      element("header", {}, element("h2", {}, words.sources), signButton("×", words.close, toggle)),
      this.fields,
      this.news,
      this.changes,
      this.accounts.node,
    );
  }

  show(state) {
    this.#state = state;
    this.button.hidden = !state.sourced;
    this.node.hidden ||= !state.sourced;
    this.fields.disabled = this.#busy || Boolean(state.job?.running);
    const news = state.job?.news ? words.updated(state.job.news) : "";
    if (this.news.textContent !== news) this.news.textContent = news;
    if (!this.node.hidden && JSON.stringify(state) !== this.#asked) this.#refresh();
  }

  setOpen(open) {
    this.node.hidden = !open;
    this.button.ariaExpanded = String(open);
    (open ? this.node : this.button).focus();
    this.#asked = null;
    this.show(this.#state);
  }

  hide() {
    this.node.hidden = true;
    this.button.ariaExpanded = "false";
  }

  async #refresh() {
    this.#asked = JSON.stringify(this.#state);
    const signal = this.#latest.begin();
    const { source } = this;
    try {
      const [listed, changes, accounts] = await Promise.all([
        source.sources(),
        source.changes(),
        source.accounts(),
      ]);
      if (signal.aborted) return;
      const isFocused = this.node.contains(document.activeElement);
      this.#draw(this.list, listed, (each) => this.#row(each));
      this.#draw(this.changes, changes, changeList);
      this.accounts.show(accounts);
      this.updateAll.hidden = listed.filter(({ actions }) => actions.includes("update")).length < 2;
      if (isFocused && !this.node.contains(document.activeElement)) this.node.focus();
    } catch (error) {
      this.fail(error);
    }
  }

  /** What has not changed is left as it is, with its focus and its unfolded lists. */
  #draw(parent, items, draw) {
    if (JSON.stringify(items) !== this.#drawn.get(parent)) parent.replaceChildren(...items.map(draw));
    this.#drawn.set(parent, JSON.stringify(items));
  }

  async #order(sent) {
    this.node.focus();
    this.fields.disabled = this.#busy = true;
    await this.order(sent);
    this.#busy = false;
    this.#asked = null;
    this.show(this.#state);
  }

  #row(listed) {
    const { source } = this;
    const { number, name, kind, state, place, read, seeds, barren_seeds: barren, notes } = listed;
    const acts = {
      resume: () => this.#order(source.resumeSource(number)),
      update: () => this.#order(source.update(false, number)),
      reread: () => {
        this.setOpen(false);
        this.reread(listed);
      },
      remove: () => this.#order(source.removeSource(number)),
      undo: () => this.#order(source.undoSource(number)),
      erase: () => this.#erase(listed),
    };
    const seed = (url) => [
      url,
      barren.includes(url) && button(words.removeSeed, () => this.#order(source.removeSeed(url))),
    ];
    const facts = [words.kinds[kind], ...words.counts(listed), read && words.read(moment(read))];
    const hints = [facts.filter(Boolean).join(" · "), place, ...seeds.map(seed), words.stateHints[state]];
    return element(
      "li",
      { "data-state": state, "aria-label": name },
      element("p", {}, element("b", {}, name), element("span", { class: "state" }, words.states[state])),
      hints.filter(Boolean).map((hint) => element("p", { class: "hint" }, hint)),
      notes.map((note) => element("p", { class: "note" }, note)),
      element(
        "div",
        {},
        listed.actions.map((action) => button(words.actions[action], acts[action])),
      ),
    );
  }

  async #erase(listed) {
    const question = { title: words.eraseTitle(listed.name), lines: words.eraseLines(listed), danger: true };
    const erase = () => this.source.eraseSource(listed.number);
    this.isErasing = true;
    await askFirst(this.node.parentElement, { ...question, action: words.actions.erase }, erase);
    this.isErasing = false;
    await this.#order();
  }
}

function changeList({ kind, count, documents }) {
  const links = documents.map(({ id, title }) =>
    element("li", {}, selection.link({ doc: id }, CHINESE, title)),
  );
  const rest = count > links.length && element("li", { class: "hint" }, words.others(count - links.length));
  const list = element("ul", { "aria-label": words.changes[kind](count) }, links, rest);
  const details = element("details", {}, element("summary", {}, words.changes[kind](count)), list);
  details.open = kind !== "added" && count <= 10;
  return details;
}
