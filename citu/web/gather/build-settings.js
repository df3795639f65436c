import { button, CHINESE, element, options } from "../dom.js";
import { words } from "./source-strings.js";

export function settingsTool({ source, order, fail, tools }) {
  if (!source.settings) return null;
  const form = new BuildSettings(source, fail, async (sent) => (await order(sent)) && tools.close());
  return {
    name: words.settings,
    node: form.node,
    opened: () => form.fill(),
    show: (state) => form.show(state),
  };
}

/** The settings that the project keeps for its builds, with the button that builds with others. */
export class BuildSettings {
  #kept = null;

  constructor(source, fail, order) {
    Object.assign(this, { source, fail, order });
    const menu = (names) => element("select", {}, options(Object.entries(names)));
    const list = () => element("textarea", { rows: 4, spellcheck: "false", ...CHINESE });
    const field = (name, input) => {
      input.ariaLabel = name;
      return element("label", {}, name, input);
    };
    this.regions = element("input", { type: "number", min: 1, max: 500, placeholder: words.automatic });
    [this.unit, this.method] = [menu(words.units), menu(words.methods)];
    this.lists = { stop_words: list(), keep: list() };
    this.dropModel = element("input", { type: "checkbox" });
    this.model = element("label", { class: "tick", hidden: "" });
    const row = (...fields) => element("div", {}, fields);
    this.node = element(
      "fieldset",
      { class: "build-settings" },
      row(field(words.regions, this.regions), field(words.unit, this.unit), field(words.method, this.method)),
      row(field(words.stopWords, this.lists.stop_words), field(words.keep, this.lists.keep)),
      element("p", { class: "hint" }, words.listsHint),
      this.model,
      button(words.apply, () => this.#apply(), { class: "primary" }),
      element("p", { class: "hint" }, words.applyHint),
    );
  }

  show({ job }) {
    this.node.disabled = !this.#kept || Boolean(job?.running);
  }

  async fill() {
    const kept = await this.source.settings().catch(this.fail);
    if (!kept) return;
    if (!this.#kept) this.node.disabled = false;
    this.#kept = kept;
    this.regions.value = kept.regions ?? "";
    [this.unit.value, this.method.value] = [kept.unit, kept.method];
    for (const [name, input] of Object.entries(this.lists)) input.value = kept[name].join("\n");
    this.dropModel.checked = false;
    this.model.replaceChildren(this.dropModel, words.dropModel(kept.embeddings));
    this.model.hidden = !kept.embeddings;
  }

  #apply() {
    if (!this.regions.reportValidity()) return;
    // A kept phrase may hold a comma.
    const parted = (name) =>
      this.lists[name].value
        .split("\n")
        .flatMap((line) => (this.#kept[name].includes(line) ? line : line.split(/[,，、;；]/)))
        .map((word) => word.trim())
        .filter(Boolean);
    const settings = {
      regions: this.regions.value ? this.regions.valueAsNumber : null,
      unit: this.unit.value,
      method: this.method.value,
      stop_words: parted("stop_words"),
      keep: parted("keep"),
      dropModel: this.dropModel.checked,
    };
    this.order(this.source.buildWith(settings));
  }
}
