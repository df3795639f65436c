import { button, element, signButton } from "../dom.js";
import { say } from "../strings.js";
import { words } from "./crawl-strings.js";

/** What came of every address that crawls found, with the buttons that resume a crawl and update. */
export class CrawlPanel {
  #state = null;
  #shown = null;
  #asking = false;
  #unfolded = new Set();

  constructor(source, order, fail) {
    Object.assign(this, { source, order, fail });
    const toggle = () => this.setOpen(this.node.hidden);
    const keydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      toggle();
    };
    this.button = element(
      "button",
      { type: "button", hidden: "", "aria-expanded": false, click: toggle },
      words.crawls,
    );
    this.counts = element("div");
    this.runs = element("fieldset");
    this.news = element("p", { class: "news", "aria-live": "polite" });
    this.node = element(
      "section",
      { class: "crawls", hidden: "", tabindex: -1, "aria-label": words.crawls, keydown },
      element("header", {}, element("h2", {}, words.crawls), signButton("×", words.close, toggle)),
      this.counts,
      this.runs,
      this.news,
    );
  }

  show(state) {
    this.#state = state;
    this.button.hidden = !state.crawled;
    this.runs.disabled = Boolean(state.job?.running);
    const news = state.job?.news ? words.updated(state.job.news) : "";
    if (this.news.textContent !== news) this.news.textContent = news;
    if (!this.node.hidden) this.#refresh();
  }

  setOpen(open) {
    this.node.hidden = !open;
    this.button.ariaExpanded = String(open);
    (open ? this.node : this.button).focus();
    this.show(this.#state);
  }

  async #refresh() {
    if (this.#asking) return;
    this.#asking = true;
    try {
      const accounts = await this.source.accounts();
      const text = JSON.stringify(accounts);
      if (accounts && text !== this.#shown) this.#draw(accounts);
      this.#shown = text;
    } catch (error) {
      this.fail(error);
    }
    this.#asking = false;
  }

  #draw(accounts) {
    const plain = (name) => element("li", {}, row("div", words[name], accounts[name]));
    const notes = [
      accounts.vanished && words.vanished(accounts.vanished),
      accounts.unfollowedPagers && words.unfollowedPagers(accounts.unfollowedPagers),
      accounts.advice,
    ].filter(Boolean);
    this.counts.replaceChildren(
      element(
        "ul",
        {},
        ["documents", "duplicates", "lists"].map(plain),
        accounts.skipped.map((skipped) => this.#skipped(skipped)),
        plain("waiting"),
      ),
      row("div", words.addresses, accounts.addresses),
      ...notes.map((note) => element("p", { class: "hint" }, note)),
    );
    const action = (text, name, send) =>
      element(
        "div",
        {},
        text,
        button(name, () => this.order(send())),
      );
    const resume = ({ seeds, settings }) =>
      action(element("span", {}, seeds.join("\n")), words.resume, () => this.source.start(seeds, settings));
    const update = action(
      element("span", { class: "hint" }, words.updateHint),
      words.update,
      this.source.update,
    );
    this.runs.replaceChildren(...accounts.runs.map(resume), update);
    this.runs.hidden = !accounts.runs.length;
  }

  #skipped({ reason, count, examples }) {
    const lines = examples.map(({ url, detail }) => (detail ? `${url} (${detail})` : url));
    if (count > examples.length) lines.push(words.others(count - examples.length));
    const toggle = ({ target }) => this.#unfolded[target.open ? "add" : "delete"](reason);
    const details = element(
      "details",
      { toggle },
      row("summary", words.skipped(reason), count),
      lines.map((line) => element("p", { class: "hint" }, line)),
    );
    details.open = this.#unfolded.has(reason);
    return element("li", {}, details);
  }
}

function row(tag, name, count) {
  return element(
    tag,
    { class: "count" },
    element("span", {}, name),
    element("data", { value: count }, say.number(count)),
  );
}
