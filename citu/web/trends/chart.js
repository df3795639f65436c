// The timeline's charts, as SVG.
import { FONT, printable, svg, widthOf, wrapped } from "../saving/svg.js";
import { say } from "../strings.js";

/** Paul Tol's colours for lines, which colour-blind readers tell apart. */
export const COLOURS = [
  ...["#3377bb", "#ee7733", "#009988", "#cc3311", "#aa44aa"],
  ...["#33bbee", "#999933", "#ee6699", "#8866ee", "#888888"],
];
const SIZE = 12;
const [TOP, BOTTOM, RIGHT] = [26, 26, 34];
const MOST_DOTS = 70;
const BURST_ROW = 21;

/**
 * Draw `lines`, each `{label, values, colour, bursts}`, over periods: a single one as bars. A value may be null.
 * With `pick(line, period)` and `tell(period)`, the chart answers to the pointer.
 */
export function seriesChart({ periods, lines, isShares, measure, width, height, pick, tell }) {
  const ticks = scale(Math.max(0, ...lines.flatMap(({ values }) => values)), isShares);
  const names = ticks.map((tick) =>
    isShares ? `${Number((100 * tick).toPrecision(6))}%` : say.number(tick),
  );
  const left = Math.max(26, ...names.map((name) => widthOf(name, SIZE))) + 10;
  const step = Math.min((width - left - RIGHT) / periods.length, 160);
  const [right, floor] = [left + step * periods.length, height - BOTTOM];
  const x = (period) => left + step * (period + 0.5);
  const y = (value) => floor - ((floor - TOP) * value) / ticks.at(-1);
  const grid = ticks.map((tick, index) => [
    svg("path", { class: index ? "grid" : "base", d: `M${left} ${y(tick)}H${right}` }),
    svg("text", { class: "quiet", x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, names[index]),
  ]);
  const bursts = lines.flatMap(({ bursts = [], colour }) =>
    bursts.map(([first, last]) =>
      svg("rect", {
        class: "burst",
        fill: colour,
        x: left + step * first,
        y: TOP,
        width: step * (last - first + 1),
        height: floor - TOP,
      }),
    ),
  );
  const bar = Math.min(0.8 * step, 64);
  const bars = ({ values, colour }) =>
    values.map(
      (value, period) =>
        value &&
        svg("rect", {
          class: "bar",
          fill: colour,
          x: x(period) - bar / 2,
          y: y(value),
          width: bar,
          height: floor - y(value),
        }),
    );
  const curve = ({ values, colour }) => {
    const isGap = (period) => (values[period] ?? null) === null;
    const point = (value, period) =>
      isGap(period) ? "" : `${isGap(period - 1) ? "M" : "L"}${x(period).toFixed(1)} ${y(value).toFixed(1)}`;
    const isDotted = (period) =>
      !isGap(period) && (periods.length <= MOST_DOTS || (isGap(period - 1) && isGap(period + 1)));
    return [
      svg("path", { class: "curve", stroke: colour, d: values.map(point).join("") }),
      values.map(
        (value, period) =>
          isDotted(period) && svg("circle", { fill: colour, cx: x(period), cy: y(value), r: 2.5 }),
      ),
    ].flat();
  };
  const nearest = (event, period) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse()).y;
    const distance = ({ values }) => Math.abs(y(values[period]) - at);
    const [line] = lines.filter(({ values }) => values[period]).sort((a, b) => distance(a) - distance(b));
    if (line) pick(line, period);
  };
  const band = (_, period) =>
    svg(
      "rect",
      {
        class: "band",
        x: left + step * period,
        y: TOP,
        width: step,
        height: floor - TOP,
        click: (event) => nearest(event, period),
      },
      svg("title", {}, tell(period)),
    );
  const chart = frame(
    width,
    height,
    measure,
    svg("text", { class: "quiet", x: 0, y: SIZE }, measure),
    bursts,
    grid,
    lines.map(lines.length > 1 ? curve : bars),
    axis(periods, x, step, floor),
    pick && periods.map(band),
  );
  return chart;
}

