import { element, options } from "../dom.js";
import { words } from "./crawl-strings.js";

/** The start screen's folded options. An empty field leaves its default to the server. */
export class CrawlOptions {
  constructor() {
    const menu = (names) => element("select", {}, options(Object.entries(names)));
    const text = (placeholder) => element("input", { type: "text", spellcheck: "false", placeholder });
    this.extent = menu(words.extents);
    this.since = text("2024-03-05");
    this.include = text("/art/2024/");
    this.exclude = text("/video/ *.pdf");
    this.pages = element("input", { type: "number", min: 1 });
    this.depth = element("input", { type: "number", min: 0, placeholder: words.anyDepth });
    this.strategy = menu(words.strategies);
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
        field(words.extent, this.extent),
        field(words.since, this.since),
        field(words.include, this.include, "wide"),
        field(words.exclude, this.exclude, "wide"),
        element("p", { class: "hint wide" }, words.patternsHint),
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
    return this.typed();
  }

  /** The fields as they stand, right or wrong. */
  typed() {
    const number = (input) => (input.value ? input.valueAsNumber : undefined);
    // An address may hold a plain comma, but does not end in one.
    const patterns = (input) => input.value.split(/[,;]?\s+|[，、；]/).filter(Boolean);
    return {
      whole_site: { site: true, section: false }[this.extent.value],
      since: this.since.value.trim() || null,
      include: patterns(this.include),
      exclude: patterns(this.exclude),
      max_pages: number(this.pages),
      depth: number(this.depth),
      strategy: this.strategy.value || null,
      keywords: this.keywords.value.split(/[\s,，、;；]+/).filter(Boolean),
      leave_sites: this.leave.checked,
    };
  }
}
