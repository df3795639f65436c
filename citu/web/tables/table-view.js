import { columnLabel } from "../columns/column-strings.js";
import { CHINESE, element } from "../dom.js";
import { saveControl } from "../saving/save-control.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { inRow, inValue } from "./narrowing.js";
import { words } from "./table-strings.js";

export const LEANINGS = { 1: { name: "higher", fill: "#f9d3b8" }, [-1]: { name: "lower", fill: "#cfe1f2" } };

/** What the columns of a table are called. */
export const byName = ({ kind, by }) => (kind === "column" ? columnLabel(by) : words.by[by]);

/**
 * Show a table, as `payloads.table` gives it. It asks nothing of a server, so an exported page can show one too.
 *
 * `shown` is "counts", "shares" or "rowShares". `choice` is the selection that was counted, `pick(choice)` lists a
 * cell's documents, and `scope` describes the selection in a saved file.
 */
export function tableView(source, table, options) {
  const { shown, choice, scope = "", pick = (cell) => selection.choose(cell) } = options;
  const notes = table.notes.join(" ");
  if (!table.values.length || !table.rows.length) return element("p", {}, notes);
  const rows = figures(table, shown);
  const cell = ({ text, count, of, leaning }, row, value) => {
    const within = row ? inRow(choice, table.rows_are, row) : choice;
    const target = value === undefined ? within : inValue(within, table, value);
    const title = [say.holding(count, of), leaning && words[leaning.name]].filter(Boolean).join("\n");
    const click = (event) => {
      event.preventDefault();
      pick(target);
      node.querySelector("[aria-current]")?.removeAttribute("aria-current");
      event.currentTarget.setAttribute("aria-current", "true");
    };
    // Hundreds of stops would trap the Tab key, so the arrow keys move among the cells.
    const content = count ? element("button", { type: "button", tabindex: -1, title, click }, text) : text;
    return element("td", { class: leaning?.name ?? (count ? "" : "none") }, content);
  };
  const lines = rows.map((cells, index) => {
    const row = table.rows[index];
    const name = row
      ? selection.link(
          inRow(choice, table.rows_are, row),
          { title: row.label, ...CHINESE },
          row.label || say.unlabelled,
        )
      : words.all;
    const tds = cells.map((figure, column) => cell(figure, row, table.values[column - 1]));
    return element("tr", {}, element("th", { scope: "row" }, name), tds);
  });
  const headings = [words.kinds[table.rows_are], words.all, ...table.values];
  const header = headings.map((text) =>
    element("th", { scope: "col", title: text, ...CHINESE }, element("span", {}, text)),
  );
  const grid = element(
    "table",
    { keydown: moveFocus },
    element("thead", {}, element("tr", {}, header)),
    element("tbody", {}, lines.slice(0, -1)),
    element("tfoot", {}, lines.at(-1)),
  );
  grid.querySelector("button")?.setAttribute("tabindex", 0);
  const legend = Object.values(LEANINGS).map(({ name, fill }) => [words[name], fill]);
  const describe = () => ({
    title: `${words.kinds[table.rows_are]} × ${byName(table)}`,
    subtitle: [words.shown[shown], scope].filter(Boolean).join(" · "),
    note: notes,
    legend,
    rows: [headings, ...rows.map((cells, index) => [table.rows[index]?.label ?? words.all, ...cells])],
  });
  const key = Object.values(LEANINGS).map(({ name }) =>
    element("span", { class: `key ${name}` }, words[name]),
  );
  const node = element(
    "div",
    { class: "crosstab" },
    element("div", { class: "scroll" }, grid),
    element(
      "div",
      { class: "footing" },
      element("span", { class: "hint" }, key, words.clickCell),
      saveControl(source, describe),
    ),
    notes && element("p", { class: "hint" }, notes),
  );
  return node;
}

/** Each row's total and cells, and last the row of all. */
function figures({ rows, totals, leanings, counted }, shown) {
  const all = { counts: totals, total: counted };
  return [...rows, all].map((row, index) =>
    [row.total, ...row.counts].map((count, column) => {
      const of = shown === "rowShares" ? row.total : [counted, ...totals][column];
      // Where a share would be 100% by definition, the count says what the others are shares of.
      const isBase = shown === "rowShares" ? column === 0 : row === all;
      const leaning = LEANINGS[leanings[index]?.[column - 1]];
      const share = count && count / of;
      const figure =
        shown === "counts" || isBase
          ? { value: count, text: say.number(count) }
          : { value: share, text: count ? say.share(share) : "0", format: "share" };
      return { ...figure, count, of, leaning, fill: leaning?.fill };
    }),
  );
}

function moveFocus(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const cell = event.target.closest("td");
  if (!step || !cell) return;
  event.preventDefault();
  const { rows } = event.currentTarget;
  let [row, column, next] = [cell.parentElement.rowIndex, cell.cellIndex];
  do {
    [row, column] = [row + step[0], column + step[1]];
    next = rows[row]?.cells[column];
  } while (next && !next.querySelector("button"));
  next?.querySelector("button").focus();
}
