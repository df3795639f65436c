import { readable } from "./clutter.js";
import { words } from "./export-strings.js";
import { folding, Marker } from "./marking.js";
import { headingOf, OfflineSearch, opening, titleOf } from "./offline-search.js";
import { Term } from "./query.js";

const BUILD = "exported";
// As in citu/atlas/atlas.py and listing.py.
const PAGE = 50;
const OPENING = 120;

/** Stands in for server-source.js, with what citu/exports/snapshot.py packed. What it lacks, the app hides. */
export function offlineSource(snapshot) {
  const { name, drawing, width, height, regions, documents, aliases, holding } = snapshot;
  // Passages are cut from their documents' texts, where the page had room for those.
  const wholes = new Map(snapshot.wholes.map(([id, text]) => [id, [...text]]));
  const clutterOf = new Map(snapshot.wholes.map(([id, , clutter]) => [id, clutter]));
  for (const entry of documents)
    entry.text ??= wholes
      .get(entry.of)
      .slice(...entry.stretch)
      .join("");
  const fold = folding(...snapshot.folds);
  const regionOf = new Map(regions.map((region) => [region.id, region]));
  const documentOf = new Map(documents.map((entry) => [entry.id, { ...entry, copies: [] }]));
  for (const entry of documents) documentOf.get(entry.duplicateOf)?.copies.push(documentOf.get(entry.id));

  const lineage = (id) => (regionOf.has(id) ? [...lineage(regionOf.get(id).parent), id] : []);
  const children = (id) => regions.filter(({ parent }) => parent === id);
  const members = (region) => region.members.map((index) => documents[index]);
  const search = new OfflineSearch(snapshot, lineage, fold);

  function branch(stem) {
    const below = children(stem);
    return { build: BUILD, regions: [...below, ...below.flatMap(({ id }) => children(id))], dots: null };
  }

  function map() {
    const lands = children(null);
    const dots = lands.flatMap(members);
    const column = (field) => dots.map((dot) => dot[field]);
    return {
      ...branch(null),
      unit: snapshot.unit,
      drawing,
      width,
      height,
      size: dots.length,
      whole: lands.reduce((sum, { whole }) => sum + whole, 0),
      dots: { id: column("id"), x: column("x"), y: column("y") },
    };
  }

  function dot(id) {
    const entry = documentOf.get(id);
    if (!entry || entry.region === null) return null;
    const { x, y, region } = entry;
    return { id, title: headingOf(entry), x, y, region, lineage: lineage(region) };
  }

  function listed({ id }) {
    const entry = documentOf.get(id);
    const { date, source, text, keyphrases, copies } = entry;
    const title = titleOf(entry);
    return {
      id,
      title,
      date,
      source,
      opening: opening(readable(text, entry.clutter), OPENING),
      keyphrases,
      duplicates: copies.length,
    };
  }

  function reading(id) {
    const entry = documentOf.get(id);
    if (!entry) return null;
    const { keyphrases, characters } = entry;
    const merged = aliases.filter(([, phrase]) => keyphrases.includes(phrase)).map(([key]) => key);
    const named = [...merged, ...keyphrases].map((phrase) => [new Term(fold(phrase)), phrase]);
    const marker = new Marker(fold, named);
    const whole = wholes.get(entry.of)?.join("");
    const [title, text] = [entry.title, whole ?? entry.text].map((part) => marker.spans(part));
    if (characters > holding.longest)
      text.push({ text: `…\n${words.cutText(holding.longest, characters)}`, phrase: null });
    const stretch = whole === undefined ? null : entry.stretch;
    const clutter = clutterOf.get(entry.of) ?? entry.clutter;
    const [passage, duplicates] = [entry.stretch ? id : null, entry.copies.map(listed)];
    return { ...entry, title, text, stretch, passage, clutter, excluded: false, duplicates };
  }

  return {
    state: async () => ({ name, build: BUILD, job: null, documents: 0 }),
    map: async () => map(),
    branch: async (stem) => branch(stem),
    lineage: async (id) => lineage(id),
    dot: async (id) => dot(id),
    entries: async (id, offset) =>
      members(regionOf.get(id))
        .slice(offset, offset + PAGE)
        .map(listed),
    heldTables: snapshot.tables,
    summary: async (id) => snapshot.summaries[id],
    leading: async (id) => snapshot.leading[id],
    reading: async (id) => reading(id),
    search: async (parameters, offset) => search.search(parameters, offset),
    facets: async () => search.facets(),
    date: async (typed) => search.date(typed),
    spellings: async (id, query) => search.spellings(documentOf.get(id), query),
  };
}
