import { button, element } from "../dom.js";
import { cellOf } from "./grid.js";
import { png, standalone } from "./picture.js";
import { words } from "./saving-strings.js";

const LONGEST_NAME = 60;

/**
 * The buttons that save one chart or table alone. `describe()` is called on a click, and gives or promises:
 *
 * - `title` and, as needed, `subtitle` for above the picture and `note` for below it;
 * - `rows`, the header first. A cell is a text, a number, null or `{value, text, format: "share", fill: "#rrggbb"}`;
 * - `picture`, an <svg> with a viewBox, which style sheets may style. Without one, the rows are drawn as a table;
 * - `legend`, pairs of a name and a CSS colour.
 */
export function saveControl(source, describe) {
  const formats = {
    PNG: (view) => png(standalone(view)),
    SVG: (view) => new Blob([standalone(view).text], { type: "image/svg+xml" }),
    ...(source.workbook && { XLSX: (view) => source.workbook(sheet(view)) }),
  };
  const problem = element("span", { role: "alert" });
  const save = async (format) => {
    problem.textContent = "";
    try {
      const view = await describe();
      download(await formats[format](view), `${fileName(view.title)}.${format.toLowerCase()}`);
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  const buttons = Object.keys(formats).map((format) =>
    button(format, () => save(format), { "aria-label": words.saveAs(format) }),
  );
  return element(
    "span",
    { class: "saving" },
    problem,
    element("span", { class: "hint" }, words.save),
    buttons,
  );
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  // The browser may ask where to save it before it reads it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function sheet({ title, subtitle, note, rows }) {
  const cells = rows.map((row) =>
    row.map(cellOf).map(({ value, format, fill }) => ({ value, format, fill })),
  );
  return { about: [title, subtitle, note].filter(Boolean), rows: cells };
}

const fileName = (title) =>
  [...title.replace(/[\p{C}\s\\/:*?"<>|.]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("") || "citu";
