import { element } from "../dom.js";
import { say } from "../strings.js";

/** A region's label as running text, its first phrase in bold. */
export function regionName({ phrases: [lead, ...others] }, shown = (phrase) => phrase) {
  return [element("b", {}, shown(lead)), ...others.flatMap((phrase) => [" · ", shown(phrase)])];
}

export function badges(region) {
  // A remainder's label is in Chinese, so only the English page has a badge for it.
  return [region.new && "new", region.mixed ? "mixed" : `${region.remainder}Remainder`]
    .filter((kind) => say.badge[kind])
    .map((kind) => element("span", { class: `badge ${kind}` }, say.badge[kind]));
}
