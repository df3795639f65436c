import { CHINESE, element } from "../dom.js";
import { showHits } from "../map/hit-painter.js";
import { say } from "../strings.js";
import { badges, regionName } from "./region-name.js";

/** All regions as a nested list, largest first. It unfolds to the chosen one. */
export class TopicTree {
  node = element("section", { class: "tree" });
  #rows = new Map();
  #chosen = null;
  #counts;

  constructor(link, fail) {
    Object.assign(this, { link, fail });
  }

  load(topics) {
    this.topics = topics;
    this.#rows.clear();
    this.#chosen = null;
    const { root } = topics;
    this.node.replaceChildren(
      element(
        "header",
        {},
        element("h2", {}, say.summary(root.size, root.children.length)),
        element("p", { class: "hint" }, topics.tooFew ? say.tooFew : say.regionsHint()),
      ),
      element("div", { class: "scroll" }, element("ol", { "aria-label": say.regions }, this.#items(root))),
    );
  }

  async show(chosen) {
    if (chosen === this.#chosen) return;
    const lineage = chosen?.lineage ?? [];
    for (const region of this.#chosen?.lineage ?? [])
      if (!lineage.includes(region)) this.#unfold(region, false);
    this.#chosen = chosen;
    for (const region of lineage) await this.#unfold(region, true);
    if (chosen !== this.#chosen) return;
    for (const [region, { link }] of this.#rows) link.ariaCurrent = region === chosen;
    const shown = chosen?.opens ? chosen.children.at(-1) : chosen;
    for (const region of [shown, chosen]) this.#rows.get(region)?.link.scrollIntoView({ block: "nearest" });
  }

  linkTo(id) {
    return this.#rows.get(this.topics.get(id))?.link;
  }

  /** Rank the regions by their hits or, given none, by size again. */
  count(counts) {
    const isAnother = counts !== this.#counts;
    this.#counts = counts;
    for (const [region, { link }] of this.#rows) {
      const weight = ({ id, size }) => (counts ? (counts[id] ?? 0) : size);
      showHits(link.querySelector(".size"), counts?.[region.id]);
      link.style.setProperty("--share", weight(region) / Math.max(1, ...region.parent.children.map(weight)));
      link.parentElement.style.order = counts ? -weight(region) : "";
    }
    if (isAnother && !this.#chosen) this.node.querySelector(".scroll").scrollTop = 0;
  }

  #items({ children }) {
    return children.map((region) => {
      const link = this.link(
        { region: region.id },
        { region },
        { class: "legend" },
        element("span", { class: "phrases", ...CHINESE }, regionName(region)),
        ...badges(region),
        element("span", { class: "size" }, say.number(region.size)),
      );
      link.style.setProperty("--share", region.size / children[0].size);
      const list = element("ol", { hidden: "" });
      const fold = element("button", {
        type: "button",
        class: "fold",
        "aria-label": say.partsOf(region.label),
        "aria-expanded": false,
        click: () => this.#unfold(region, list.hidden),
      });
      this.#rows.set(region, { link, list, fold });
      return element("li", { class: region.hue }, region.opens && fold, link, region.opens && list);
    });
  }

  async #unfold(region, unfolded) {
    const row = this.#rows.get(region);
    if (!row || !region.opens) return;
    row.list.hidden = !unfolded;
    row.fold.ariaExpanded = unfolded;
    if (!unfolded) return;
    const fetched = this.topics.open(region).catch(this.fail);
    if (!region.children.length) await fetched;
    if (!row.list.children.length) row.list.append(...this.#items(region));
    if (this.#counts) this.count(this.#counts);
  }
}
