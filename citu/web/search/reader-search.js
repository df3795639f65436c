import { CHINESE, element } from "../dom.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { unit } from "../unit.js";
import { words } from "./search-strings.js";

const OPENING = 40;

/** Offers the documents most like this one. They are fetched when it is opened. */
export function alikeDocuments(source, id, fail) {
  if (!source.alike) return "";
  const list = element("ul", CHINESE);
  const row = ({ id: doc, heading, snippet, date }) => {
    // Passages of one document would all have the same title.
    const shown = (unit.kind === "document" ? heading : snippet).map(({ text }) => text).join("");
    const title =
      (unit.kind === "document" ? shown : `${[...shown].slice(0, OPENING).join("")}…`) || say.untitled;
    return element("li", {}, selection.link({ region: selection.current.region, doc }, {}, title), " ", date);
  };
  const toggle = () => {
    if (!list.children.length) source.alike(id).then((hits) => list.replaceChildren(...hits.map(row)), fail);
  };
  return element("details", { class: "alike", toggle }, element("summary", {}, words.alike), list);
}

/** How a document writes the query's terms. */
export async function querySpellings(source, id) {
  const { query } = selection.filter;
  return query && source.spellings ? source.spellings(id, query) : [];
}

/** Light these in an open document, and give their ranges in its order. Ranges can cross the key phrases' marks. */
export function lightTerms(spellings, article) {
  const ranges = [];
  for (const block of article.querySelectorAll("h2, .text p")) {
    const text = block.textContent;
    for (const line of spellings.flatMap((spelling) => spelling.split("\n")).filter(Boolean)) {
      for (let at = text.indexOf(line); at >= 0; at = text.indexOf(line, at + line.length)) {
        const range = new Range();
        range.setStart(...position(block, at));
        range.setEnd(...position(block, at + line.length));
        ranges.push(range);
      }
    }
  }
  const highlight = new Highlight();
  for (const range of ranges) highlight.add(range);
  CSS.highlights.set("citu-hit", highlight);
  return ranges.sort((a, b) => a.compareBoundaryPoints(Range.START_TO_START, b));
}

function position(block, offset) {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  let left = offset;
  while (walker.nextNode().length < left) left -= walker.currentNode.length;
  return [walker.currentNode, left];
}
