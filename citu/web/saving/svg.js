// The pieces from which charts are drawn.

// Word and LibreOffice take the first family that they know.
export const FONT = '"Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", sans-serif';
const FORBIDDEN_IN_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
const pen = document.createElement("canvas").getContext("2d");

/** Make an SVG element, as `element` makes one of HTML. */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, typeof value === "number" ? Math.round(100 * value) / 100 : value);
  }
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

export const printable = (text) => text.replace(FORBIDDEN_IN_XML, " ");

export function widthOf(text, size) {
  pen.font = `${size}px ${FONT}`;
  return pen.measureText(text).width;
}

/** Break a text into lines of at most this width, between words where it has any. */
export function wrapped(text, width, size) {
  const fits = (line) => widthOf(line.trimEnd(), size) <= width;
  const pieces = (printable(text).match(/[\p{sc=Latin}\d.,%-]+ *|.[ ，。、；：）”]*/gu) ?? []).flatMap(
    (piece) => (fits(piece) ? [piece] : [...piece]),
  );
  const lines = [""];
  for (const piece of pieces) {
    if (lines.at(-1) && !fits(lines.at(-1) + piece)) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trimEnd());
}
