import { element } from "../dom.js";
import { selection } from "../selection.js";
import { changes } from "./changes.js";
import { LiveView } from "./live-view.js";
import { words } from "./trends-strings.js";

const SIDES = ["before", "after"];

/** Two periods or two sources, side by side. */
export function compareTool(context) {
  const { source, explorer } = context;
  if (!source.comparison) return null;
  const form = new SidesForm();
  const compare = async (question, signal) => {
    const sides = JSON.parse(question);
    const comparison = sides.includes(null) ? {} : await source.comparison(...sides, signal);
    const { before, after } = comparison;
    if (!before || !after) return [element("p", {}, words.emptySide)];
    return [element("p", {}, words.totals(before, after)), await changes(explorer.topics, comparison)];
  };
  const result = new LiveView(context, () => JSON.stringify(form.sides()), compare, words.working);
  const offer = async () => {
    if (!form.offer(await source.sides())) return [element("p", {}, words.nothingToCompare)];
    form.arrange();
    if (view.open) result.hooks.opened();
    return [form.node, result.node];
  };
  const view = new LiveView(context, () => "", offer);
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
  return { name: words.compare, node: view.node, wide: true, ...view.hooks, opened, closed };
}

class SidesForm {
  constructor() {
    const select = (name) => element("select", { "aria-label": name });
    this.kind = select(words.kind);
    this.fields = SIDES.map((side) => words.sides[side]).map((name) => ({
      name,
      source: select(name),
      since: select(words.from(name)),
      until: select(words.to(name)),
      dash: element("span", {}, "–"),
    }));
    this.within = element("input", { type: "checkbox" });
    this.narrowing = element("label", { class: "hint" }, this.within, words.within);
    const groups = this.fields.map(({ name, source, since, dash, until }) =>
      element("div", {}, element("span", {}, name), source, since, dash, until),
    );
    this.node = element("div", { class: "sides" }, this.kind, groups, this.narrowing);
  }

  /** Fill in what there is to choose, and keep the choices that are still there. False if there is nothing. */
  offer({ periods, sources }) {
    const kinds = Object.entries({ periods, sources }).filter(([, values]) => values.length > 1);
    const names = kinds.map(([kind]) => kind);
    fill(this.kind, names, names[0], (kind) => words.kinds[kind]);
    const spans = suggest(periods);
    this.fields.forEach(({ source, since, until }, index) => {
      fill(source, sources, sources[index]);
      // A whole year is one choice, and the same year at both ends selects just it.
      const choices = [...new Set(periods.flatMap((period) => [period.slice(0, 4), period]))];
      fill(since, choices, spans[index][0]);
      fill(until, choices, spans[index][1]);
      since.onchange = () => {
        const ended = until.value < since.value.slice(0, until.value.length);
        if (since.value.length === 4 || ended) until.value = since.value;
      };
    });
    return kinds.length > 0;
  }

  arrange() {
    const bySource = this.kind.value === "sources";
    for (const { source, since, dash, until } of this.fields) {
      source.hidden = !bySource;
      for (const node of [since, dash, until]) node.hidden = bySource;
    }
    this.narrowing.hidden = !selection.parameters(selection.current.region);
  }

  /** Both sides, as the parameters of a selection. One that the filter leaves nothing of is null. */
  sides() {
    const within = this.within.checked ? selection.parameters(selection.current.region) : "";
    return this.fields.map(({ source, since, until }) => {
      const side = new URLSearchParams(within);
      if (this.kind.value === "sources") {
        if (side.has("source") && !side.getAll("source").includes(source.value)) return null;
        side.set("source", source.value);
      } else {
        // As an end, 2024 comes after 2024-03, and the "~" sorts it so.
        if (since.value > (side.get("since") ?? "")) side.set("since", since.value);
        if (`${until.value}~` < `${side.get("until") ?? ""}~`) side.set("until", until.value);
      }
      return String(side);
    });
  }
}

function fill(select, values, suggested, name = (value) => value) {
  const chosen = values.includes(select.value) ? select.value : suggested;
  select.replaceChildren(...values.map((value) => element("option", { value }, name(value))));
  select.value = chosen;
}

/** The last two years if there are two years' worth of months, and else the two halves of what there is. */
function suggest(periods) {
  const years = [...new Set(periods.map((period) => period.slice(0, 4)))];
  if (periods.length >= 24) return years.slice(-2).map((year) => [year, year]);
  const half = Math.floor(periods.length / 2);
  return [
    [periods[0], periods[half - 1]],
    [periods[half], periods.at(-1)],
  ];
}
