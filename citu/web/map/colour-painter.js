import { clamp } from "./viewport.js";

/** Fade the painted map, and paint each dot in its class's colour. The grey ones go underneath. */
export function paintColours(canvas, { x: xs, y: ys, kind, colours, classes }, viewport, labelBoxes) {
  const pen = canvas.getContext("2d");
  pen.save();
  Object.assign(pen, { globalCompositeOperation: "source-atop", globalAlpha: 0.72 });
  pen.fillStyle = getComputedStyle(canvas).getPropertyValue("--sheet");
  pen.fillRect(0, 0, viewport.width, viewport.height);
  pen.restore();
  const points = xs
    .map((x, index) => [...viewport.toScreen(x, ys[index]), kind[index]])
    .filter(([x, y]) => x >= 0 && y >= 0 && x <= viewport.width && y <= viewport.height);
  const layers = [
    points.filter((point) => point[2] >= classes),
    points.filter((point) => point[2] < classes),
  ];
  for (const layer of layers) {
    const radius = clamp(17 / (layer === layers[0] ? points : layer).length ** 0.24, 1.2, 4.5);
    for (const [x, y, index] of layer) {
      const covered = labelBoxes.some(
        (box) => x > box.left && x < box.right && y > box.top && y < box.bottom,
      );
      Object.assign(pen, { globalAlpha: covered ? 0.3 : 0.9, fillStyle: colours[index] });
      // So small a square looks like a disc, and is drawn much faster.
      if (radius < 1.6) {
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
