import { CHINESE, element } from "../dom.js";
import { words } from "../naming/naming-strings.js";

const LONGEST_TITLE = 16;

/** A model's summary of a region, if it has one, and its typical sentences. Each opens the text that it is from. */
export function regionSummary(region, { quotes, by_model: written }, link) {
  const opening = ({ place: doc, title }, ...content) =>
    doc ? link({ region: region.id, doc }, { doc }, { title }, ...content) : element("span", {}, content);
  const cited = written?.citations.map((citation, index) => opening(citation, ` [${index + 1}]`));
  const quoted = quotes.map(({ text, citation }) =>
    element("blockquote", CHINESE, opening(citation, text), element("cite", {}, credit(citation, text))),
  );
  return [
    written && element("h3", {}, words.byModel(written.model)),
    written && element("p", CHINESE, written.text, cited),
    quotes.length > 0 && element("h3", {}, words.typical),
    ...quoted,
  ].filter(Boolean);
}

function credit({ title, source, date }, text) {
  const name = [...(title && title !== text ? title : source)];
  const short = name.length > LONGEST_TITLE ? [...name.slice(0, LONGEST_TITLE), "…"] : name;
  return [short.join(""), date].filter(Boolean).join(" · ");
}
