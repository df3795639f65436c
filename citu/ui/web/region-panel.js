import { CHINESE, element } from "./dom.js";
import { say } from "./strings.js";

/** Beside the map: all regions, or the documents of one. */
export class RegionPanel {
  node = element("section", { class: "panel" });
  #shown;
  #doc = null;

  constructor(source, selection, map, fail) {
    Object.assign(this, { source, selection, map, fail });
  }

  load(regions) {
    this.regions = regions;
    this.#shown = undefined;
  }

  show(region, doc) {
    this.#doc = doc;
    if (region !== this.#shown) {
      this.#shown = region;
      const focused = this.node.contains(document.activeElement);
      this.node.replaceChildren(...(region ? this.#documents(region) : this.#overview()));
      // The link that led here is gone, and keyboard users would be sent back to the top of the page.
      if (focused) this.node.querySelector("h2").focus();
    }
    this.#markCurrent();
  }

  focusCurrent() {
    this.node.querySelector("[aria-current=true]")?.focus();
  }

  #markCurrent() {
    for (const link of this.node.querySelectorAll(".entry")) link.ariaCurrent = link.dataset.id === this.#doc;
    this.node.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  #overview() {
    const total = this.regions.reduce((sum, region) => sum + region.size, 0);
    const rows = this.regions.map((region) => {
      const link = this.selection.link(
        { region: region.id },
        { class: `legend hue-${region.colour}`, ...this.#pointing({ region }) },
        element("span", { class: "phrases", ...CHINESE }, phrases(region)),
        element("span", { class: "size" }, say.number(region.size)),
      );
      link.style.setProperty("--share", region.size / this.regions[0].size);
      return element("li", {}, link);
    });
    const heading = element("h2", { tabindex: -1 }, say.summary(total, this.regions.length));
    return [
      element("header", {}, heading, element("p", { class: "hint" }, say.regionsHint)),
      element("div", { class: "scroll" }, element("ol", { "aria-label": say.regions }, rows)),
    ];
  }

  #documents(region) {
    const list = element("ol", { "aria-label": say.listed(region.size) });
    const extend = async () => {
      more.disabled = true;
      try {
        const entries = await this.source.entries(region.id, list.children.length);
        list.append(...entries.map((entry) => this.#entry(region, entry)));
        more.hidden = !entries.length || list.children.length >= region.size;
        if (list.children.length === entries.length) this.#markCurrent();
      } catch (error) {
        this.fail(error);
      }
      more.disabled = false;
    };
    const more = element("button", { type: "button", class: "more", hidden: "", click: extend }, say.more);
    extend();
    return [
      element(
        "header",
        { class: `region hue-${region.colour}` },
        this.selection.link({}, { class: "up" }, say.allRegions),
        element("h2", { tabindex: -1, class: "phrases", ...CHINESE }, phrases(region)),
        element("p", { class: "hint" }, say.listed(region.size)),
      ),
      element("div", { class: `scroll hue-${region.colour}` }, list, more),
    ];
  }

  #entry(region, entry) {
    const facts = [entry.date, entry.keyphrases.slice(0, 4).join(" · ")].filter(Boolean);
    const link = this.selection.link(
      { region: region.id, doc: entry.id },
      { class: "entry", "data-id": entry.id, ...CHINESE, ...this.#pointing({ doc: entry.id }) },
      element("span", { class: "title" }, entry.title || say.untitled),
      element("span", { class: "opening" }, entry.opening.trim()),
      element(
        "span",
        { class: "facts" },
        facts.map((fact) => element("span", {}, fact)),
      ),
    );
    return element("li", {}, link);
  }

  /** Listeners that show on the map what the pointer rests on in a list. */
  #pointing(target) {
    const clear = () => this.map.point({});
    return { pointerenter: () => this.map.point(target), pointerleave: clear, pointerup: clear };
  }
}

function phrases({ phrases: [lead, ...others] }) {
  return [element("b", {}, lead), others.map((phrase) => ` · ${phrase}`).join("")];
}
