import { element } from "../dom.js";
import { words } from "./crawl-strings.js";

/** The start screen's folded options. An empty field leaves its default to the server. */
export class CrawlOptions {
  constructor() {
    const strategies = Object.entries(words.strategies).map(([value, name]) =>
      element("option", { value }, name),
    );
    this.pages = element("input", { type: "number", min: 1 });
    this.depth = element("input", { type: "number", min: 0, placeholder: words.anyDepth });
    this.strategy = element("select", {}, strategies);
    this.keywords = element("input", { type: "text", placeholder: words.keywordsExample });
    this.leave = element("input", { type: "checkbox" });
    const field = (name, input, kind = "") => element("label", { class: kind }, name, input);
    this.node = element(
      "details",
      { class: "crawl-options" },
      element("summary", {}, words.options),
      element(
        "div",
        {},
        field(words.maxPages, this.pages),
        field(words.depth, this.depth),
        field(words.strategy, this.strategy),
        field(words.keywords, this.keywords, "wide"),
        element("p", { class: "hint wide" }, words.optionsHint),
        element("label", { class: "wide tick" }, this.leave, words.leaveSites),
      ),
    );
  }

  show({ maxPages }) {
    this.pages.placeholder = maxPages;
  }

  /** Null, with the mistake pointed out, if a number is none. */
  settings() {
    const wrong = [this.pages, this.depth].find((input) => !input.checkValidity());
    if (wrong) {
      this.node.open = true;
      wrong.reportValidity();
      return null;
    }
    const number = (input) => (input.value ? input.valueAsNumber : undefined);
    return {
      max_pages: number(this.pages),
      depth: number(this.depth),
      strategy: this.strategy.value || null,
      keywords: this.keywords.value.split(/[\s,，、;；]+/).filter(Boolean),
      leave_sites: this.leave.checked,
    };
  }
}
