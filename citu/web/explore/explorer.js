import { element } from "../dom.js";
import { Latest } from "../latest.js";
import { MapView } from "../map/map-view.js";
import { Search } from "../search/search.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { unit } from "../unit.js";
import { Breadcrumb } from "./breadcrumb.js";
import { FocusGuide } from "./focus-guide.js";
import { Reader } from "./reader.js";
import { RegionPanel } from "./region-panel.js";
import { TopicTree } from "./topic-tree.js";
import { Topics } from "./topics.js";

/** The map, the topic tree, the region's documents and the reader, all following the selection. */
export class Explorer {
  build = null;
  #stored = 0;
  #themes = "";
  #region = null;
  #heldAt = null;
  #focus = new FocusGuide(this);
  #following = new Latest();

  constructor({ source, order, fail, tell }) {
    Object.assign(this, { source, fail, tell });
    this.map = new MapView((choice) => selection.choose(choice), fail);
    // A link that also shows on the map what it leads to.
    const link = (choice, target, attributes, ...children) => {
      const clear = () => this.map.point({});
      const pointing = { pointerenter: () => this.map.point(target), pointerleave: clear, pointerup: clear };
      return selection.link(choice, { ...attributes, ...pointing }, ...children);
    };
    this.breadcrumb = new Breadcrumb(link);
    this.tree = new TopicTree(link, fail);
    this.panel = new RegionPanel(source, link, fail);
    this.reader = new Reader({ source, order, fail }, () => this.#stepBack());
    const light = (found) => {
      this.map.light(found);
      this.tree.count(found?.counts);
    };
    this.search = new Search(source, link, light, fail);
    const strip = element("div", { class: "strip" }, this.breadcrumb.node, this.map.controls);
    this.node = element(
      "main",
      { class: "explorer", hidden: "" },
      element("div", { class: "plate" }, strip, this.map.node),
      // The hits are shown last, but Tab reaches them from the search box before all the regions.
      element(
        "aside",
        { class: "side" },
        this.search.node,
        this.search.list.node,
        this.tree.node,
        this.panel.node,
      ),
      this.reader.node,
    );
    selection.addEventListener("change", () => {
      this.#focus.leave();
      this.#follow().catch(fail);
    });
    window.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !this.node.hidden) this.#stepBack();
    });
  }

  /** Changes whenever a count may. Searches and timelines also find what is stored but not on the map yet. */
  get edition() {
    return `${this.build} ${this.#stored} ${this.#themes}`;
  }

  /** Take note of the number of stored documents. */
  recount(stored) {
    if (stored === this.#stored) return;
    this.#stored = stored;
    this.#follow().catch(this.fail);
  }

  /** Take note of the user's themes, by which searches and tables count. */
  retheme(themes = []) {
    const now = JSON.stringify(themes);
    if (now === this.#themes) return;
    this.#themes = now;
    this.#follow().catch(this.fail);
  }

  load(map) {
    const isSameDrawing = this.build !== null && map.drawing === selection.drawing;
    this.#heldAt = isSameDrawing ? location.search : null;
    this.build = map.build;
    selection.drawing = map.drawing;
    unit.kind = map.unit;
    this.topics = new Topics(this.source, map);
    this.map.load(this.topics, isSameDrawing);
    this.tree.load(this.topics);
    this.reader.outdate();
    this.#follow().catch(this.fail);
  }

  /** Go to the place that a correction has made, and leave the map's view as it is. */
  settleAt(choice) {
    selection.choose(choice);
    this.#heldAt = location.search;
  }

  async #follow() {
    if (this.build === null) return;
    const following = this.#following.begin();
    const { topics } = this;
    const { region: id, doc } = selection.current;
    if (selection.dropOutdated() && doc === null) this.fail(new Error(say.regionGone));
    const [named, dot] = await Promise.all([topics.find(id), doc === null ? null : topics.dot(doc)]);
    // A document's own region wins over the address's, which may date from an earlier build.
    // Among the hits of the whole map, reading one keeps the list.
    const listed = id === null && selection.parameters();
    const region =
      dot && !listed && !dot.lineage.includes(id) ? await topics.find(dot.lineage.at(-1)) : named;
    if (following.aborted) return;
    this.#region = region;
    this.search.show(this.edition, region, doc);
    if (this.#heldAt !== location.search) this.#heldAt = null;
    this.map.select(region, dot, this.#heldAt !== null);
    this.breadcrumb.show(region);
    this.reader.show(doc, region);
    this.panel.show(region, doc);
    this.tree.show(region);
    this.#focus.arrive(region, doc);
    this.tell({ selection: selection.parameters(region?.id), build: this.build });
  }

  #stepBack() {
    const reading = selection.current.doc !== null;
    selection.choose({ region: (reading ? this.#region : this.#region?.parent)?.id });
  }
}
