import { CHINESE, element } from "../dom.js";
import { words } from "../naming/naming-strings.js";

const LONGEST_TITLE = 16;
// In a low window the sentences would push the documents out of sight. The user's choice holds for every region.
let isUnfolded = matchMedia("(min-height: 800px)").matches;

/** A model's summary of a region, if it has one, and its typical sentences. Each opens the text that it is from. */
export function regionSummary(region, { quotes, by_model: written }, link) {
  const opening = ({ place: doc, title }, ...content) =>
    doc ? link({ region: region.id, doc }, { doc }, { title }, ...content) : element("span", {}, content);
  const cited = written?.citations.map((citation, index) => opening(citation, ` [${index + 1}]`));
  const quoted = quotes.map(({ text, citation }) =>
    element("blockquote", CHINESE, opening(citation, text), element("cite", {}, credit(citation, text))),
  );
  const toggle = () => {
    isUnfolded = typical.open;
  };
  const typical = element("details", { toggle }, element("summary", {}, words.typical), quoted);
  typical.open = isUnfolded;
  return [
    written && element("h3", {}, words.byModel(written.model)),
    written && element("p", CHINESE, written.text, cited),
    quotes.length > 0 && typical,
  ].filter(Boolean);
}

function credit({ title, source, date }, text) {
  const name = [...(title && title !== text ? title : source)];
  const short = name.length > LONGEST_TITLE ? [...name.slice(0, LONGEST_TITLE), "…"] : name;
  return [short.join(""), date].filter(Boolean).join(" · ");
}
