import { leadingValues } from "../columns/values.js";
import { correctButton } from "../correct/correct-button.js";
import { button, CHINESE, element } from "../dom.js";
import { phraseLink, untabbed } from "../search/phrase-link.js";
import { say } from "../strings.js";
import { placeIn, returnTo, stepThroughRows } from "./list-place.js";
import { badges, regionName } from "./region-name.js";
import { regionProfile } from "./region-profile.js";
import { regionSummary } from "./region-summary.js";

/** Beside the map: the chosen region and its documents. */
export class RegionPanel {
  node = element("section", { class: "panel", hidden: "", keydown: stepThroughRows });
  #shown;
  #filled;
  #doc = null;

  constructor(source, link, fail) {
    Object.assign(this, { source, link, fail });
  }

  /** A region that comes again, from a corrected map, keeps the place in its list. */
  show(region, doc) {
    const isAnother = doc !== this.#doc;
    this.#doc = doc;
    if (region !== this.#shown) {
      const place = region && region.id === this.#shown?.id ? placeIn(this.node) : null;
      this.#shown = region;
      const focused = this.node.contains(document.activeElement);
      const explained = Boolean(this.node.querySelector(".profile details[open]"));
      this.node.hidden = !region;
      this.node.replaceChildren(...(region ? this.#documents(region, place) : []));
      this.node.querySelector(".profile details")?.toggleAttribute("open", explained);
      // The link that led here is gone, and keyboard users would be sent back to the top of the page.
      if (focused) this.node.querySelector("h2")?.focus();
    }
    if (isAnother) this.#markCurrent();
  }

  /** The link to the region's first document, once it is listed. */
  async first() {
    await this.#filled;
    return this.node.querySelector(".entry");
  }

  #markCurrent() {
    for (const link of this.node.querySelectorAll(".entry")) link.ariaCurrent = link.dataset.id === this.#doc;
    // A row that was chosen here stays under the pointer, even if a part of it is out of sight.
    const current = this.node.querySelector("[aria-current=true]");
    if (!current?.matches(":hover")) current?.scrollIntoView({ block: "nearest" });
  }

  #documents(region, place) {
    const list = element("ol", { "aria-label": say.listed(region.size) });
    const gist = element("section", { class: "gist" });
    // It stands above the list, which would jump if it came first.
    const summed = this.source
      .summary(region.id)
      .then((summary) => summary && gist.append(...regionSummary(region, summary, this.link)), this.fail);
    const extend = async () => {
      more.disabled = true;
      try {
        const entries = await this.source.entries(region.id, list.children.length);
        await summed;
        list.append(...entries.map((entry) => this.#entry(region, entry)));
        more.hidden = !entries.length || list.children.length >= region.size;
      } catch (error) {
        this.fail(error);
      }
      more.disabled = false;
    };
    const more = button(say.more, extend, { class: "more", hidden: "" });
    this.#filled = extend().then(async () => {
      if (place) await returnTo(place, scroll, extend);
      this.#markCurrent();
    });
    const profile = regionProfile(region, this.link, this.source);
    profile.querySelector("dl").after(leadingValues(this.source, region, this.fail));
    // A name of the user's, or the lack of one, is no phrase.
    const searchable = (text) =>
      region.evidence.some(({ phrase }) => phrase === text) ? phraseLink(text) : text;
    const scroll = element("div", { class: `scroll ${region.hue}` }, profile, gist, list, more);
    return [
      element(
        "header",
        { class: `region ${region.hue}` },
        element("h2", { tabindex: -1, class: "phrases", ...CHINESE }, regionName(region, searchable)),
        element("p", { class: "hint" }, badges(region), say.listed(region.size), correctButton({ region })),
      ),
      scroll,
    ];
  }

  #entry(region, entry) {
    const facts = [entry.date, entry.duplicates && say.duplicates(entry.duplicates)].filter(Boolean);
    const link = this.link(
      { region: region.id, doc: entry.id },
      { doc: entry.id },
      { class: "entry", "data-id": entry.id, ...CHINESE },
      element("span", { class: "title" }, entry.title || say.untitled),
      element("span", { class: "opening" }, entry.opening.trim()),
      element(
        "span",
        { class: "facts" },
        facts.map((fact) => element("span", {}, fact)),
      ),
    );
    const phrases = entry.keyphrases.slice(0, 4).map((phrase) => untabbed(phraseLink(phrase)));
    const place = facts.length ? "entry-phrases" : "entry-phrases alone";
    return element("li", {}, link, element("span", { class: place }, phrases));
  }
}
