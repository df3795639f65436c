import { button, CHINESE, element } from "../dom.js";
import { MAP_PATH, mapParameters } from "../map-path.js";
import { selection } from "../selection.js";
import { words } from "./correct-strings.js";

const address = (path) => `${location.pathname}?${mapParameters(path)}`;
const submapAddress = (name) => address([...MAP_PATH, name]);

/** Start a map of the selection with these parameters, and go to it. */
export async function mapAlone(source, parameters) {
  location.assign(submapAddress(await source.mapSelection(parameters)));
}

/** Above a map of a selection, also while it is drawn or if that fails. */
export function wayBack() {
  const back = element("a", { href: address(MAP_PATH.slice(0, -1)) }, words.back);
  const node = element("div", { class: "notice calm" }, element("span", {}, words.isSubmap), back);
  node.hidden = !MAP_PATH.length;
  return node;
}

export function submapsTool({ source, order, fail }) {
  if (!source.submaps) return null;
  const list = element("ol", { class: "edits" });
  const remove = async (name) => {
    if (confirm(words.confirmDelete(name))) await order(source.deleteMap(name));
    await opened();
  };
  const item = (name) =>
    element(
      "li",
      {},
      element("a", { href: submapAddress(name), ...CHINESE }, name),
      button(words.delete, () => remove(name)),
    );
  const opened = () => {
    follow();
    return source.submaps().then((names) => list.replaceChildren(...names.map(item)), fail);
  };
  const chosen = () => selection.parameters(selection.current.region);
  const follow = () => make.toggleAttribute("disabled", !chosen());
  const start = () => {
    make.disabled = true;
    order(mapAlone(source, chosen())).then(follow);
  };
  const make = button(words.ownMap, start, { class: "primary" });
  selection.addEventListener("change", follow);
  const parts = [
    list,
    element("div", { class: "actions" }, make),
    element("p", { class: "hint" }, words.submapsHint),
  ];
  return { name: words.submaps, node: element("div", { class: "correcting" }, parts), opened };
}