/** Draw a bar through each burst's periods, one below another. `link(burst, ...shapes)` makes a row clickable. */
export function burstChart({ periods, bursts, name, width, link = (_, ...shapes) => shapes }) {
  const left = Math.min(220, Math.max(...bursts.map(({ phrase }) => widthOf(phrase, SIZE + 1)))) + 12;
  const right = width - Math.max(...bursts.map(({ when }) => widthOf(when, SIZE))) - 36;
  const step = (right - left) / periods.length;
  const floor = BURST_ROW * bursts.length + 4;
  const rows = bursts.map((burst, index) => {
    const [y, [first, last]] = [BURST_ROW * (index + 0.5), burst.span];
    const [label, rest] = wrapped(burst.phrase, left - 8, SIZE + 1);
    return link(
      burst,
      svg(
        "text",
        { x: 0, y: y + 4.5, "font-size": SIZE + 1 },
        rest ? `${[...label].slice(0, -1).join("")}…` : label,
      ),
      svg("path", { class: "grid", d: `M${left} ${y}H${right}` }),
      svg("rect", {
        fill: COLOURS[3],
        x: left + step * first,
        y: y - 5,
        width: Math.max(2, step * (last - first + 1)),
        height: 10,
        rx: 2,
      }),
      svg("text", { class: "quiet", x: width, y: y + 4, "text-anchor": "end" }, burst.when),
    );
  });
  const base = svg("path", { class: "base", d: `M${left} ${floor}H${right}` });
  return frame(
    width,
    floor + BOTTOM,
    name,
    rows,
    base,
    axis(periods, (period) => left + step * (period + 0.5), step, floor),
  );
}

/** A line's shape in small, on a scale of its own. */
export function sparkline(values) {
  const most = Math.max(...values) || 1;
  const steps = values.map((value, period) => `V${(20 - (20 * value) / most).toFixed(1)}H${period + 1}`);
  const box = {
    class: "spark",
    viewBox: `0 0 ${values.length} 20`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return svg("svg", box, svg("path", { d: `M0 20${steps.join("")}V20Z` }));
}

function frame(width, height, name, ...parts) {
  const box = {
    class: "chart",
    viewBox: `0 0 ${width} ${height}`,
    role: "group",
    "aria-label": printable(name),
  };
  return svg("svg", { ...box, "font-family": FONT, "font-size": SIZE }, ...parts);
}

/** Round values from 0 to at least the highest. Counts are whole. */
function scale(highest, isShares) {
  const rough = Math.max(highest / 5, isShares ? 1e-6 : 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((one) => one >= rough - 1e-12);
  return Array.from(
    { length: Math.max(1, Math.ceil(highest / step - 1e-9)) + 1 },
    (_, index) => index * step,
  );
}

/** Name periods at a round interval, as many as there is room for. */
function axis(periods, x, step, floor) {
  const room = Math.ceil((widthOf(periods[0], SIZE) + 14) / step);
  const isMonths = /^\d+-\d\d$/.test(periods[0]);
  const isYears = !periods[0].includes("-");
  const rounds = isMonths
    ? [1, 2, 3, 6, 12, 24, 60]
    : isYears
      ? [1, 2, 5, 10, 20, 50, 100]
      : [1, 2, 7, 14, 28];
  const every = rounds.find((one) => one >= room) ?? room;
  const place = (period, index) => {
    const [year, month] = period.split("-").map(Number);
    return isMonths ? 12 * year + month - 1 : isYears ? year : index;
  };
  return periods.flatMap((period, index) =>
    place(period, index) % every
      ? []
      : [
          svg("path", { class: "base", d: `M${x(index)} ${floor}v4` }),
          svg("text", { class: "quiet", x: x(index), y: floor + 18, "text-anchor": "middle" }, period),
        ],
  );
}
