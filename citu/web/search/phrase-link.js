import { CHINESE } from "../dom.js";
import { selection } from "../selection.js";

/** The query that finds a phrase as it is written. */
export function phraseQuery(text) {
  // Anything else could be read as several terms or as syntax. All quotation marks match alike.
  const isPlain = /^[\p{L}\p{N}]+$/u.test(text) && !/and|or|not/i.test(text.normalize("NFKC"));
  return isPlain ? text : `"${text.replace(/["＂]/g, "'")}"`;
}

/** A phrase as a link to its search on the whole map, which also says why it was chosen. */
export function phraseLink(text, ...children) {
  const query = phraseQuery(text);
  const content = children.length ? children : [text];
  return selection.link({ filter: { query } }, { class: "phrase", ...CHINESE }, ...content);
}

/** For phrases in running text and lists, which would make the keyboard's way long. The reader has them too. */
export function untabbed(link) {
  return Object.assign(link, { tabIndex: -1, draggable: false });
}
