import { fade, isCovered, isInFrame, paintDot } from "./dots.js";
import { clamp } from "./viewport.js";

/** Fade the painted map, and paint each dot in its class's colour. The grey ones go underneath. */
export function paintColours(canvas, { x: xs, y: ys, kind, colours, classes }, viewport, labelBoxes) {
  const pen = fade(canvas, viewport, "--sheet", 0.72);
  const points = xs
    .map((x, index) => [...viewport.toScreen(x, ys[index]), kind[index]])
    .filter((point) => isInFrame(point, viewport));
  const layers = [
    points.filter((point) => point[2] >= classes),
    points.filter((point) => point[2] < classes),
  ];
  for (const layer of layers) {
    const radius = clamp(17 / (layer === layers[0] ? points : layer).length ** 0.24, 1.2, 4.5);
    for (const [x, y, index] of layer) {
      Object.assign(pen, { globalAlpha: isCovered(x, y, labelBoxes) ? 0.3 : 0.9, fillStyle: colours[index] });
      paintDot(pen, x, y, radius);
    }
  }
}
