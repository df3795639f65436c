// A document's text as the reader sets it. All offsets count the code points of the stored text.
import { element } from "../dom.js";
import { phraseLink, untabbed } from "../search/phrase-link.js";

export function marked({ text, phrase }) {
  return phrase === null ? text : element("mark", {}, untabbed(phraseLink(phrase, text)));
}

/** The pieces of markup and bylines, but for those that hold what the user has come to see. */
export function clutterToHide({ text, clutter, stretch }, spellings) {
  if (!clutter.length) return [];
  const characters = [...text.map((span) => span.text).join("")];
  const isSought = ([start, end]) =>
    (stretch && start <= stretch[0] && stretch[1] <= end) ||
    spellings.some((spelling) => characters.slice(start, end).join("").includes(spelling));
  return clutter.filter((piece) => !isSought(piece));
}

/** The text's lines without the hidden pieces. What lies in the stretch is set off in each. */
export function paragraphs({ text: spans, stretch }, hidden) {
  const [start, end] = stretch ?? [0, 0];
  const shown = spans.flatMap((span) => [...span.text]);
  for (const [from, to, instead] of hidden.toReversed()) shown.fill("", from, to)[from] = instead;
  const blank = () => [[], [], []]; // before the stretch, in it and after it
  const lines = [blank()];
  let at = 0;
  for (const { text, phrase } of spans) {
    const next = at + [...text].length;
    const cuts = [at, start, end, next].map((cut) => Math.min(Math.max(cut, at), next));
    for (const side of [0, 1, 2]) {
      const pieces = shown.slice(cuts[side], cuts[side + 1]).join("");
      pieces.split("\n").forEach((piece, index) => {
        if (index) lines.push(blank());
        if (piece) lines.at(-1)[side].push(marked({ text: piece, phrase }));
      });
    }
    at = next;
  }
  return lines
    .filter((line) => line.some((side) => side.length))
    .map(([before, inside, after]) =>
      element("p", {}, before, inside.length > 0 && element("span", { class: "stretch" }, inside), after),
    );
}
