import { correctButton } from "../correct/correct-button.js";
import { button, CHINESE, element } from "../dom.js";
import { placeIn, returnTo, stepThroughRows } from "../explore/list-place.js";
import { Latest } from "../latest.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { mentionList } from "./mention-list.js";
import { words } from "./search-strings.js";

/** The documents that the query and the filters find, with the matches marked. */
export class HitList {
  node = element("section", { class: "hits", hidden: "", keydown: stepThroughRows });
  #listed = null;
  #place = null;
  #doc = null;
  #byMention = false;
  #listing = new Latest();

  constructor(source, link, fail) {
    Object.assign(this, { source, link, fail });
  }

  /** A search has begun. If it is the listed one again, as after a correction, the list will keep its place. */
  expect(parameters) {
    this.#place = parameters === this.#listed ? placeIn(this.node) : null;
    this.#listed = parameters;
  }

  /** `share` is that of the index, while it is being made. */
  wait(share = null) {
    const text = share === null ? words.searching : words.preparing;
    const progress = element("progress", { "aria-label": text });
    if (share !== null) progress.value = share;
    this.node.replaceChildren(element("header", {}, element("p", {}, text), progress));
  }

  show({ total, here, hits, phrase }, parameters, region) {
    const [rows, allRows] = [here, total].map(({ documents, reprints }) => documents + reprints);
    const list = element("ol", { "aria-label": words.results });
    const append = (page) => {
      list.append(...page.map((hit) => this.#row(hit, region)));
      more.hidden = !page.length || list.children.length >= rows;
    };
    const extend = async () => {
      more.disabled = true;
      try {
        append((await this.source.search(parameters, list.children.length))?.hits ?? []);
      } catch (error) {
        this.fail(error);
      }
      more.disabled = false;
    };
    const more = button(say.more, extend, { class: "more" });
    append(hits);
    const heading = !allRows ? words.nothing : region ? words.foundHere(here, total) : words.found(total);
    const notes = [
      !allRows && words.tryLess,
      rows > 1 && words.newestFirst,
      here.unmapped > 0 && words.unmapped(here.unmapped),
      region && rows < allRows && this.link({}, {}, {}, words.showAll),
    ];
    const byDocument = [phrase && evidence(phrase), list, more].filter(Boolean);
    const scroll = element("div", { class: "scroll" }, byDocument);
    const canList = Boolean(this.source.mentions && selection.filter.query && rows);
    const fill = async () => {
      const listing = this.#listing.begin();
      const nodes =
        canList && this.#byMention && (await mentionList(this, parameters, region).catch(this.fail));
      if (listing.aborted) return;
      scroll.replaceChildren(...(nodes || byDocument));
      const place = this.#place;
      this.#place = null;
      if (place) await returnTo(place, scroll, nodes ? () => {} : extend);
      this.mark(this.#doc);
    };
    const change = () => {
      this.#byMention = toggle.checked;
      fill();
    };
    const toggle = Object.assign(element("input", { type: "checkbox", change }), {
      checked: this.#byMention,
    });
    this.node.replaceChildren(
      element(
        "header",
        {},
        rows > 0 && correctButton({ hits: parameters }),
        element("p", { role: "status" }, heading),
        element(
          "p",
          { class: "hint" },
          notes.filter(Boolean).flatMap((note) => [note, " "]),
          canList && element("label", { class: "by-mention" }, toggle, " ", words.everyMention),
        ),
      ),
      scroll,
    );
    this.node.ariaBusy = false;
    fill();
  }

  mark(doc) {
    this.#doc = doc;
    for (const link of this.node.querySelectorAll(".hit")) link.ariaCurrent = link.dataset.id === doc;
  }

  #row({ id, heading, snippet, date, source, region: place, duplicateOf }, region) {
    const facts = [date, source, duplicateOf && words.isReprint, place === null && words.notMapped];
    const link = this.link(
      { region: region?.id, doc: id },
      { doc: id },
      { class: "entry hit", "data-id": id, ...CHINESE },
      element("span", { class: "title" }, heading.length ? heading.map(marked) : say.untitled),
      element("span", { class: "opening" }, snippet.map(marked)),
      element(
        "span",
        { class: "facts" },
        facts.filter(Boolean).map((fact) => element("span", {}, fact)),
      ),
    );
    return element("li", {}, link);
  }
}

function marked({ text, phrase }) {
  return phrase === null ? text : element("mark", {}, text);
}

function evidence({ text, frequency, documents, mi, sig, methods }) {
  const rows = [
    [words.frequency, say.number(frequency)],
    [words.holders(), say.number(documents)],
    [words.mi, mi?.toFixed(2)],
    [words.sig, sig?.toFixed(2)],
    [words.methods, methods.join(", ")],
  ]
    .filter(([, value]) => value)
    .map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  const summary = element("summary", {}, words.whyPhrase(text));
  return element("details", { class: "why-phrase" }, summary, element("dl", {}, rows));
}
