import { element } from "./dom.js";

/** What stands before a column's name in an address. */
export const COLUMN = "col.";
const PLACE = ["region", "drawing", "doc"];
// An address need not name it.
const FIRST_DRAWING = 1;
const isFilter = (name) =>
  ["q", "source", "since", "until", "theme", "unthemed"].includes(name) || name.startsWith(COLUMN);

/**
 * The chosen region and document, the query and the filters. The address bar is their only store, so Back
 * and bookmarks work. "change" tells of any change, and "filter" of one to the query or the filters.
 */
class Selection extends EventTarget {
  /** That of the map on screen. A region's id means another region in each, so an address holds both. */
  drawing = FIRST_DRAWING;
  #told = this.parameters();
  #read = null;

  constructor() {
    super();
    window.addEventListener("popstate", () => this.#tell());
  }

  get current() {
    const query = new URLSearchParams(location.search);
    const region = Number.parseInt(query.get("region"), 10);
    const isOfThisMap = Number(query.get("drawing") ?? FIRST_DRAWING) === this.drawing;
    return { region: isOfThisMap && !Number.isNaN(region) ? region : null, doc: query.get("doc") };
  }

  /** Take a region of another drawing out of the address. Gives whether there was one. */
  dropOutdated() {
    const isOutdated = new URLSearchParams(location.search).has("region") && this.current.region === null;
    if (isOutdated) history.replaceState(null, "", this.#address(this.current));
    return isOutdated;
  }

  /** The fields of Python's `Selection`, but for the region. `columns` maps a name to a list of values. */
  get filter() {
    return this.filterOf(location.search);
  }

  filterOf(parameters) {
    const given = new URLSearchParams(parameters);
    const names = [...given.keys()].filter((name) => name.startsWith(COLUMN));
    return {
      query: given.get("q") ?? "",
      sources: given.getAll("source"),
      since: given.get("since"),
      until: given.get("until"),
      columns: Object.fromEntries(names.map((name) => [name.slice(COLUMN.length), given.getAll(name)])),
      themes: given.getAll("theme"),
      unthemed: given.has("unthemed"),
    };
  }

  /** The query and filters, and a region if one is given, for `Selection.from_url`. Empty if there are none. */
  parameters(region = null, address = location.search) {
    const given = new URLSearchParams([...new URLSearchParams(address)].filter(([name]) => isFilter(name)));
    if (region !== null) given.set("region", region);
    return String(given);
  }

  /** The same for a choice that has not been made. */
  parametersOf(choice) {
    return this.parameters(choice.region ?? null, this.#address(choice));
  }

  /** Go to `{region, doc}`. The filter stays, but for the fields that `filter` replaces. */
  choose(choice) {
    const address = this.#address(choice);
    if (address === this.#address(this.current)) return;
    history.pushState(null, "", address);
    this.#tell();
  }

  /** Replace some of the filter's fields, and stay in the region. */
  refine(filter) {
    this.choose({ region: this.current.region, filter });
  }

  /** A real link, which can also be opened in a new tab. */
  link(choice, attributes, ...children) {
    const click = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.choose(choice);
    };
    // The filter may have changed since the link was made.
    const renew = () => link.setAttribute("href", this.#address(choice));
    const link = element("a", { ...attributes, click, focus: renew, pointerdown: renew }, ...children);
    renew();
    return link;
  }

  #address({ region = null, doc = null, filter = {} }) {
    // A list makes hundreds of links at once.
    if (this.#read?.search !== location.search) {
      const others = [...new URLSearchParams(location.search)].filter(
        ([name]) => !isFilter(name) && !PLACE.includes(name),
      );
      this.#read = { search: location.search, filter: this.filter, others };
    }
    const { query, sources, since, until, columns, themes, unthemed } = { ...this.#read.filter, ...filter };
    const drawing = region === null || this.drawing === FIRST_DRAWING ? null : this.drawing;
    const pairs = [
      ...Object.entries({ q: query, since, until, unthemed: unthemed ? 1 : null, region, drawing, doc }),
      ...themes.map((theme) => ["theme", theme]),
      ...sources.map((source) => ["source", source]),
      ...Object.entries(columns).flatMap(([name, values]) => values.map((value) => [COLUMN + name, value])),
      ...this.#read.others,
    ].filter(([, value]) => value !== null && value !== "");
    return pairs.length ? `?${new URLSearchParams(pairs)}` : location.pathname;
  }

  #tell() {
    const before = this.#told;
    this.#told = this.parameters();
    if (this.#told !== before) this.dispatchEvent(new Event("filter"));
    this.dispatchEvent(new Event("change"));
  }
}

export const selection = new Selection();

/** The choice of the whole map, with no query and no filter. */
export const EVERYTHING = { region: null, filter: selection.filterOf("") };
