import { clamp } from "./viewport.js";

// All in pixels. Chinese is not legible below 11.
const SMALLEST = 11;
const LARGEST = 30;
const GAP = 3;
const INSET = 5;
const SPOT_SPACING = 10;
const LONGEST_LINE_EMS = 14;
const WORDS = new Intl.Segmenter("zh", { granularity: "word" });
export const LINE_HEIGHT = 1.35;

/**
 * Place the regions' labels so that none meets another, an obstacle or the frame.
 * `measure(text, isLead)` gives a line's width in ems. A region with no room gets no entry in the result.
 */
export function placeLabels({ regions, territory, viewport, obstacles, measure }) {
  const spots = visibleSpots(territory, viewport);
  const taken = [...obstacles];
  const placed = new Map();
  const free = (box) => inFrame(box, viewport) && !taken.some((other) => meet(box, other));
  const inside = (box, region) =>
    [box.top - INSET, (box.top + box.bottom) / 2, box.bottom + INSET].every((y) => {
      const [left, row] = viewport.toMap(box.left - INSET, y);
      const stretch = territory.stretchAt(left, row);
      return stretch?.region === region && stretch.to >= viewport.toMap(box.right + INSET, y)[0];
    });
  const place = (region, shapes, fits) => {
    for (const shape of shapes) {
      const spot = spots.get(region).find((at) => fits(boxAt(at, shape)));
      if (!spot) continue;
      const box = boxAt(spot, shape);
      taken.push(box);
      placed.set(region, { ...shape, ...box });
      return true;
    }
    return false;
  };

  // Labels that fit within their own borders go first; the rest may then reach over them.
  const cramped = regions
    .filter((region) => spots.has(region))
    .filter((region) => {
      const shapes = shapesOf(region, spots.get(region).length * SPOT_SPACING ** 2, measure);
      return !place(region, shapes, (box) => inside(box, region) && free(box));
    });
  for (const region of cramped) {
    // A sliver at the frame's edge is left bare, as its label would seem to name the neighbour.
    if (viewport.zoom > 1 && spots.get(region).length < 20) continue;
    const [lead] = region.phrases;
    const shapes = [SMALLEST + 1, SMALLEST].map((size) => shapeOf(inTwoLines(lead), [], size, measure));
    shapes.push(shapeOf([lead], [], SMALLEST, measure));
    place(region, shapes, free);
  }
  return placed;
}

/** For each region in view, the pixels where its label might be centred, nearest to its anchor first. */
function visibleSpots(territory, viewport) {
  const spots = new Map();
  for (let y = SPOT_SPACING / 2; y < viewport.height; y += SPOT_SPACING) {
    for (let x = SPOT_SPACING / 2; x < viewport.width; x += SPOT_SPACING) {
      const region = territory.regionAt(...viewport.toMap(x, y));
      if (!region) continue;
      if (!spots.has(region)) spots.set(region, []);
      spots.get(region).push([x, y]);
    }
  }
  for (const [region, list] of spots) {
    const anchor = viewport.toScreen(...region.anchor);
    const distance = ([x, y]) => (x - anchor[0]) ** 2 + (y - anchor[1]) ** 2;
    list.sort((a, b) => distance(a) - distance(b)).unshift(anchor);
  }
  return spots;
}

/** Ways to set a label, best first. As in an atlas, a larger land has larger letters. */
function shapesOf({ phrases: [lead, ...others] }, area, measure) {
  const ideal = clamp(7 + Math.sqrt(area) / 17, SMALLEST + 2, LARGEST);
  const sizes = [1, 0.85, 0.7].map((share) => Math.max(SMALLEST + 2, Math.round(ideal * share)));
  const settings = [[others.join(" · ")].filter(Boolean), others];
  return [
    ...sizes.flatMap((size) => settings.map((lines) => shapeOf([lead], lines, size, measure))),
    ...sizes.slice(1).map((size) => shapeOf([lead], others.slice(0, 1), size, measure)),
    ...sizes.map((size) => shapeOf([lead], [], size, measure)),
    shapeOf(inTwoLines(lead), [], SMALLEST + 2, measure),
  ];
}

/** A long phrase, broken between the words nearest its middle. */
function inTwoLines(phrase) {
  if (phrase.length < 5) return [phrase];
  const offCentre = (index) => Math.abs(index - phrase.length / 2);
  const [cut] = [...WORDS.segment(phrase)]
    .map(({ index }) => index)
    .sort((a, b) => offCentre(a) - offCentre(b));
  return cut ? [phrase.slice(0, cut), phrase.slice(cut)] : [phrase];
}

function shapeOf(leadLines, otherLines, leadSize, measure) {
  const otherSize = clamp(Math.round(leadSize * 0.6), SMALLEST, 15);
  const lines = [
    ...leadLines.map((text) => ({ text, size: leadSize, isLead: true })),
    ...otherLines.map((text) => ({ text, size: otherSize, isLead: false })),
  ];
  const widths = lines.map(({ text, size, isLead }) => {
    const ems = measure(text, isLead);
    return (isLead ? Math.min(ems, LONGEST_LINE_EMS) : ems) * size;
  });
  const height = lines.reduce((sum, { size }) => sum + size * LINE_HEIGHT, 0);
  return { lines, width: Math.ceil(Math.max(...widths)) + 4, height: Math.ceil(height) };
}

export function boxAt([x, y], { width, height }) {
  const [left, top] = [Math.round(x - width / 2), Math.round(y - height / 2)];
  return { left, top, right: left + width, bottom: top + height };
}

function inFrame(box, { width, height }) {
  return box.left >= GAP && box.top >= GAP && box.right <= width - GAP && box.bottom <= height - GAP;
}

export function meet(a, b) {
  return a.left < b.right + GAP && b.left < a.right + GAP && a.top < b.bottom + GAP && b.top < a.bottom + GAP;
}
