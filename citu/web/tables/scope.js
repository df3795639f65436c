import { columnLabel } from "../columns/column-strings.js";
import { CHINESE, element } from "../dom.js";
import { words as searching } from "../search/search-strings.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { words } from "./table-strings.js";

/** Say what a choice selects and, if it is given, how much that is. */
export async function scopeText({ topics }, { region, filter }, count) {
  const { query, sources, since, until, columns, themes, unthemed } = filter;
  return [
    (await topics.find(region))?.label,
    query && `“${query}”`,
    ...themes.map(searching.theme),
    unthemed && searching.unthemed,
    sources.join(", "),
    (since || until) && (since === until ? since : `${since ?? "…"} – ${until ?? "…"}`),
    ...Object.entries(columns).map(([name, values]) => `${columnLabel(name)} = ${values.join(", ")}`),
    count && say.counted(count),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The line that says what a view counts, with the ways back to more. */
export function scopeLine(text, { region, filter }, ...more) {
  return element(
    "p",
    { class: "scope hint" },
    element("span", { role: "status", ...CHINESE }, text),
    more,
    region !== null && selection.link({ filter }, {}, words.wholeMap),
    (filter.since || filter.until) &&
      selection.link({ region, filter: { ...filter, since: null, until: null } }, {}, words.allDates),
  );
}
