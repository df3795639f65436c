import { element } from "../dom.js";
import { say } from "../strings.js";

/** A region's label as running text, its first phrase in bold. */
export function regionName({ phrases: [lead, ...others] }, shown = (phrase) => phrase) {
  return [element("b", {}, shown(lead)), ...others.flatMap((phrase) => [" · ", shown(phrase)])];
}

export function badges(region) {
  // A remainder's label says in Chinese what it is, which a Chinese badge would only repeat.
  return [region.new && "new", region.remainder]
    .filter((kind) => kind && (kind === "new" || !region.phrases[0].startsWith(say.badge[kind])))
    .map((kind) => element("span", { class: `badge ${kind}` }, say.badge[kind]));
}
