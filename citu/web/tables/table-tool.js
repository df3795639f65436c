import { button, element } from "../dom.js";
import { selection } from "../selection.js";
import { LiveView } from "../trends/live-view.js";
import { chooser, offer, phraseBox, remembering } from "./controls.js";
import { Standpoint } from "./narrowing.js";
import { scopeLine, scopeText } from "./scope.js";
import { words } from "./table-strings.js";
import { byName, tableView } from "./table-view.js";

const COLUMN = "columns.";

/** Regions, themes or phrases by any column, the sources or periods, following the selection. */
export function tableTool(context) {
  const { source, explorer, tools } = context;
  if (!source.table) return null;
  const refresh = () => view.refresh();
  const [rows, rowsLabel] = chooser(words.rows, Object.entries(words.kinds), refresh);
  // Until the user chooses, the server takes what suits the documents.
  let wanted = "";
  const [by, byLabel] = chooser(words.columns, [], () => {
    wanted = by.value;
    refresh();
  });
  const [shown, shownLabel] = chooser(words.figures, Object.entries(words.shown), refresh);
  const [typed, phrases] = phraseBox(refresh);
  const standpoint = new Standpoint();
  const ask = remembering(explorer, source.table);

  async function draw() {
    const { parameters, choice } = standpoint;
    phrases.hidden = rows.value !== "phrases";
    const table = await ask(parameters, wanted, rows.value, phrases.hidden ? [] : typed());
    const scope = await scopeText(explorer, choice, table.count);
    offer(by, table.choices.map(named), table.chosen);
    if (!wanted) by.value = table.chosen;
    if (!table.rows.length && table.rows_are === "themes") return [themesInvitation(tools)];
    if (!table.rows.length && table.counted) return [element("p", {}, words.noPhrases)];
    const compare = () =>
      tools.find("compare").start(table.kind === "period" ? "periods" : table.chosen, choice);
    return [
      scopeLine(
        scope,
        choice,
        table.values.length > 1 && button(words.compareValues, compare, { class: "link" }),
      ),
      tableView(source, table, { shown: shown.value, choice, scope, pick: (cell) => standpoint.pick(cell) }),
    ];
  }

  const question = () => JSON.stringify([standpoint.parameters, wanted, rows.value, shown.value, typed()]);
  const view = new LiveView(context, question, draw);
  selection.addEventListener("change", refresh);
  // A row's name opens it, also where its total has been listed before.
  view.node.addEventListener("click", ({ target }) => {
    if (!target.closest("th a")) return;
    standpoint.release();
    refresh();
  });
  phrases.hidden = true;
  const controls = element("div", { class: "controls-row" }, rowsLabel, phrases, byLabel, shownLabel);
  const opened = () => {
    standpoint.release();
    view.hooks.opened();
  };
  return {
    name: words.table,
    node: element("div", {}, controls, view.node),
    wide: true,
    ...view.hooks,
    opened,
  };
}

/** One of the things that a table can be counted by, with its name. */
export function named(choice) {
  const isColumn = choice.startsWith(COLUMN);
  return [
    choice,
    byName({ kind: isColumn && "column", by: isColumn ? choice.slice(COLUMN.length) : choice }),
  ];
}

export const themesInvitation = (tools) =>
  element(
    "p",
    { class: "invitation" },
    words.noThemes,
    " ",
    button(words.toThemes, () => tools.open(tools.find("themes"))),
  );
