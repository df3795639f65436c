// Turn a row and a value of a table into the choice that lists their documents.
import { selection } from "../selection.js";

const DAY_MS = 86_400_000;

/** The selection as it is now: `{region, filter}`. */
export const currentChoice = () => ({ region: selection.current.region, filter: selection.filter });

/** Narrow a choice to a region, a theme or a phrase. */
export function inRow({ region, filter }, rowsAre, row) {
  if (rowsAre === "regions") return { region: row.region, filter };
  if (rowsAre === "themes")
    return { region, filter: { ...filter, themes: [...new Set([...filter.themes, row.label])] } };
  // OR binds first, so the two need no brackets. The new part leads, as the other may end in an operator.
  return { region, filter: { ...filter, query: `${row.query} ${filter.query}`.trim() } };
}

/** Narrow a choice to a period, a source or a column's value. */
export function inValue({ region, filter }, { kind, by }, value) {
  if (kind === "source") return { region, filter: { ...filter, sources: [value] } };
  if (kind === "period") return inPeriods({ region, filter }, ...value.split("~"));
  // Among one author's papers, a co-author's are those that have both.
  let name = by;
  while (Object.hasOwn(filter.columns, name) && !filter.columns[name].includes(value)) name = `&${name}`;
  return { region, filter: { ...filter, columns: { ...filter.columns, [name]: [value] } } };
}

export function inPeriods({ region, filter }, first, last = first) {
  const [since, until] = [daysOf(first)[0], daysOf(last)[1]];
  return {
    region,
    filter: {
      ...filter,
      since: since >= (filter.since ?? "") ? since : filter.since,
      // As an end, 2024 comes after 2024-03, and the "~" sorts it so.
      until: `${until}~` <= `${filter.until ?? ""}~` ? until : filter.until,
    },
  };
}

/** A period's two ends as a filter takes them. A week, such as 2024-W10, runs from Monday to Sunday. */
function daysOf(period) {
  const [year, week] = period.split("-W");
  if (!week) return [period, period];
  const fourth = new Date(`${year}-01-04`);
  const monday = fourth.getTime() + (7 * (week - 1) - ((fourth.getUTCDay() + 6) % 7)) * DAY_MS;
  return [0, 6].map((days) => new Date(monday + days * DAY_MS).toISOString().slice(0, 10));
}

/**
 * The selection that a view shows. It follows the address, but not into the view's own cells: a table should stay
 * on screen while one cell's documents are read beside it.
 */
export class Standpoint {
  #choice = null;
  #parameters = null;
  #cells = new Set();

  get parameters() {
    const now = selection.parameters(selection.current.region);
    if (!this.#cells.has(now) && now !== this.#parameters) {
      [this.#choice, this.#parameters] = [currentChoice(), now];
      this.#cells.clear();
    }
    return this.#parameters;
  }

  get choice() {
    return this.parameters === null ? null : this.#choice;
  }

  /** List a cell's documents. */
  pick(choice) {
    this.#cells.add(selection.parametersOf(choice));
    selection.choose(choice);
  }

  /** Follow the address again, wherever it is. */
  release() {
    this.#cells.clear();
  }
}
