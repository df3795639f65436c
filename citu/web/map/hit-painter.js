import { say } from "../strings.js";
import { fade, isCovered, isInFrame, paintDot } from "./dots.js";
import { clamp } from "./viewport.js";

const EDGE_MARK = 4;

/** Fade the painted map and light the hits on it. Those under a label stay faint, so that it can be read. */
export function paintHits(canvas, { x: xs, y: ys }, viewport, labelBoxes) {
  const pen = fade(canvas, viewport, "--paper", 0.5);
  const all = xs.map((x, index) => viewport.toScreen(x, ys[index]));
  const points = all.filter((point) => isInFrame(point, viewport));
  const radius = clamp(9 / points.length ** 0.22, 1.3, 4.5);
  pen.fillStyle = getComputedStyle(canvas).getPropertyValue("--hit");
  for (const [x, y] of points) {
    pen.globalAlpha = isCovered(x, y, labelBoxes) ? 0.3 : 0.9;
    paintDot(pen, x, y, radius);
  }
  // A hit outside the frame leaves a mark on the edge beyond which it lies.
  pen.globalAlpha = 1;
  for (const [x, y] of all.filter((point) => !isInFrame(point, viewport))) {
    const [left, top] = [clamp(x, 0, viewport.width), clamp(y, 0, viewport.height)];
    pen.fillRect(left - EDGE_MARK, top - EDGE_MARK, 2 * EDGE_MARK, 2 * EDGE_MARK);
  }
}

export function hasHitsBeyond({ x: xs, y: ys }, viewport) {
  return xs.some((x, index) => !isInFrame(viewport.toScreen(x, ys[index]), viewport));
}

export function extentOf({ x, y }) {
  return { left: Math.min(...x), top: Math.min(...y), right: Math.max(...x), bottom: Math.max(...y) };
}

/** Give a region's label or row its number of hits, which the style sheet shows, or take it away. */
export function showHits(node, count) {
  if (count === undefined) delete node.dataset.hits;
  else node.dataset.hits = say.number(count);
}
