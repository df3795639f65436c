import { documentColumns } from "../columns/values.js";
import { correctButton } from "../correct/correct-button.js";
import { button, CHINESE, element, signButton } from "../dom.js";
import { Latest } from "../latest.js";
import { phraseLink } from "../search/phrase-link.js";
import { alikeDocuments, lightTerms, querySpellings } from "../search/reader-search.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { clutterToHide, marked, paragraphs } from "./reader-text.js";
import { earlierVersions } from "./versions.js";

// Of the text before a stretch, about a line stays in view.
const LEAD_PIXELS = 36;

/** One document, with its key phrases marked. */
export class Reader {
  node = element("div", { class: "reader", hidden: "" });
  #article = element("article", { class: "scroll", tabindex: 0 });
  #id = null;
  #isOutdated = false;
  #loading = new Latest();

  constructor({ source, order, fail }, close) {
    Object.assign(this, { source, order, fail });
    this.node.append(this.#article, signButton("×", say.closeDocument, close));
  }

  focus() {
    this.#article.focus({ preventScroll: true });
  }

  /** Have the open document read again when it is next shown, without losing the place in it. */
  outdate() {
    this.#isOutdated = true;
  }

  async show(id, region) {
    const isSame = id === this.#id;
    if (isSame && !this.#isOutdated) return;
    [this.#id, this.#isOutdated] = [id, false];
    const [article, loading] = [this.#article, this.#loading.begin()];
    const keptTop = isSame && article.children.length ? article.scrollTop : null;
    this.node.hidden = id === null;
    if (!isSame) article.replaceChildren();
    if (id === null) return;
    try {
      const reading = await this.source.reading(id);
      const [versions, spellings] = await Promise.all(
        reading ? [this.source.versions?.(reading.id), querySpellings(this.source, reading.id)] : [],
      );
      if (loading.aborted) return;
      this.node.className = `reader ${region?.hue ?? "hue-0"}`;
      if (!reading) return article.replaceChildren(element("p", { class: "hint" }, say.noDocument));
      const link = (doc, text) => selection.link({ region: region?.id, doc }, {}, text);
      article.replaceChildren(...parts(reading, link).filter(Boolean), ...body(reading, spellings, article));
      const note = (text) => element("p", { class: "excluded", role: "note" }, text);
      if (reading.excluded) article.prepend(note(reading.passage ? say.excludedPassage() : say.excluded));
      else article.querySelector(".facts").append(correctButton({ reading }) ?? "");
      const phrases = article.querySelector(".keyphrases");
      if (reading.region !== null) phrases.before(alikeDocuments(this.source, id, this.fail));
      phrases.before(
        earlierVersions(versions ?? [], (version) => this.#restore(id, reading, version, region)),
      );
      article.scrollTop = 0;
      reveal(article, lightTerms(spellings, article), Boolean(reading.passage));
      if (keptTop !== null) article.scrollTop = keptTop;
    } catch (error) {
      this.fail(error);
    }
  }

  async #restore(id, reading, version, region) {
    await this.order(this.source.restore(reading.id, version));
    if (id !== this.#id) return;
    this.outdate();
    await this.show(id, region);
  }
}

/**
 * Scroll to the stretch that the document was opened at, or to the first match in it or in the text.
 * `scrollIntoView` would move the page around it too.
 */
function reveal(article, matches, isPassage) {
  const stretches = [...article.querySelectorAll(".stretch")];
  const within = stretches.length ? stretches : [article.querySelector(".text")];
  const match = matches.find((range) => within.some((part) => part.contains(range.endContainer)));
  const depth = (target) => target.getBoundingClientRect().top - article.getBoundingClientRect().top;
  const isNear = stretches.length && match && depth(match) - depth(stretches[0]) < article.clientHeight / 2;
  const target = isNear ? stretches[0] : (match ?? stretches[0]);
  if (!target || depth(target) < article.clientHeight * (stretches.length ? 0.4 : 0.85)) return;
  // What is said of the passage goes with it, and the date and the source stay in view.
  const own = isPassage ? article.querySelectorAll(":scope > :is(.copies, .alike, .keyphrases)") : [];
  stretches
    .at(-1)
    ?.closest("p")
    .after(...own);
  const head = article.querySelector(".excluded") ?? article.querySelector(".facts");
  head.classList.add("pinned");
  article.scrollTop += depth(target) - head.offsetHeight - LEAD_PIXELS;
}

/** The text and, if any of it is hidden, the button that shows it as it is stored. */
function body(reading, spellings, article) {
  const hidden = clutterToHide(reading, spellings);
  const text = element("div", { class: "text", ...CHINESE }, paragraphs(reading, hidden));
  let isStored = false;
  const flip = () => {
    isStored = !isStored;
    const moved = [...text.children].filter((part) => !part.matches("p:not([class])"));
    text.replaceChildren(...paragraphs(reading, isStored ? [] : hidden));
    text.before(...moved);
    toggle.textContent = isStored ? say.hideClutter : say.showStored;
    lightTerms(spellings, article);
  };
  const toggle = button(say.showStored, flip, { class: "as-stored" });
  return hidden.length ? [text, toggle] : [text];
}

function parts(reading, link) {
  const { title, date, source, url, vanished, keyphrases, duplicates, duplicateOf } = reading;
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
  ];
}

function copies(entries, link) {
  const rows = entries.map(({ id, title, date, source }) =>
    element("li", CHINESE, link(id, title || say.untitled), " ", [date, source].filter(Boolean).join(" · ")),
  );
  const summary = element("summary", {}, say.duplicates(entries.length));
  return element("details", { class: "copies" }, summary, element("ul", {}, rows));
}
