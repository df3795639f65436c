import { button, CHINESE, element, signButton } from "../dom.js";
import { saveControl } from "../saving/save-control.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { LiveView } from "../trends/live-view.js";
import { unit } from "../unit.js";
import { honeycomb } from "./honeycomb.js";
import { words } from "./som-strings.js";

/** The SOM that the regions were cut from, following the search, the filters and the open region. */
export function somTool(context) {
  const { source, explorer, fail } = context;
  if (!source.cells) return null;
  // Reading a cell's text opens that text's region. The view stays as it was, so that the next can be read.
  let shown = null;
  const question = () => {
    const { region, doc } = selection.current;
    if (doc === null || shown?.filter !== selection.parameters())
      shown = { filter: selection.parameters(), region };
    return selection.parameters(shown.region);
  };

  async function draw(parameters) {
    const { cells, count, problem } = await source.cells(parameters);
    if (problem) return [element("p", { role: "status" }, problem)];
    const regionOf = (cell) => cell.region !== null && explorer.topics.get(cell.region);
    const card = element("section", { class: "cell-card", hidden: "" });
    const picture = honeycomb(cells, regionOf, (cell, node) => {
      picture.querySelector("[aria-current]")?.removeAttribute("aria-current");
      node.setAttribute("aria-current", true);
      card.classList.toggle("left", cell.id >= cells.length / 2);
      list(card, cell, regionOf(cell), parameters);
    });
    const row = (cell) => [cell.id, regionOf(cell).label, cell.phrase, cell.count, cell.distance];
    const save = saveControl(source, () => ({
      title: words.name,
      subtitle: unit.count(count.documents),
      picture,
      rows: [words.header(), ...cells.filter((cell) => cell.count).map(row)],
    }));
    const hint = element(
      "p",
      { class: "hint", role: "status" },
      unit.count(count.documents),
      " · ",
      words.hint(),
    );
    return [
      element("div", { class: "comb" }, picture, card),
      element("div", { class: "footing" }, hint, save),
    ];
  }

  function list(card, cell, region, parameters) {
    const items = element("ol");
    const item = ({ id, title }) =>
      element("li", {}, selection.link({ region: shown.region, doc: id }, CHINESE, title || say.untitled));
    const extend = async () => {
      more.hidden = true;
      items.append(...(await source.cellEntries(cell.id, parameters, items.children.length)).map(item));
      more.hidden = items.children.length >= cell.count;
    };
    const more = button(say.more, () => extend().catch(fail));
    const close = signButton("×", say.close, () => card.setAttribute("hidden", ""));
    card.replaceChildren(
      element("header", {}, element("b", CHINESE, words.cell(cell.phrase, cell.count)), close),
      element("p", { class: "hint", ...CHINESE }, region.label),
      items,
      more,
    );
    card.hidden = false;
    extend().catch(fail);
  }

  const view = new LiveView(context, question, draw);
  selection.addEventListener("change", view.refresh);
  return { name: words.name, node: view.node, wide: true, ...view.hooks };
}
