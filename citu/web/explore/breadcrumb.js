import { CHINESE, element } from "../dom.js";
import { say } from "../strings.js";

/** The way from the whole map down to the chosen region. */
export class Breadcrumb {
  node = element("nav", { class: "breadcrumb", "aria-label": say.breadcrumb });

  constructor(link) {
    this.link = link;
  }

  show(chosen) {
    const focused = this.node.contains(document.activeElement);
    const steps = (chosen?.lineage ?? []).map((region) =>
      this.link({ region: region.id }, { region }, { title: region.label, ...CHINESE }, region.phrases[0]),
    );
    steps.unshift(this.link({}, {}, {}, say.allRegions));
    steps.at(-1).ariaCurrent = "location";
    this.node.replaceChildren(...steps);
    if (focused) steps.at(-1).focus();
  }
}
