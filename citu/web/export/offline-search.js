// The twin of citu/atlas/selected.py and citu/findings/search.py. A browser test holds them equal.

import { language } from "../language.js";
import { COLUMN } from "../selection.js";
import { readable } from "./clutter.js";
import { bridged, Marker } from "./marking.js";
import { Hint, parseQuery, squeezed } from "./query.js";

const PAGE = 30;
const LIT_DOTS = 10_000;
const LEAD = 16;
const SNIPPET = 90;
const STAND_IN_TITLE = 30;
const MOST_VALUES = 200;
const MOST_COLUMNS = 30;
const YEAR_FIRST = /^(\d{4})(?: ?[-/. 年] ?(\d\d?)(?: ?[-/. 月] ?(\d\d?))?)? ?(?:[年日号號]|月份?)?$/;
const PACKED = /^(\d{4})(\d\d)(\d\d)?$/;

export const opening = (text, length) => [...text.slice(0, 2 * length)].slice(0, length).join("");
export const titleOf = ({ title, text, clutter }) =>
  title || opening(readable(text, clutter), STAND_IN_TITLE);
/** A passage goes by its first words, after the title. */
export function headingOf(row) {
  if (!row.stretch) return titleOf(row);
  const parts = [row.title, squeezed(readable(row.text, row.clutter))].map((part) =>
    opening(part, STAND_IN_TITLE),
  );
  return parts.filter(Boolean).join(" › ");
}

/** A document and its reprints are one text. */
const textOf = ({ id, duplicateOf }) => duplicateOf ?? id;
const cellOf = ({ columns }, name) => (Object.hasOwn(columns, name) ? columns[name] : []);
/** As in 20240305, with 00 for what the date does not say. */
const dayOf = (date) => Number((date ?? "").replaceAll("-", "").padEnd(8, "0").slice(0, 8));
const firstDay = (day) => day + 100 * (day % 10000 === 0) + (day % 100 === 0);
const lastDay = (day) => day + 1200 * (day % 10000 === 0) + 31 * (day % 100 === 0);

/** The search of an exported page, which scans the texts that it holds. */
export class OfflineSearch {
  /** `lineage(id)` gives a region and those above it. */
  constructor({ documents, regions, hints, searched, unit }, lineage, fold) {
    Object.assign(this, { regions, hints, searched, unit, lineage, fold });
    this.rows = documents.map((entry) => ({ ...entry, day: dayOf(entry.date) }));
    this.listed = this.rows.toSorted((a, b) => (b.region === null) - (a.region === null) || b.day - a.day);
  }

  search(parameters, offset) {
    const given = new URLSearchParams(parameters);
    const query = this.#parse(given.get("q") ?? "");
    const [since, until] = ["since", "until"].map((end) => dayOf(this.date(given.get(end))));
    const inPeriod = ({ day }) =>
      (!since || firstDay(day) >= firstDay(since)) && (!until || (day && lastDay(day) <= lastDay(until)));
    const credits = (row) => this.searched.flatMap((name) => cellOf(row, name));
    // A title belongs to its document's first passage.
    const folded = (row) =>
      (row.folded ??= [bridged(row.isLater ? "" : row.title), bridged(row.text), ...credits(row)].map(
        this.fold,
      ));
    const passing = new Set(this.rows.filter(filter(given)).filter((row) => query.matches(folded(row))));
    // A text counts by its original or else by its first reprint that passes, and only then do the dates apply.
    const counting = new Map();
    for (const row of passing)
      if (!row.duplicateOf || !counting.has(textOf(row))) counting.set(textOf(row), row);
    const isCounted = (row) => counting.get(textOf(row)) === row;
    const count = (rows) => {
      const texts = rows.filter(isCounted);
      const unmapped = texts.filter(({ region }) => region === null).length;
      const { unit } = this;
      const of_documents = unit === "document" ? 0 : new Set(texts.map(({ of }) => of)).size;
      return { documents: texts.length, reprints: rows.length - texts.length, unmapped, unit, of_documents };
    };
    const found = this.listed.filter((row) => passing.has(row) && inPeriod(row));
    const chosen = given.has("region") ? Number(given.get("region")) : null;
    const here =
      chosen === null ? found : found.filter(({ region }) => this.lineage(region).includes(chosen));
    const counts = Object.fromEntries(this.regions.map(({ id }) => [id, 0]));
    for (const { region } of found.filter(isCounted)) for (const id of this.lineage(region)) counts[id]++;
    const step = Math.ceil(found.length / LIT_DOTS);
    const lit = found.filter(({ region }, index) => region !== null && index % step === 0);
    const marker = this.#marker(query);
    return {
      hits: here.slice(offset, offset + PAGE).map((row) => hit(row, marker, credits(row))),
      total: count(found),
      here: count(here),
      counts,
      dots: { x: lit.map(({ x }) => x), y: lit.map(({ y }) => y) },
      phrase: null,
    };
  }

