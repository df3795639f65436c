// What the painters of regions, hits and colours share.

// Below this radius a square looks the same as a disc and is drawn much faster.
const SMALLEST_DISC = 1.4;

export function paintDot(pen, x, y, radius) {
  if (radius < SMALLEST_DISC) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Lay the style sheet's `colour` over what is painted, and give the pen for the dots that are to stand out. */
export function fade(canvas, { width, height }, colour, globalAlpha) {
  const pen = canvas.getContext("2d");
  pen.save();
  const fillStyle = getComputedStyle(canvas).getPropertyValue(colour);
  Object.assign(pen, { globalCompositeOperation: "source-atop", globalAlpha, fillStyle });
  pen.fillRect(0, 0, width, height);
  pen.restore();
  return pen;
}

export const isInFrame = ([x, y], { width, height }) => x >= 0 && y >= 0 && x <= width && y <= height;

export const isCovered = (x, y, boxes) =>
  boxes.some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
