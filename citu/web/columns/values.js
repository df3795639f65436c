import { CHINESE, element } from "../dom.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { columnLabel, words } from "./column-strings.js";

// As in citu/atlas/columns.py.
const LONGEST_VALUE = 100;
// More would push the text out of sight.
const OPEN_COLUMNS = 6;

/** A document's columns. A value leads to all documents that have it. */
export function documentColumns(columns = {}) {
  const link = (name, value) =>
    value.length > LONGEST_VALUE
      ? element("span", {}, value)
      : selection.link({ filter: { query: "", columns: { [name]: [value] } } }, {}, value);
  const rows = Object.entries(columns)
    .toSorted(([, one], [, other]) => (other.length > 1) - (one.length > 1))
    .map(([name, values]) =>
      row(
        name,
        values.map((value) => link(name, value)),
      ),
    );
  const list = (some) => element("dl", { class: "values", "aria-label": words.columns }, some);
  const rest = rows.slice(OPEN_COLUMNS);
  return [
    rows.length > 0 && list(rows.slice(0, OPEN_COLUMNS)),
    rest.length > 0 && element("details", { class: "copies" }, element("summary", {}, say.more), list(rest)),
  ];
}

/** A region's commonest authors, keywords and other values. Each leads to its documents in the region. */
export function leadingValues(source, region, fail) {
  const list = element("dl", { class: "values leading" });
  const link = (column, [value, count]) =>
    selection.link(
      {
        region: region.id,
        filter: column === null ? { sources: [value] } : { columns: { [column]: [value] } },
      },
      { title: value },
      value,
      element("small", {}, say.number(count)),
    );
  const line = ({ column, values }) =>
    row(
      column,
      values.map((pair) => link(column, pair)),
    );
  source.leading?.(region.id).then((found) => list.append(...found.map(line)), fail);
  return list;
}

function row(name, values) {
  const label = columnLabel(name);
  return element("div", {}, element("dt", { title: label }, label), element("dd", CHINESE, values));
}
