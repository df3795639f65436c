// Make a picture that stands alone: with its title and legend, on white, and with no need of a style sheet.
import { element } from "../dom.js";
import { gridPicture } from "./grid.js";
import { words } from "./saving-strings.js";
import { FONT, printable, svg, widthOf, wrapped } from "./svg.js";

const MARGIN = 24;
const NARROWEST = 420;
const [INK, QUIET] = ["#26272b", "#67665f"];
// Print needs more pixels than a screen. Browsers refuse canvases beyond these sizes.
const [SHARPNESS, LONGEST_SIDE, MOST_PIXELS] = [3, 16_000, 60e6];
const PAINTS = ["fill", "stroke"];
const INHERITED = [
  ...PAINTS,
  ...["fill-opacity", "stroke-opacity", "stroke-width", "stroke-dasharray", "stroke-linejoin"],
  ...["font-size", "font-weight", "text-anchor"],
];
const OWN = { opacity: "1", "dominant-baseline": "auto", "paint-order": "normal" };
const OF_THE_PAGE = /^(class|style|href|tabindex|role|aria-.*|data-.*)$/;

/** The SVG file of what `saveControl` was told, with its size. */
export function standalone({ title, subtitle = "", note = "", legend = [], picture, rows }) {
  const stage = element("div", { class: "citu", style: "visibility: hidden" });
  document.body.append(stage);
  try {
    const body = picture ? frozen(picture, stage) : gridPicture(rows);
    const inner = Math.max(NARROWEST, body.width);
    let y = MARGIN;
    const paragraph = (text, size, attributes) =>
      wrapped(text, inner * 0.97, size)
        .filter(Boolean)
        .map((line) => {
          y += 1.45 * size;
          return svg("text", { x: MARGIN, y: y - 0.4 * size, "font-size": size, ...attributes }, line);
        });
    const parts = [paragraph(title, 17, { "font-weight": "bold" }), paragraph(subtitle, 12, { fill: QUIET })];
    y += 12;
    parts.push(svg("g", { transform: `translate(${MARGIN} ${y})` }, body.node));
    y += body.height + 8;
    let x = inner;
    for (const [name, colour] of legend) {
      const lines = wrapped(name, inner - 40, 12);
      const width = lines.length > 1 ? inner : widthOf(name, 12) + 36;
      if (x + width > inner) [x, y] = [0, y + 20];
      const fill = plainColour(colour, stage);
      parts.push(svg("rect", { x: MARGIN + x, y: y - 14, width: 12, height: 12, rx: 2, fill }));
      for (const [index, line] of lines.entries()) {
        y += index && 17;
        parts.push(svg("text", { x: MARGIN + x + 17, y: y - 4, "font-size": 12 }, line));
      }
      x += width;
    }
    y += legend.length && 6;
    parts.push(paragraph([body.note, note].filter(Boolean).join(" "), 11, { fill: QUIET }));
    const [width, height] = [inner + 2 * MARGIN, y + MARGIN / 2].map(Math.ceil);
    const whole = svg(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, fill: INK, lang: "zh" },
      svg("title", {}, title),
      svg("rect", { width, height, fill: "#fff" }),
      parts,
    );
    const text = printable(new XMLSerializer().serializeToString(whole));
    return { text: `<?xml version="1.0" encoding="UTF-8"?>\n${text}\n`, width, height };
  } finally {
    stage.remove();
  }
}

export async function png({ text, width, height }) {
  const scale = Math.min(
    SHARPNESS,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / width / height),
  );
  if (scale < 0.8) throw new Error(words.tooLarge);
  const image = element("img", { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** A copy of a chart in which what the style sheets give it in daylight is written as plain attributes. */
function frozen(picture, stage) {
  const copy = picture.cloneNode(true);
  // Its rules may name the classes of the elements around it.
  let wrapper = copy;
  for (let above = picture.parentElement; above && !above.matches(".citu"); above = above.parentElement)
    wrapper = element("div", { class: above.className }, wrapper);
  stage.style.setProperty("--sheet", "#fff");
  stage.append(wrapper);
  const colours = new Map();
  const plain = (colour) => colours.get(colour) ?? colours.set(colour, hex(colour)).get(colour);
  const freeze = (node, above) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    const style = getComputedStyle(node);
    if (style.display === "none" && node.localName !== "title") return null;
    const own = [...node.attributes].filter(({ name }) => node !== copy && !OF_THE_PAGE.test(name));
    const attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
    const given = { ...OWN };
    for (const name of [...INHERITED, ...Object.keys(OWN)]) {
      const value = style.getPropertyValue(name);
      delete attributes[name];
      if (!(name in OWN)) given[name] = value;
      if (value !== above[name])
        attributes[name] = PAINTS.includes(name) ? plain(value) : value.replaceAll("px", "");
    }
    const tag = node === copy || node.localName === "a" ? "g" : node.localName;
    return svg(
      tag,
      attributes,
      [...node.childNodes].map((child) => freeze(child, given)),
    );
  };
  const { x, y, width, height } = picture.viewBox.baseVal;
  return { node: svg("g", { transform: `translate(${-x} ${-y})` }, freeze(copy, OWN)), width, height };
}

function plainColour(colour, stage) {
  stage.style.color = colour;
  return hex(getComputedStyle(stage).color);
}

/** Office programs read none of the newer ways to write a colour. */
function hex(colour) {
  if (colour === "none" || colour.startsWith("url")) return colour;
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  const onWhite = (part) =>
    Math.round(255 + ((part - 255) * alpha) / 255)
      .toString(16)
      .padStart(2, "0");
  return alpha ? `#${[red, green, blue].map(onWhite).join("")}` : "none";
}
