import { Territory } from "../map/territory.js";

// In a region that fills the frame. Fetching more would be most of a click's time on a large map.
const ENOUGH_DOTS = 1000;

/**
 * The tree of regions, as far as it has been fetched. `root` stands for the whole map.
 * Opening a region fetches two levels below it, so the page holds little of a large map.
 */
export class Topics {
  #regions = new Map();
  #branches = new Map();
  #dots = new Map();

  constructor(source, { build, width, height, size, whole = size, tooFew, ...branch }) {
    Object.assign(this, { source, build, width, height, tooFew });
    const bounds = { left: 0, top: 0, right: width, bottom: height };
    this.root = { id: null, parent: null, size, area: width * height, bounds, children: [], lineage: [] };
    this.root.whole = whole;
    this.#regions.set(null, this.root);
    this.#graft(this.root, branch);
  }

  get(id) {
    return this.#regions.get(id);
  }

  /** Fetch what lies below a region, once. Its `fetched` is true afterwards. */
  open(region) {
    if (region.fetched || !region.opens) return Promise.resolve();
    return once(this.#branches, region.id, async () => {
      const sampled = region.dots.length < Math.min(region.size, ENOUGH_DOTS);
      const [branch] = await Promise.all([this.source.branch(region.id, sampled), this.open(region.parent)]);
      // Another build's regions would not fit. The next poll brings its map.
      if (branch?.build === this.build) this.#graft(region, branch);
    });
  }

  /** The region with this id, however deep, or null. */
  async find(id) {
    if (id === null) return null;
    if (!this.get(id)) {
      for (const above of await this.source.lineage(id))
        if (this.get(above)) await this.open(this.get(above));
    }
    return this.get(id) ?? null;
  }

  /** A document's title, place and deepest region, or null if it is not on the map. */
  dot(id) {
    return once(this.#dots, id, () => this.source.dot(id));
  }

  #graft(stem, { regions, dots }) {
    for (const given of regions) {
      if (this.get(given.id)) continue;
      const parent = this.get(given.parent);
      const region = { ...given, parent, children: [], dots: [], bounds: boundsOf(given.outline) };
      region.lineage = [...parent.lineage, region];
      region.hue = `hue-${region.lineage[0].colour}`;
      // An exported page may hold only `size` of the `whole` that the region was drawn for.
      region.whole ??= region.size;
      region.area = (parent.area * region.whole) / parent.whole;
      parent.children.push(region);
      parent.children.sort((a, b) => b.size - a.size);
      this.#regions.set(region.id, region);
    }
    if (dots) {
      stem.dots = dots.id.map((id, index) => ({ id, x: dots.x[index], y: dots.y[index] }));
      stem.spacing = Math.sqrt(stem.area / Math.max(1, stem.dots.length));
    }
    stem.fetched = true;
    shareDots(stem);
  }
}

function shareDots({ children, bounds, dots, spacing }) {
  if (!children.length) return;
  const territory = new Territory(children, bounds);
  for (const child of children) Object.assign(child, { dots: [], spacing });
  for (const dot of dots) (territory.regionAt(dot.x, dot.y) ?? children[0]).dots.push(dot);
  children.forEach(shareDots);
}

function boundsOf(outline) {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of outline.flat()) {
    [bounds.left, bounds.right] = [Math.min(bounds.left, x), Math.max(bounds.right, x)];
    [bounds.top, bounds.bottom] = [Math.min(bounds.top, y), Math.max(bounds.bottom, y)];
  }
  return bounds;
}

/** Remembers a request's promise, unless it fails. */
function once(promises, key, request) {
  if (!promises.has(key)) {
    const forget = (error) => {
      promises.delete(key);
      throw error;
    };
    promises.set(key, request().catch(forget));
  }
  return promises.get(key);
}
