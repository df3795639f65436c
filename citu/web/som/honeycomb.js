import { FONT, svg, widthOf, wrapped } from "../saving/svg.js";
import { words } from "./som-strings.js";

const WIDTH = 880;
const HEIGHT = 440;
const WIDEST_CELL = 84;
const DARKEST = 0.3;
const CORNERS = [30, 90, 150, 210, 270, 330].map((degrees) => (degrees * Math.PI) / 180);
const RADIUS = 1 / Math.sqrt(3);

/** Draw the cells as hexagons in their regions' colours. `regionOf(cell)` gives one, and `open(cell, node)` a click. */
export function honeycomb(cells, regionOf, open) {
  const span = (field) => {
    const values = cells.map((cell) => cell[field]);
    return [Math.min(...values), Math.max(...values) - Math.min(...values)];
  };
  const [[left, width], [top, height], [nearest, range]] = ["x", "y", "distance"].map(span);
  const step = Math.min(WIDTH / (width + 1), HEIGHT / (height + 2 * RADIUS), WIDEST_CELL);
  const corner = ({ x, y }, angle) =>
    [x - left + 0.5 + RADIUS * Math.cos(angle), y - top + RADIUS + RADIUS * Math.sin(angle)]
      .map((value) => (step * value).toFixed(1))
      .join(",");
  const hexagon = (cell) => {
    const region = regionOf(cell);
    const points = CORNERS.map((angle) => corner(cell, angle)).join(" ");
    const shade = (DARKEST * (cell.distance - nearest)) / (range || 1);
    const name = [words.cell(cell.phrase, cell.count), region?.label].filter(Boolean).join("\n");
    const node = svg(
      "g",
      { class: `cell ${cell.count ? region.hue : "vacant"}`, "data-cell": cell.id },
      svg("polygon", { points, class: "ground" }),
      svg("polygon", { points, class: "shade", "fill-opacity": shade }),
      cell.count > 0 && [
        svg("title", {}, name),
        lettering(
          cell.phrase ?? region.phrases[0],
          step * (cell.x - left + 0.5),
          step * (cell.y - top + RADIUS),
          step,
        ),
      ],
    );
    if (!cell.count) return node;
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", 0);
    node.addEventListener("click", () => open(cell, node));
    node.addEventListener("keydown", ({ key }) => key === "Enter" && open(cell, node));
    return node;
  };
  const viewBox = `0 0 ${step * (width + 1)} ${step * (height + 2 * RADIUS)}`;
  return svg(
    "svg",
    { class: "honeycomb", viewBox, lang: "zh", "font-family": FONT, role: "group", "aria-label": words.name },
    cells.map(hexagon),
  );
}

/** At most two lines, of even length. What does not fit is in the cell's tooltip. */
function lettering(phrase, x, y, step) {
  const size = Math.min(0.3 * step, 15);
  const room = 0.94 * step;
  const whole = widthOf(phrase, size);
  let lines = wrapped(phrase, whole > room && whole <= 4.1 * size ? 2.1 * size : room, size);
  if (lines.length > 2) lines = [lines[0], `${[...lines[1]].slice(0, -1).join("")}…`];
  return lines.map((line, index) =>
    svg(
      "text",
      { x, y: y + size * (1.1 * (index - (lines.length - 1) / 2) + 0.36), "font-size": size },
      line,
    ),
  );
}
