import { element } from "../dom.js";
import { say } from "../strings.js";

/** A region's label as running text, its first phrase in bold. */
export function regionName({ phrases: [lead, ...others] }, shown = (phrase) => phrase) {
  return [element("b", {}, shown(lead)), ...others.flatMap((phrase) => [" · ", shown(phrase)])];
}

export function badges(region) {
  return ["new", "mixed"]
    .filter((kind) => region[kind])
    .map((kind) => element("span", { class: `badge ${kind}` }, say.badge[kind]));
}
