import { button, CHINESE, element, options, signButton } from "../dom.js";
import { Latest } from "../latest.js";
import { saveControl } from "../saving/save-control.js";
import { COLUMN, selection } from "../selection.js";
import { say } from "../strings.js";
import { currentChoice, inPeriods, inValue } from "../tables/narrowing.js";
import { scopeText } from "../tables/scope.js";
import { unit } from "../unit.js";
import { colouredMap } from "./coloured-map.js";
import { columnLabel, words } from "./column-strings.js";
import { COLOURS, GREYS, scale } from "./palette.js";

/** Colours the map's dots by a column or by date. Its legend lies under the map, so that it hides none of it. */
export function colouringTool({ source, explorer, tools, fail }) {
  if (!source.colouring) return null;
  const asking = new Latest();
  let [isOpen, asked] = [false, null];
  let describe;
  const choice = element("select", { "aria-label": words.colourBy, change: () => refresh() });
  const legend = element("ul", { "aria-label": words.colourBy, ...CHINESE });
  const close = signButton("×", words.stopColouring, () => {
    [strip.hidden, isOpen, asked] = [true, false, null];
    asking.cancel();
    explorer.map.colour(null);
    tools.button.focus();
  });
  const strip = element(
    "div",
    { class: "colouring", hidden: "" },
    choice,
    legend,
    saveControl(source, () => describe()),
    close,
  );
  explorer.map.node.after(strip);

  let known = null;
  const choices = () => {
    if (known?.edition !== explorer.edition)
      known = { edition: explorer.edition, answer: Promise.all([source.columns(), source.facets()]) };
    return known.answer.catch((error) => {
      known = null;
      throw error;
    });
  };

  async function open() {
    const [columns, { first_date: isDated }] = await choices();
    const offered = [
      ...columns
        .toSorted((a, b) => a.values - b.values)
        .map(({ name }) => [COLUMN + name, columnLabel(name)]),
      ["source", words.source],
    ];
    offered[isDated ? "unshift" : "push"](["date", words.date]);
    choice.replaceChildren(...options(offered));
    [isOpen, asked] = [true, null];
    await refresh();
    choice.focus();
  }

  async function refresh() {
    const [by, parameters] = [choice.value, selection.parameters()];
    const key = `${explorer.edition} ${by} ${parameters}`;
    if (!isOpen || key === asked) return;
    asked = key;
    const signal = asking.begin();
    const found = await source.colouring(by, parameters).catch(fail);
    if (signal.aborted) return;
    strip.hidden = false;
    if (!found) return explorer.map.colour(null);
    const swatches = found.legend;
    const classes = swatches.filter(({ values }) => values.length).length;
    const colours = [...(found.isOrdered ? scale(classes) : COLOURS.slice(0, classes)), ...GREYS];
    const items = swatches.map((swatch, index) => item(by, swatch, colours[index]));
    legend.replaceChildren(...(items.length ? items : [element("li", {}, words.noDots)]));
    const [x = [], y = [], kind = []] = found.dots;
    const dots = { x, y, kind, colours, classes };
    explorer.map.colour(dots);
    const name = choice.selectedOptions[0].text;
    describe = async () => ({
      title: words.colouredBy(name),
      subtitle: await scopeText(explorer, { region: null, filter: selection.filter }),
      picture: colouredMap(explorer.topics, dots),
      legend: swatches.map(({ label, count }, index) => [`${label} (${say.number(count)})`, colours[index]]),
      rows: [[name, unit.many], ...swatches.map(({ label, count }) => [label, count])],
    });
  }

  selection.addEventListener("filter", refresh);
  return { name: words.colour, act: () => open().catch(fail), show: () => queueMicrotask(refresh) };
}

function item(by, { label, count, values }, colour) {
  const mark = element("i");
  mark.style.background = colour;
  const content = [mark, element("span", {}, label), element("small", {}, say.number(count))];
  if (!values.length || (values.length > 1 && by !== "date"))
    return element("li", {}, element("span", {}, content));
  const narrowed = () =>
    by === "date"
      ? inPeriods(currentChoice(), ...values)
      : inValue(currentChoice(), { kind: by, by: by.slice(COLUMN.length) }, values[0]);
  return element(
    "li",
    {},
    button(content, () => selection.choose(narrowed()), { title: words.only(label) }),
  );
}
