import { element } from "../dom.js";
import { MapView } from "../map/map-view.js";
import { Search } from "../search/search.js";
import { selection } from "../selection.js";
import { Breadcrumb } from "./breadcrumb.js";
import { Reader } from "./reader.js";
import { RegionPanel } from "./region-panel.js";
import { TopicTree } from "./topic-tree.js";
import { Topics } from "./topics.js";

/** The map, the topic tree, the region's documents and the reader, all following the selection. */
export class Explorer {
  build = null;
  #region = null;
  #turn = 0;

  constructor(source, fail) {
    Object.assign(this, { source, fail });
    this.selection = selection;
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
    this.reader = new Reader(source, selection, () => this.#stepBack(), fail);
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
      element("aside", { class: "side" }, this.tree.node, this.panel.node, this.reader.node),
    );
    this.tree.node.before(this.search.node);
    this.panel.node.after(this.search.list.node);
    selection.addEventListener("change", () => this.#follow().catch(fail));
    window.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !this.node.hidden) this.#stepBack();
    });
  }

  load(map) {
    this.build = map.build;
    this.topics = new Topics(this.source, map);
    this.map.load(this.topics);
    this.tree.load(this.topics);
    this.reader.show(null);
    this.#follow().catch(this.fail);
  }

  async #follow() {
    if (this.build === null) return;
    const turn = ++this.#turn;
    const { topics } = this;
    const { region: id, doc } = this.selection.current;
    const [named, dot] = await Promise.all([topics.find(id), doc === null ? null : topics.dot(doc)]);
    // A document's own region wins over the address's, which may date from an earlier build.
    // Among the hits of the whole map, reading one keeps the list.
    const listed = id === null && selection.parameters();
    const region =
      dot && !listed && !dot.lineage.includes(id) ? await topics.find(dot.lineage.at(-1)) : named;
    if (turn !== this.#turn) return;
    this.#region = region;
    this.search.show(this.build, region, doc);
    this.map.select(region, dot);
    this.breadcrumb.show(region);
    this.reader.show(doc, region);
    this.panel.show(region, doc);
    this.tree.show(region);
  }

  #stepBack() {
    const reading = this.selection.current.doc !== null;
    if (reading) (this.search.list.node.hidden ? this.panel : this.search.list).focusCurrent();
    this.selection.choose({ region: (reading ? this.#region : this.#region?.parent)?.id });
  }
}
