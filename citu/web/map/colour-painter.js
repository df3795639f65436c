import { fade, isCovered, isInFrame, paintDot } from "./dots.js";
import { clamp } from "./viewport.js";

const TURNS = 13;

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
    // Changing the pen costs more than a dot. Each class has many turns, so that none lies on top of the others.
    const turns = Array.from({ length: 2 * TURNS * colours.length }, () => []);
    layer.forEach(([x, y, index], place) => {
      turns[2 * ((place % TURNS) * colours.length + index) + isCovered(x, y, labelBoxes)].push([x, y]);
    });
    for (const [key, dots] of turns.entries()) {
      Object.assign(pen, {
        globalAlpha: key % 2 ? 0.3 : 0.9,
        fillStyle: colours[(key >> 1) % colours.length],
      });
      for (const [x, y] of dots) paintDot(pen, x, y, radius);
    }
  }
}
