import { element } from "./dom.js";
import { MapView } from "./map-view.js";
import { Reader } from "./reader.js";
import { RegionPanel } from "./region-panel.js";
import { Selection } from "./selection.js";
import { say } from "./strings.js";

/** The map, the region's documents and the reader, all following the selection. */
export class Explorer {
  build = null;
  #regions = new Map();

  constructor(source, fail) {
    this.selection = new Selection();
    this.map = new MapView((choice) => this.selection.choose(choice));
    this.panel = new RegionPanel(source, this.selection, this.map, fail);
    this.reader = new Reader(source, () => this.#stepBack(), fail);
    const side = element("aside", { class: "side" }, this.panel.node, this.reader.node);
    this.node = element("main", { class: "explorer", hidden: "" }, this.map.node, side);
    this.selection.addEventListener("change", () => this.#follow());
    window.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !this.node.hidden) this.#stepBack();
    });
  }

  load(atlas) {
    this.build = atlas.build;
    this.dots = atlas.dots;
    this.dotOf = new Map(atlas.dots.id.map((id, index) => [id, index]));
    const regions = atlas.regions
      .filter((region) => region.parent === null)
      .map((region) =>
        region.label ? region : { ...region, label: say.unlabelled, phrases: [say.unlabelled] },
      )
      .sort((a, b) => b.size - a.size);
    this.#regions = new Map(regions.map((region) => [region.id, region]));
    this.map.load({ ...atlas, regions });
    this.panel.load(regions);
    this.reader.show(null);
    this.#follow();
  }

  /** A document's own region wins over the address's, which may date from an earlier build. */
  #chosen() {
    const { region, doc } = this.selection.current;
    const dot = this.dotOf.get(doc) ?? null;
    return { doc, dot, region: this.#regions.get(dot === null ? region : this.dots.region[dot]) ?? null };
  }

  #follow() {
    if (this.build === null) return;
    const { region, doc, dot } = this.#chosen();
    this.map.select(region, dot);
    this.reader.show(doc, region);
    this.panel.show(region, doc);
  }

  #stepBack() {
    const { region, doc } = this.#chosen();
    if (doc !== null) this.panel.focusCurrent();
    this.selection.choose(doc === null ? {} : { region: region?.id });
  }
}
