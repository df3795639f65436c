import { COLOURS, GREYS } from "../columns/palette.js";
import { svg } from "../saving/svg.js";
import { frame, HEIGHT, lettered, settle, WIDTH, word } from "./lettering.js";
import { words } from "./phrase-strings.js";

const MARGIN = { x: 60, y: 24 };

/** The network as the server laid it out, with each node moved just so far that its name can be read. */
export function network(phrases, links, linked) {
  const taken = [];
  const nodes = phrases.map((entry) => {
    const weight = Math.sqrt(entry.count / phrases[0].count);
    const [radius, letters] = [
      4 + 13 * weight,
      lettered(entry.phrase, 12.5 + 7 * weight, weight > 0.5 ? 700 : 400),
    ];
    const room = { width: Math.max(letters.width, 2 * radius) + 10, height: 2 * radius + letters.size + 8 };
    const wish = {
      x: MARGIN.x + entry.x * (WIDTH - 2 * MARGIN.x),
      y: MARGIN.y + entry.y * (HEIGHT - 2 * MARGIN.y),
    };
    const { x, y } = settle(taken, room, wish.x, wish.y) ?? wish;
    return { entry, radius, letters, x, y: y - letters.size / 2, colour: COLOURS[entry.group] ?? GREYS[0] };
  });
  const close = links.filter((link) => link.is_close);
  const strongest = Math.max(...close.map(({ count }) => count));
  const lines = close.map(({ source, target, count }) => {
    const [from, to] = [nodes[source], nodes[target]];
    const bend = [(from.x + to.x) / 2 + (to.y - from.y) / 9, (from.y + to.y) / 2 - (to.x - from.x) / 9];
    const attributes = {
      d: `M${from.x} ${from.y}Q${bend.join(" ")} ${to.x} ${to.y}`,
      fill: "none",
      stroke: from.entry.group === to.entry.group ? from.colour : GREYS[0],
      "stroke-opacity": 0.4,
      "stroke-width": (0.7 + 3.5 * Math.sqrt(count / strongest)).toFixed(1),
    };
    return svg(
      "path",
      attributes,
      svg("title", {}, words.together(from.entry.phrase, to.entry.phrase, count)),
    );
  });
  const marks = nodes.map(({ entry, radius, letters, x, y, colour }) =>
    linked(
      entry,
      svg("circle", { cx: x, cy: y, r: radius, fill: colour }),
      word(letters, x, y + radius + 2 + letters.size / 2, { class: "name" }),
    ),
  );
  return frame(words.views.network, ...lines, ...marks);
}
