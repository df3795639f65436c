import { element } from "../dom.js";
import { EVERYTHING, selection } from "../selection.js";
import { offer } from "../tables/controls.js";
import { currentChoice, inPeriods, inValue } from "../tables/narrowing.js";
import { scopeText } from "../tables/scope.js";
import { named } from "../tables/table-tool.js";
import { changes } from "./changes.js";
import { LiveView } from "./live-view.js";
import { words } from "./trends-strings.js";

const SIDES = ["before", "after"];
const MANY_YEARS = 6;

/** Two periods, two sources or two values of a column, side by side. */
export function compareTool(context) {
  const { source, explorer, tools } = context;
  if (!source.comparison) return null;
  const form = new SidesForm();
  const compare = async (question, signal) => {
    const [sides, names, within] = [JSON.parse(question), form.names(), form.around()];
    const comparison = sides.includes(null) ? {} : await source.comparison(...sides, signal);
    const { before, after } = comparison;
    if (!before || !after) return [element("p", {}, words.emptySide)];
    const scope = [await scopeText(explorer, within), words.totals(names, before, after)]
      .filter(Boolean)
      .join(" · ");
    const told = { names, scope, isTime: form.kind.value === "periods" };
    return [element("p", {}, scope), await changes(context, comparison, told)];
  };
  const result = new LiveView(context, () => JSON.stringify(form.sides()), compare, words.working);
  const offerSides = async () => {
    if (!form.offer(await source.sides())) return [element("p", {}, words.nothingToCompare)];
    if (view.open) result.hooks.opened();
    return [form.node, result.node];
  };
  const view = new LiveView(context, () => "", offerSides);
  const follow = () => {
    form.arrange();
    result.refresh();
  };
  form.node.addEventListener("change", follow);
  selection.addEventListener("change", follow);
  const opened = () => {
    view.hooks.opened();
    if (result.node.isConnected) result.hooks.opened();
  };
  const closed = () => {
    view.hooks.closed();
    result.hooks.closed();
  };
  /** Open it on two values of what a table was counted by, within what the table counted. */
  const start = (kind, choice) => {
    selection.choose(choice);
    form.preset(kind);
    tools.open(tool);
  };
  const tool = {
    key: "compare",
    name: words.compare,
    node: view.node,
    wide: true,
    ...view.hooks,
    opened,
    closed,
    start,
  };
  return tool;
}

class SidesForm {
  #offered = { periods: [], values: {} };
  #preset = null;
  #filled = null;

  constructor() {
    const select = (name) => element("select", { "aria-label": name });
    this.kind = select(words.kind);
    this.fields = SIDES.map((side) => words.sides[side]).map((name) => {
      const list = element("datalist", { id: `citu-${crypto.getRandomValues(new Uint32Array(1))}` });
      return {
        name,
        value: select(name),
        // A column with more values than a list can offer is typed into.
        typed: element("input", { "aria-label": words.typed(name), list: list.id }),
        list,
        since: select(words.from(name)),
        dash: element("span", {}, "–"),
        until: select(words.to(name)),
      };
    });
    this.within = element("input", { type: "checkbox" });
    this.narrowing = element("label", { class: "hint" }, this.within, words.within);
    const groups = this.fields.map(({ name, ...controls }) =>
      element("div", {}, element("span", {}, name), Object.values(controls)),
    );
    this.node = element("div", { class: "sides" }, this.kind, groups, this.narrowing);
  }

  /** Fill in what there is to choose, and keep the choices that are still there. False if there is nothing. */
  offer(offered) {
    [this.#offered, this.#filled] = [offered, null];
    const { periods, values } = offered;
    const kinds = Object.keys(values).map(named);
    offer(this.kind, periods.length > 1 ? [["periods", words.periods], ...kinds] : kinds);
    const spans = suggest(periods);
    // A whole year or month is one choice, and the same at both ends selects just it.
    const choices = [...new Set(periods.flatMap((period) => [4, 7, 10].map((end) => period.slice(0, end))))];
    this.fields.forEach(({ since, until }, index) => {
      offer(since, pairs(choices), spans[index][0]);
      offer(until, pairs(choices), spans[index][1]);
      since.onchange = () => {
        const ended = until.value < since.value.slice(0, until.value.length);
        if (since.value.length < periods[0].length || ended) until.value = since.value;
      };
    });
    this.arrange();
    return this.kind.length > 0;
  }

  preset(kind) {
    [this.#preset, this.within.checked] = [kind, true];
    this.arrange();
  }

  arrange() {
    if ([...this.kind.options].some(({ value }) => value === this.#preset))
      [this.kind.value, this.#preset] = [this.#preset, null];
    const facet = this.#offered.values[this.kind.value];
    const values = facet?.values ?? [];
    this.fields.forEach(({ value, typed, list, since, dash, until }, index) => {
      [value.hidden, typed.hidden] = [!facet?.isWhole, !facet || facet.isWhole];
      for (const node of [since, dash, until]) node.hidden = Boolean(facet);
      if (this.#filled === this.kind.value) return;
      offer(value, pairs(values), values[index]);
      list.replaceChildren(...values.map((one) => new Option(one)));
      if (this.#filled !== null || !typed.value) typed.value = values[index] ?? "";
    });
    this.#filled = this.kind.value;
    this.narrowing.hidden = !selection.parameters(selection.current.region);
  }

  /** What both sides lie within. */
  around() {
    return this.within.checked ? currentChoice() : EVERYTHING;
  }

  names() {
    const isTime = this.kind.value === "periods";
    // A bare number says nothing.
    const worded = (value) => (/\p{L}/u.test(value) ? value : `${named(this.kind.value)[1]} ${value}`);
    return this.fields.map((field) => {
      const { since, until } = field;
      if (!isTime) return worded(chosenIn(field));
      return since.value === until.value ? since.value : `${since.value} – ${until.value}`;
    });
  }

  /** Both sides, as the parameters of a selection. One that the filter leaves nothing of is null. */
  sides() {
    const [around, kind] = [this.around(), this.kind.value];
    const { sources } = around.filter;
    const by = { kind: kind === "source" ? kind : "column", by: this.#offered.values[kind]?.name };
    return this.fields.map((field) => {
      if (kind === "periods")
        return selection.parametersOf(inPeriods(around, field.since.value, field.until.value));
      const value = chosenIn(field);
      if (!value || (kind === "source" && sources.length && !sources.includes(value))) return null;
      return selection.parametersOf(inValue(around, by, value));
    });
  }
}

const pairs = (values) => values.map((value) => [value, value]);
const chosenIn = ({ value, typed }) => (value.hidden ? typed.value.trim() : value.value);

/**
 * The two halves of what there is, unless that is two years' worth of months. Then the last two years: against
 * all before if those are many, as one year is too little to show what rises, or else against each other.
 */
function suggest(periods) {
  const years = [...new Set(periods.map((period) => period.slice(0, 4)))];
  const isMonthly = periods[0]?.length < 10 && periods.length > 2 * years.length;
  if (isMonthly && years.length > MANY_YEARS) return [[years[0], years.at(-3)], years.slice(-2)];
  if (isMonthly && periods.length >= 24) return years.slice(-2).map((year) => [year, year]);
  const half = Math.floor(periods.length / 2);
  return [
    [periods[0], periods[half - 1]],
    [periods[half], periods.at(-1)],
  ];
}
