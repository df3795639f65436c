import { element, options } from "../dom.js";
import { language } from "../language.js";
import { EVERYTHING } from "../selection.js";
import { words as tableWords } from "../tables/table-strings.js";
import { byName, tableView } from "../tables/table-view.js";
import { words } from "./export-strings.js";

/** The tables that an exported page carries. They were counted when it was written, so no search changes them. */
export function heldTablesTool({ source }) {
  const tables = source.heldTables;
  if (!tables?.length) return null;
  const choice = (name, pairs) =>
    element("select", { "aria-label": name, change: () => opened() }, options(pairs));
  const names = tables.map((table, index) => [
    index,
    `${tableWords.kinds[table.rows_are]} × ${byName(table)}`,
  ]);
  const [which, shown] = [
    choice(words.tables, names),
    choice(tableWords.figures, Object.entries(tableWords.shown)),
  ];
  const controls = element(
    "div",
    { class: "controls-row" },
    which,
    shown,
    element("span", { class: "hint" }, words.tablesHint),
  );
  const node = element("div", { class: "held-tables" });

  function opened() {
    const table = tables[which.value];
    const view = tableView(
      source,
      { ...table, notes: table.notes[language] },
      { shown: shown.value, choice: EVERYTHING },
    );
    if (node.lastChild) node.lastChild.replaceWith(view);
    else node.append(controls, view);
  }

  return { name: words.tables, node, wide: true, opened };
}
