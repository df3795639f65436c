import { element } from "../dom.js";
import { say } from "../strings.js";
import { words } from "./crawl-strings.js";

/** What came of every address that crawls found. */
export class CrawlAccounts {
  node = element("div", { class: "crawl-accounts" });
  #shown = null;
  #unfolded = new Set();

  show(accounts) {
    this.node.hidden = !accounts?.addresses;
    if (this.node.hidden || JSON.stringify(accounts) === this.#shown) return;
    this.#shown = JSON.stringify(accounts);
    const plain = (name) => element("li", {}, row("div", words[name], accounts[name]));
    const notes = [
      accounts.vanished && words.vanished(accounts.vanished),
      accounts.unfollowedPagers && words.unfollowedPagers(accounts.unfollowedPagers),
    ].filter(Boolean);
    this.node.replaceChildren(
      element("h3", {}, words.crawls),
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
