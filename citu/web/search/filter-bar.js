import { columnLabel } from "../columns/column-strings.js";
import { CHINESE, element } from "../dom.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { words } from "./search-strings.js";

/** The filters in force, as chips that remove them, and the form that sets them. */
export class FilterBar {
  #chips = element("div", { class: "chips" });
  #form = element("div", { class: "facets", hidden: "" });
  #fillers = [];
  node = element("div", { class: "filters" }, this.#form, this.#chips);

  constructor(source, fail) {
    Object.assign(this, { source, fail });
    const click = () => this.#setOpen(this.#form.hidden).catch(fail);
    this.button = element("button", { type: "button", "aria-expanded": false, click }, words.filter);
    this.button.hidden = !source.facets;
    this.#form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      click();
      this.button.focus();
    });
    selection.addEventListener("filter", () => this.#follow());
    this.#follow();
  }

  async #setOpen(open) {
    this.#form.hidden = !open;
    this.button.ariaExpanded = open;
    if (!open) return;
    this.#form.replaceChildren(element("p", { class: "hint" }, words.counting));
    const { first_date: first, last_date: last, sources, columns } = await this.source.facets();
    this.#fillers = [];
    const rows = [
      first && [this.#date("since", first), this.#date("until", last)],
      first && element("p", { class: "hint" }, words.datesHint(first, last)),
      sources.values.length > 1 && this.#choice(null, sources),
      Object.entries(columns).map(([name, facet]) => this.#choice(name, facet)),
    ];
    const fields = rows.flat(2).filter(Boolean);
    this.#form.replaceChildren(
      ...(fields.length ? fields : [element("p", { class: "hint" }, words.noFacets)]),
    );
    this.#follow();
  }

  #date(end, placeholder) {
    const change = async () => {
      const typed = input.value;
      try {
        const date = await this.source.date(typed.trim());
        if (input.value !== typed) return;
        input.value = date ?? "";
        selection.refine({ [end]: date });
      } catch (error) {
        input.setCustomValidity(error.message);
        input.reportValidity();
      }
    };
    const input = element("input", { placeholder, change, input: () => input.setCustomValidity("") });
    let filled;
    this.#fillers.push((filter) => {
      // The other end's answer may come while this one is being typed.
      if (filter[end] === filled) return;
      filled = filter[end];
      input.value = filled ?? "";
      input.setCustomValidity("");
    });
    return element("label", {}, words[end], input);
  }

  /** Each choice adds a value to the column's filter or, with no column, to the sources'. */
  #choice(column, { values, is_whole: isWhole }) {
    const change = ({ target }) => {
      const { value } = target;
      target.value = "";
      if (value) keep(column, [...new Set([...chosen(column), value])]);
    };
    const options = values.map(([value, count]) =>
      element("option", { value }, `${value} (${say.number(count)})`),
    );
    const name = columnLabel(column);
    const select = element(
      "select",
      { change, "aria-label": name },
      element("option", { value: "" }),
      options,
    );
    return [
      element("label", {}, name, select),
      !isWhole && element("label", {}, `${name}: ${words.otherValue}`, element("input", { change })),
    ];
  }

  #follow() {
    const { filter } = selection;
    for (const fill of this.#fillers) fill(filter);
    const chip = (text, remove) => {
      const click = () => {
        remove();
        this.button.focus();
      };
      return element("button", { type: "button", "aria-label": words.remove(text), click, ...CHINESE }, text);
    };
    const dates = ["since", "until"]
      .filter((end) => filter[end])
      .map((end) => chip(`${words[end]} ${filter[end]}`, () => selection.refine({ [end]: null })));
    const values = [null, ...Object.keys(filter.columns)].flatMap((column) =>
      chosen(column).map((value) => {
        const others = chosen(column).filter((other) => other !== value);
        return chip(`${columnLabel(column)}: ${value}`, () => keep(column, others));
      }),
    );
    const themes = filter.themes.map((name) =>
      chip(words.theme(name), () =>
        selection.refine({ themes: filter.themes.filter((other) => other !== name) }),
      ),
    );
    if (filter.unthemed) themes.push(chip(words.unthemed, () => selection.refine({ unthemed: false })));
    this.#chips.replaceChildren(...themes, ...dates, ...values);
  }
}

function chosen(column) {
  const { sources, columns } = selection.filter;
  if (column === null) return sources;
  return Object.hasOwn(columns, column) ? columns[column] : [];
}

function keep(column, values) {
  const columns = { ...selection.filter.columns, [column]: values };
  selection.refine(column === null ? { sources: values } : { columns });
}
