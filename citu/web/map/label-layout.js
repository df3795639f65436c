import { say } from "../strings.js";
import { clamp } from "./viewport.js";

// All in pixels. Chinese is not legible below 11.
const SMALLEST = 11;
const LARGEST = 30;
const GAP = 3;
const INSET = 5;
const SPOT_SPACING = 10;
const LONGEST_LINE_EMS = 14;
const LARGEST_PART = 21;
const TAG = { size: 14, padding: 16 };
// Among so few dots each one counts, and a label keeps off them if it can.
const FEW_DOTS = 20;
const DOT = { width: 8, height: 8 };
export const LINE_HEIGHT = 1.35;

/**
 * Place the regions' labels so that none meets another, an obstacle or the frame.
 * `measure(text, face)` gives a line's width in ems. A region with no room gets no entry in the result.
 */
export function placeLabels({ scene: { open, closed, territory }, viewport, obstacles, measure, chosen }) {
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
  const cramped = closed
    .filter((region) => spots.has(region))
    .filter((region) => {
      const shapes = shapesOf(region, spots.get(region).length * SPOT_SPACING ** 2, measure);
      const fits = (box) => inside(box, region) && free(box);
      const dots = region.dots.length > FEW_DOTS ? [] : region.dots;
      const marks = dots.map(({ x, y }) => boxAt(viewport.toScreen(x, y), DOT));
      const clear = (box) => fits(box) && !marks.some((mark) => meet(box, mark));
      return !place(region, shapes.slice(0, 2), clear) && !place(region, shapes, fits);
    });
  for (const region of cramped) {
    // A sliver at the frame's edge is left bare, as its label would seem to name the neighbour.
    const seen =
      (spots.get(region).length * SPOT_SPACING ** 2) / (region.area * viewport.scaleX * viewport.scaleY);
    if (viewport.zoom > 1 && seen < 0.4 && spots.get(region).length < 40) continue;
    const [lead] = region.phrases;
    const shapes = [SMALLEST + 1, SMALLEST].map((size) =>
      shapeOf(region, region.inTwoLines, [], size, measure),
    );
    shapes.push(shapeOf(region, [lead], [], SMALLEST, measure));
    place(region, shapes, free);
  }
  // A region that zooming has opened keeps a name tag, at its top. The breadcrumb names the chosen ones.
  for (const region of open.filter((region) => !chosen?.lineage.includes(region))) {
    const within = closed.filter((part) => part.parent === region).flatMap((part) => spots.get(part) ?? []);
    spots.set(
      region,
      within.sort((a, b) => a[1] - b[1]),
    );
    const shape = shapeOf(region, region.phrases.slice(0, 1), [], TAG.size, measure);
    const tag = { ...shape, width: shape.width + TAG.padding, height: shape.height + TAG.padding / 4 };
    const covers = (x, y) => territory.regionAt(...viewport.toMap(x, y))?.lineage.includes(region);
    const fits = (box) =>
      [box.left, box.right].every((x) => covers(x, box.top - INSET) && covers(x, box.bottom));
    place(region, [tag], (box) => free(box) && fits(box));
  }
  return placed;
}

/** For each region in view, the pixels where its label might be centred, nearest to its middle first. */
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
    const mean = [0, 1].map((axis) => list.reduce((sum, at) => sum + at[axis], 0) / list.length);
    // The middle of a crescent is not in it.
    const within = territory.regionAt(...viewport.toMap(...mean)) === region;
    const middle = within ? mean : viewport.toScreen(...region.labelPoint);
    const distance = ([x, y]) => (x - middle[0]) ** 2 + (y - middle[1]) ** 2;
    list.sort((a, b) => distance(a) - distance(b)).unshift(middle);
  }
  return spots;
}

/** Ways to set a label, best first. As in an atlas, a larger land has larger letters. */
function shapesOf(region, area, measure) {
  const [lead, ...others] = region.phrases;
  const [largest, pace] = region.lineage.length > 1 ? [LARGEST_PART, 22] : [LARGEST, 16];
  const ideal = clamp(7 + Math.sqrt(area) / pace, SMALLEST + 2, largest);
  const sizes = new Set([1, 0.85, 0.7].map((share) => Math.max(SMALLEST + 2, Math.round(ideal * share))));
  const name = measure(lead, "land") > LONGEST_LINE_EMS ? region.inTwoLines : [lead];
  const set = (...settings) =>
    [...sizes].flatMap((size) => settings.map((lines) => shapeOf(region, name, lines, size, measure)));
  return [
    ...set([others.join(" · ")].filter(Boolean), others),
    ...set(others.slice(0, 1)),
    ...set([]),
    shapeOf(region, region.inTwoLines, [], SMALLEST + 2, measure),
  ];
}

function shapeOf(region, leadLines, otherLines, leadSize, measure) {
  const face = region.lineage.length > 1 ? "part" : "land";
  const otherSize = clamp(Math.round(leadSize * 0.66), SMALLEST, 15);
  const lines = [
    ...(region.new ? [{ text: say.badge.new, size: SMALLEST, face: "flag" }] : []),
    ...leadLines.map((text) => ({ text, size: leadSize, face })),
    ...otherLines.map((text) => ({ text, size: otherSize, face: "other" })),
  ];
  const widths = lines.map(({ text, size, face }) => {
    const ems = measure(text, face);
    return (face === "other" ? ems : Math.min(ems, LONGEST_LINE_EMS)) * size;
  });
  const height = lines.reduce((sum, { size }) => sum + size * LINE_HEIGHT, 0);
  return { lines, widths, width: Math.ceil(Math.max(...widths)) + 4, height: Math.ceil(height) };
}

/** The box of each line of a placed label. */
export function lineBoxes({ lines, widths, left, right, top }) {
  let bottom = top;
  return lines.map(({ size }, index) => {
    const height = size * LINE_HEIGHT;
    bottom += height;
    return boxAt([(left + right) / 2, bottom - height / 2], {
      width: widths[index] + 2 * GAP,
      height: height + GAP,
    });
  });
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
