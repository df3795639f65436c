import { documentColumns } from "../columns/values.js";
import { correctButton } from "../correct/correct-button.js";
import { CHINESE, element, signButton } from "../dom.js";
import { Latest } from "../latest.js";
import { phraseLink, untabbed } from "../search/phrase-link.js";
import { alikeDocuments, lightTerms } from "../search/reader-search.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { earlierVersions } from "./versions.js";

// Of the text before a stretch, about a line stays in view.
const LEAD_PIXELS = 36;

/** One document, with its key phrases marked. */
export class Reader {
  node = element("div", { class: "reader", hidden: "" });
  #id = null;
  #loading = new Latest();

  constructor({ source, order, fail }, close) {
    Object.assign(this, { source, order, fail });
    this.close = signButton("×", say.closeDocument, close);
  }

  async show(id, region) {
    if (id === this.#id) return;
    this.#id = id;
    const loading = this.#loading.begin();
    this.node.hidden = id === null;
    this.node.replaceChildren();
    if (id === null) return;
    try {
      const reading = await this.source.reading(id);
      if (loading.aborted) return;
      this.node.className = `reader ${region?.hue ?? "hue-0"}`;
      const link = (doc, text) => selection.link({ region: region?.id, doc }, {}, text);
      const content = reading ? parts(reading, link) : element("p", { class: "hint" }, say.noDocument);
      const article = element("article", { class: "scroll", tabindex: 0 }, content);
      this.node.replaceChildren(this.close, article);
      if (!reading) return;
      const note = (text) => element("p", { class: "excluded", role: "note" }, text);
      if (reading.excluded) article.prepend(note(reading.passage ? say.excludedPassage() : say.excluded));
      else article.querySelector(".facts").append(correctButton({ reading }) ?? "");
      const phrases = article.querySelector(".keyphrases");
      if (reading.region !== null) phrases.before(alikeDocuments(this.source, id, this.fail));
      const [versions] = await Promise.all([
        this.source.versions?.(reading.id),
        lightTerms(this.source, reading.id, article),
      ]);
      phrases.before(
        earlierVersions(versions ?? [], (version) => this.#restore(id, reading, version, region)),
      );
      reveal(article, Boolean(reading.passage));
    } catch (error) {
      this.fail(error);
    }
  }

  async #restore(id, reading, version, region) {
    await this.order(this.source.restore(reading.id, version));
    if (id !== this.#id) return;
    this.#id = null;
    await this.show(id, region);
  }
}

/** Scroll to the stretch that the document was opened at. `scrollIntoView` would move the page around it too. */
function reveal(article, isPassage) {
  const stretches = article.querySelectorAll(".stretch");
  const depth = () => stretches[0].getBoundingClientRect().top - article.getBoundingClientRect().top;
  if (!stretches.length || depth() < article.clientHeight / 2) return;
  // What is said of the passage goes with it, and the date and the source stay in view.
  const own = isPassage ? article.querySelectorAll(":scope > :is(.copies, .alike, .keyphrases)") : [];
  stretches[stretches.length - 1].closest("p").after(...own);
  const head = article.querySelector(".excluded") ?? article.querySelector(".facts");
  head.classList.add("pinned");
  article.scrollTop += depth() - head.offsetHeight - LEAD_PIXELS;
}

function parts(reading, link) {
  const { title, text, date, source, url, vanished, keyphrases, duplicates, duplicateOf } = reading;
  const facts = [date, source, vanished && say.vanished(vanished)]
    .filter(Boolean)
    .map((fact) => element("span", {}, fact));
  // An imported file may give any address, such as javascript:.
  if (/^https?:\/\//i.test(url ?? "")) {
    facts.push(element("a", { href: url, title: url, target: "_blank", rel: "noreferrer" }, say.openSource));
  }
  const chips = keyphrases.map((phrase) => element("li", {}, phraseLink(phrase)));
  return [
    title.some((span) => span.text) && element("h2", CHINESE, title.map(marked)),
    element("p", { class: "facts" }, facts),
    ...documentColumns(reading.columns),
    duplicateOf !== null &&
      element("p", { class: "copies" }, say.isDuplicate, " ", link(duplicateOf, say.readOriginal)),
    duplicates.length > 0 && copies(duplicates, link),
    element("ul", { class: "keyphrases", "aria-label": say.keyphrases, ...CHINESE }, chips),
    element("div", { class: "text", ...CHINESE }, paragraphs(text, reading.stretch)),
  ];
}

function copies(entries, link) {
  const rows = entries.map(({ id, title, date, source }) =>
    element("li", CHINESE, link(id, title || say.untitled), " ", [date, source].filter(Boolean).join(" · ")),
  );
  const summary = element("summary", {}, say.duplicates(entries.length));
  return element("details", { class: "copies" }, summary, element("ul", {}, rows));
}

function marked({ text, phrase }) {
  return phrase === null ? text : element("mark", {}, untabbed(phraseLink(phrase, text)));
}

/** The text's lines. What lies between `start` and `end`, which count code points, is set off in each. */
function paragraphs(spans, stretch) {
  const [start, end] = stretch ?? [0, 0];
  const blank = () => [[], [], []]; // before the stretch, in it and after it
  const lines = [blank()];
  let at = 0;
  for (const { text, phrase } of spans) {
    const characters = [...text];
    const cuts = [0, Math.max(start - at, 0), Math.max(end - at, 0), Infinity];
    for (const side of [0, 1, 2]) {
      const pieces = characters.slice(cuts[side], cuts[side + 1]).join("");
      pieces.split("\n").forEach((piece, index) => {
        if (index) lines.push(blank());
        if (piece) lines.at(-1)[side].push(marked({ text: piece, phrase }));
      });
    }
    at += characters.length;
  }
  return lines
    .filter((line) => line.some((side) => side.length))
    .map(([before, inside, after]) =>
      element("p", {}, before, inside.length > 0 && element("span", { class: "stretch" }, inside), after),
    );
}
