import { element } from "./dom.js";
import { say } from "./strings.js";

/** A region's label as running text, its first phrase in bold. */
export function regionName({ phrases: [lead, ...others] }) {
  return [element("b", {}, lead), others.map((phrase) => ` · ${phrase}`).join("")];
}

export function badges(region) {
  return ["new", "mixed"]
    .filter((kind) => region[kind])
    .map((kind) => element("span", { class: `badge ${kind}` }, say.badge[kind]));
}
