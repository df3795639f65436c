import { squeezed } from "./query.js";

// As in citu/ui/searches.py and citu/search/.
const PAGE = 30;
const LIT_DOTS = 10_000;
const LEAD = 16;
const SNIPPET = 90;
const STAND_IN_TITLE = 30;
const MOST_VALUES = 200;
const COLUMN = "col.";

export const opening = (text, length) => [...text.slice(0, 2 * length)].slice(0, length).join("");
export const titleOf = ({ title, text }) => title || opening(text.trimStart(), STAND_IN_TITLE);

/** The search of an exported page, which scans the texts that it holds. */
export class OfflineSearch {
  #keys;

  /** `lineage(id)` gives a region and those above it. */
  constructor(documents, regions, lineage, matcher) {
    Object.assign(this, { regions, lineage, matcher });
    const newestFirst = (a, b) =>
      Number((a.date ?? "") < (b.date ?? "")) - Number((a.date ?? "") > (b.date ?? ""));
    this.documents = documents.toReversed().sort(newestFirst);
  }

  prepare() {
    const { matcher } = this;
    this.#keys ??= this.documents.map(({ title, text }) => `${matcher.key(title)}\n${matcher.key(text)}`);
  }

  search(parameters, offset) {
    const given = new URLSearchParams(parameters);
    const { wanted, unwanted, pattern } = this.matcher.parse(given.get("q") ?? "");
    const passes = filter(given);
    this.prepare();
    const found = this.documents.filter((entry, index) => {
      const has = (term) => this.#keys[index].includes(term);
      return passes(entry) && wanted.every((group) => group.some(has)) && !unwanted.some(has);
    });
    const chosen = given.has("region") ? Number(given.get("region")) : null;
    const here =
      chosen === null ? found : found.filter(({ region }) => this.lineage(region).includes(chosen));
    const counts = Object.fromEntries(this.regions.map(({ id }) => [id, 0]));
    for (const { region } of found) for (const id of this.lineage(region)) counts[id]++;
    const step = Math.ceil(found.length / LIT_DOTS);
    const lit = found.filter(({ region }, index) => region !== null && index % step === 0);
    return {
      hits: here.slice(offset, offset + PAGE).map((entry) => this.#hit(entry, pattern)),
      total: found.length,
      here: here.length,
      unmapped: here.filter(({ region }) => region === null).length,
      counts,
      dots: { x: lit.map(({ x }) => x), y: lit.map(({ y }) => y) },
      phrase: null,
    };
  }

  spellings({ title, text }, query) {
    const { pattern } = this.matcher.parse(query);
    const passages = [title, text].flatMap((part) => this.matcher.passages(part, pattern));
    return [...new Set(passages.filter(({ phrase }) => phrase !== null).map((passage) => passage.text))];
  }

  facets() {
    const dates = this.documents.map(({ date }) => date?.slice(0, 10)).filter(Boolean);
    const cells = this.documents.flatMap(({ columns }) => Object.entries(columns));
    const names = [...new Set(cells.map(([name]) => name))];
    const valuesOf = (column) => cells.filter(([name]) => name === column).map(([, value]) => value);
    return {
      first_date: dates.at(-1) ?? null,
      last_date: dates[0] ?? null,
      sources: facet(this.documents.map(({ source }) => source)),
      columns: Object.fromEntries(names.map((name) => [name, facet(valuesOf(name))])),
    };
  }

  #hit(entry, pattern) {
    const { id, date, source, region, duplicateOf, text } = entry;
    const characters = [...text];
    const [first] = this.matcher.spans(text, pattern);
    const start = Math.max(0, (first?.start ?? 0) - LEAD);
    const end = Math.max(start + SNIPPET, first?.end ?? 0);
    const more = (isCut) => (isCut ? [{ text: "…", phrase: null }] : []);
    const snippet = [
      ...more(start > 0),
      ...this.matcher.passages(squeezed(characters.slice(start, end).join("")), pattern),
      ...more(end < entry.characters),
    ];
    const heading = this.matcher.passages(titleOf(entry), pattern);
    return { id, date, source, region, duplicateOf, heading, snippet };
  }
}

function filter(given) {
  const [sources, since, until] = [given.getAll("source"), given.get("since"), given.get("until")];
  const names = [...given.keys()].filter((name) => name.startsWith(COLUMN));
  return ({ source, date, columns }) => {
    const day = date && `${date}-01-01`.slice(0, 10);
    return (
      (!sources.length || sources.includes(source)) &&
      (!since || (day && day >= since)) &&
      (!until || (day && day.slice(0, until.length) <= until)) &&
      names.every((name) => given.getAll(name).includes(columns[name.slice(COLUMN.length)]))
    );
  };
}

function facet(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_VALUES);
  return { values: commonest, is_whole: counts.size <= MOST_VALUES };
}
