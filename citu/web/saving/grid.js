import { words } from "./saving-strings.js";
import { svg, widthOf, wrapped } from "./svg.js";

const SIZE = 13;
const LINE = 18;
const PADDING = 8;
const WIDEST = 300;
// Figures stand closer than their headings would allow on one line.
const WIDEST_HEADING = 96;
const MOST_ROWS = 100;

/** A cell as `{value, text, format, fill}`, however it was given. */
export function cellOf(given) {
  const cell = given !== null && typeof given === "object" ? given : { value: given ?? null };
  const { value } = cell;
  const figure = () =>
    cell.format === "share"
      ? `${(100 * value).toFixed(1)}%`
      : value.toLocaleString("en", { useGrouping: false });
  return { text: typeof value === "number" ? figure() : (value ?? ""), ...cell };
}

/** Draw rows as a table with three rules, as journals print them. The first row is the header. */
export function gridPicture(all) {
  const rows = all.slice(0, MOST_ROWS + 1).map((row) => row.map(cellOf));
  const [header, ...body] = rows;
  const isFigures = header.map((_, column) => body.some((row) => typeof row[column]?.value === "number"));
  const widths = header.map(({ text }, column) => {
    const below = Math.max(0, ...body.map((row) => widthOf(row[column]?.text ?? "", SIZE)));
    const above = Math.min(widthOf(text, SIZE), isFigures[column] ? WIDEST_HEADING : WIDEST);
    return Math.ceil(Math.min(WIDEST, Math.max(above, below, 2 * SIZE))) + 2 * PADDING;
  });
  const width = widths.reduce((sum, one) => sum + one, 0);
  const rule = (y, weight) =>
    svg("path", { d: `M0 ${y}H${width}`, stroke: "#26272b", "stroke-width": weight });
  const [parts, rules] = [[], [rule(1, 1.5)]];
  let top = 1;
  for (const row of rows) {
    const lines = row.map(({ text }, column) => wrapped(text, widths[column] - 2 * PADDING, SIZE));
    const height = LINE * Math.max(...lines.map(({ length }) => length)) + PADDING;
    let left = 0;
    row.forEach(({ fill }, column) => {
      const [x, anchor] = isFigures[column]
        ? [left + widths[column] - PADDING, "end"]
        : [left + PADDING, "start"];
      const first = top + (height - LINE * lines[column].length) / 2 + SIZE;
      if (fill)
        parts.push(
          svg("rect", { x: left + 1, y: top + 1, width: widths[column] - 2, height: height - 2, fill }),
        );
      for (const [index, line] of lines[column].entries())
        if (line) parts.push(svg("text", { x, y: first + index * LINE, "text-anchor": anchor }, line));
      left += widths[column];
    });
    top += height;
    if (row === header) rules.push(rule(top, 0.75));
  }
  const node = svg("g", { "font-size": SIZE }, parts, rules, rule(top, 1.5));
  return {
    node,
    width,
    height: top + 1,
    note: rows.length < all.length ? words.cut(MOST_ROWS, all.length - 1) : "",
  };
}
