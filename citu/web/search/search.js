import { element, signButton } from "../dom.js";
import { Latest, pause } from "../latest.js";
import { EVERYTHING, selection } from "../selection.js";
import { FilterBar } from "./filter-bar.js";
import { HitList } from "./hit-list.js";
import { words } from "./search-strings.js";

const PREPARING_POLL_MS = 700;
// An answer within this time needs no sign of work, which would only flicker.
const PATIENCE_MS = 300;
const LONGEST_QUERY = 1000;

/** The search box with its filters, and what they find. `light` is told of the hits, or null for none. */
export class Search {
  #asked = null;
  #answered;
  #searching = new Latest();

  constructor(source, link, light, fail) {
    Object.assign(this, { source, light, fail });
    this.filters = new FilterBar(source, fail);
    this.list = new HitList(source, link, fail);
    this.input = element("input", {
      type: "search",
      maxlength: LONGEST_QUERY,
      placeholder: words.placeholder,
      "aria-label": words.search,
      focus: () => source.prepareSearch?.().catch(fail),
      keydown: (event) => {
        // Escape clears the box before it steps back on the map.
        if (this.input.value) event.stopPropagation();
        if (event.key !== "ArrowDown") return;
        event.preventDefault();
        this.list.node.querySelector(".hit")?.focus();
      },
      input: () => this.input.value || selection.refine({ query: "" }),
    });
    const submit = (event) => {
      event.preventDefault();
      selection.choose({ filter: { query: this.input.value.trim() } });
    };
    const clear = () => {
      selection.refine(EVERYTHING.filter);
      this.input.focus();
    };
    this.clear = signButton("×", words.clear, clear);
    const box = element("div", { class: "box" }, this.input, this.clear);
    const form = element("form", { role: "search", submit }, box, this.filters.button);
    const syntax = element("p", { class: "hint syntax" }, words.syntax);
    this.node = element("div", { class: "search" }, form, syntax, this.filters.node);
    this.node.hidden = !source.search;
    selection.addEventListener("filter", () => this.#fill());
    this.#fill();
  }

  /** Follow the address. A new edition of the documents is searched again. */
  show(edition, region, doc) {
    const parameters =
      this.source.search && selection.parameters() && selection.parameters(region?.id ?? null);
    this.list.mark(doc);
    const asked = `${edition} ${parameters}`;
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#answered = this.#search(parameters, region);
  }

  /** The link to the first hit, once it is listed. */
  async first() {
    await this.#answered;
    return this.list.node.querySelector(".hit");
  }

  async #search(parameters, region) {
    const searching = this.#searching.begin();
    this.list.expect(parameters);
    this.list.node.hidden = !parameters;
    if (!parameters) {
      this.list.node.replaceChildren();
      return this.light(null);
    }
    this.list.node.ariaBusy = true;
    const slow = setTimeout(() => !searching.aborted && this.list.wait(), PATIENCE_MS);
    try {
      let found = await this.source.search(parameters, 0);
      clearTimeout(slow);
      while (!searching.aborted && found?.preparing !== undefined) {
        this.list.wait(found.preparing);
        await pause(PREPARING_POLL_MS);
        found = await this.source.search(parameters, 0);
      }
      if (searching.aborted || !found) return;
      this.list.show(found, parameters, region);
      this.light(found);
    } catch (error) {
      clearTimeout(slow);
      if (searching.aborted) return;
      this.#asked = null;
      this.list.node.hidden = true;
      this.light(null);
      this.fail(error);
    }
  }

  #fill() {
    this.input.value = selection.filter.query;
    this.clear.hidden = !selection.parameters();
  }
}