  spellings({ title, text }, query) {
    const spans = this.#marker(this.#parse(query)).spans(`${title}\n${text}`);
    return [...new Set(spans.filter(({ phrase }) => phrase !== null).map((span) => span.text))];
  }

  facets() {
    const dated = this.rows.filter(({ day }) => day).sort((a, b) => a.day - b.day);
    const names = [...new Set(this.rows.flatMap(({ columns }) => Object.keys(columns)))].slice(
      0,
      MOST_COLUMNS,
    );
    return {
      first_date: dated[0]?.date.slice(0, 10) ?? null,
      last_date: dated.at(-1)?.date.slice(0, 10) ?? null,
      sources: facet(this.rows, ({ source }) => [source]),
      columns: Object.fromEntries(names.map((name) => [name, facet(this.rows, (row) => cellOf(row, name))])),
    };
  }

  /** A typed date in ISO 8601. Of all that citu/model/dates.py reads, this takes digits with the year first. */
  date(typed) {
    if (!typed) return null;
    const plain = typed.normalize("NFKC").trim();
    const [, ...parts] = YEAR_FIRST.exec(plain) ?? PACKED.exec(plain) ?? [];
    const period = parts
      .filter(Boolean)
      .map((part) => part.padStart(2, "0"))
      .join("-");
    if (new Date(period).toJSON()?.startsWith(period)) return period;
    throw new Error(this.hints.not_a_date[language].replace("{text}", () => typed));
  }

  #parse(query) {
    try {
      return parseQuery(this.fold(query));
    } catch (error) {
      throw error instanceof Hint ? new Error(this.hints[error.message][language]) : error;
    }
  }

  #marker(query) {
    const named = query.wanted().map((term) => [term, term.key]);
    return new Marker(this.fold, named);
  }
}

function hit(row, marker, credits) {
  const { id, date, source, region, duplicateOf, clutter } = row;
  let text = readable(row.text, clutter);
  let [first] = marker.found(text);
  const [hidden] = first ? [] : marker.found(row.text);
  if (hidden) {
    const others = clutter.filter(([start, end]) => end <= hidden.start || hidden.end <= start);
    text = readable(row.text, others);
    [first] = marker.found(text);
  }
  const characters = [...text];
  const start = Math.max(0, (first?.start ?? 0) - LEAD);
  const end = Math.max(start + SNIPPET, first?.end ?? 0);
  const more = (isCut) => (isCut ? [{ text: "…", phrase: null }] : []);
  const credited = [...new Set(credits)].filter((value) => !marker.found(value).next().done);
  const snippet = [
    ...credited.flatMap((value) => marker.spans(`[${value}] `)),
    ...more(start > 0),
    ...marker.spans(squeezed(characters.slice(start, end).join(""))),
    ...more(end < characters.length || [...row.text].length < row.characters),
  ];
  return { id, date, source, region, duplicateOf, heading: marker.spans(titleOf(row)), snippet };
}

function filter(given) {
  const sources = given.getAll("source");
  const names = [...given.keys()].filter((name) => name.startsWith(COLUMN));
  const spellings = (row, name) => [...cellOf(row, name), row.joined[name]];
  const is = (value, wanted) => {
    const [low, high] = wanted.split("~").map(amount);
    return value === wanted || (low <= amount(value) && amount(value) <= high);
  };
  const has = (row, name) =>
    given
      .getAll(name)
      .some((wanted) => spellings(row, name.slice(COLUMN.length)).some((value) => is(value, wanted)));
  const isThemed = ({ themes }) =>
    given.getAll("theme").every((name) => themes.includes(name)) && !(given.has("unthemed") && themes.length);
  return (row) =>
    (!sources.length || sources.includes(row.source)) &&
    isThemed(row) &&
    names.every((name) => has(row, name));
}

/** The number that a value spells, or else NaN. A filter may ask for a range of them, as in 10~19. */
const amount = (value) => (/\d/.test(value) ? Number(value.replace(/[,%]/g, "")) : Number.NaN);

/** Each value with the number of texts that choosing it would find. */
function facet(rows, valuesOf) {
  const texts = new Map();
  for (const row of rows) {
    for (const value of valuesOf(row)) texts.set(value, (texts.get(value) ?? new Set()).add(textOf(row)));
  }
  const commonest = [...texts].map(([value, { size }]) => [value, size]).sort((a, b) => b[1] - a[1]);
  return { values: commonest.slice(0, MOST_VALUES), is_whole: texts.size <= MOST_VALUES };
}
