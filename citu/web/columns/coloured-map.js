import { FONT, printable, svg } from "../saving/svg.js";

const WIDTH = 960;

/** The whole map with its coloured dots, as a drawing to be saved. */
export function colouredMap({ root, width, height }, { x: xs, y: ys, kind, colours }) {
  const scale = WIDTH / width;
  const at = (x, y) => `${(x * scale).toFixed(1)} ${(y * scale).toFixed(1)}`;
  const borders = root.children.map(({ outline }) => {
    const d = outline.map((ring) => `M${ring.map((point) => at(...point)).join("L")}Z`).join("");
    return svg("path", { d, fill: "#faf8f3", "fill-rule": "evenodd", stroke: "#a8a398" });
  });
  const r = Math.min(4.5, Math.max(1.2, 17 / xs.length ** 0.24));
  const dots = xs.map((x, index) =>
    svg("circle", {
      cx: x * scale,
      cy: ys[index] * scale,
      r,
      fill: colours[kind[index]],
      "fill-opacity": 0.85,
    }),
  );
  const names = root.children.flatMap(({ labelPoint: [x, y], phrases }) =>
    [{ stroke: "#fff", "stroke-width": 4, "stroke-linejoin": "round" }, { fill: "#26272b" }].map((paint) =>
      svg(
        "text",
        { x: x * scale, y: y * scale + 5, "font-size": 14, "font-weight": 700, ...paint },
        printable(phrases[0]),
      ),
    ),
  );
  const frame = {
    viewBox: `-30 -2 ${WIDTH + 60} ${height * scale + 4}`,
    "font-family": FONT,
    "text-anchor": "middle",
  };
  return svg("svg", frame, borders, dots, names);
}
