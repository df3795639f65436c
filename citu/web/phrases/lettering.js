// What the cloud and the network share: a frame with a slide's shape, and words whose size is known.
import { FONT, printable, svg, widthOf } from "../saving/svg.js";

export const WIDTH = 960;
export const HEIGHT = 480;
const LONGEST = 16;

export function frame(name, ...children) {
  const attributes = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    "font-family": FONT,
    "text-anchor": "middle",
    lang: "zh",
  };
  return svg("svg", { ...attributes, role: "group", "aria-label": name }, ...children);
}

/** A phrase as it is drawn, and its width. */
export function lettered(phrase, size, weight) {
  const characters = [...printable(phrase)];
  const text = characters.toSpliced(LONGEST, Infinity, characters.length > LONGEST ? "…" : "").join("");
  // Bold Latin letters are a little wider.
  return { text, size, weight, width: (widthOf(text, 20) * size) / (weight > 400 ? 19.5 : 20) };
}

/** Draw what `lettered` gave, with its middle at x and y. */
export function word({ text, size, weight }, x, y, attributes) {
  const place = { x: x.toFixed(1), y: (y + 0.37 * size).toFixed(1), "font-size": size.toFixed(1) };
  return svg("text", { ...place, "font-weight": weight, ...attributes }, text);
}

/**
 * Find room for a box on a spiral around x and y, inside the frame and clear of the `taken` boxes, and take it.
 * Gives null if there is none.
 */
export function settle(taken, { width, height }, x, y) {
  let [blocker, atX, atY] = [null, 0, 0];
  const meets = (other) =>
    2 * Math.abs(other.x - atX) < other.width + width && 2 * Math.abs(other.y - atY) < other.height + height;
  for (const offset of spiral()) {
    atX = x + offset.x;
    atY = y + offset.y;
    if (2 * Math.min(atX, WIDTH - atX) < width || 2 * Math.min(atY, HEIGHT - atY) < height) continue;
    if (blocker && meets(blocker)) continue;
    blocker = taken.find(meets);
    if (blocker) continue;
    taken.push({ x: atX, y: atY, width, height });
    return taken.at(-1);
  }
  return null;
}

const offsets = [];

/** Points a few pixels apart, from the middle outwards to beyond the frame's corners. */
function spiral() {
  if (offsets.length) return offsets;
  for (let turn = 0, reach = 0; reach < 0.72 * WIDTH; turn += 7 / Math.max(reach, 7), reach = 1.4 * turn)
    offsets.push({ x: reach * Math.cos(turn), y: (reach * Math.sin(turn) * HEIGHT) / WIDTH });
  return offsets;
}
