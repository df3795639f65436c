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
  let blocker = null;
  for (let turn = 0, reach = 0; reach < WIDTH; turn += 5 / Math.max(reach, 5), reach = 1.2 * turn) {
    const box = {
      x: x + reach * Math.cos(turn),
      y: y + (reach * Math.sin(turn) * HEIGHT) / WIDTH,
      width,
      height,
    };
    if (2 * Math.min(box.x, WIDTH - box.x) < width || 2 * Math.min(box.y, HEIGHT - box.y) < height) continue;
    const meets = (other) =>
      2 * Math.abs(other.x - box.x) < other.width + width &&
      2 * Math.abs(other.y - box.y) < other.height + height;
    if (blocker && meets(blocker)) continue;
    blocker = taken.find(meets);
    if (blocker) continue;
    taken.push(box);
    return box;
  }
  return null;
}
