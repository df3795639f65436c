import { button, element, signButton } from "./dom.js";
import { say } from "./strings.js";
import { TOOLS } from "./tool-list.js";

/** One button for all the secondary tools, and the sheet in which one of them is open. */
export class Tools {
  #open = null;
  #opener = null;

  /** A tool can also be opened or closed from elsewhere, through `tools` in its context. */
  constructor(context) {
    const item = (tool) =>
      tool.href ? element("a", { href: tool.href }, tool.name) : button(tool.name, () => this.open(tool));
    this.tools = [];
    this.menu = element("div", { class: "tool-menu", popover: "" });
    for (const [group, makers] of Object.entries(TOOLS)) {
      const tools = makers.map((make) => make({ ...context, tools: this })).filter(Boolean);
      if (!tools.length) continue;
      this.tools.push(...tools);
      this.menu.append(
        element("fieldset", {}, element("legend", { class: "hint" }, say.toolGroups[group]), tools.map(item)),
      );
    }
    this.button = element("button", { type: "button", hidden: "" }, say.tools);
    this.button.popoverTargetElement = this.menu;
    // What fails here fails again in the tool, which says so.
    const prepare = () =>
      Promise.allSettled([context.source.prepareSearch?.(), context.source.prepareTools?.()]);
    this.button.addEventListener("click", prepare);
    const keydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.close();
    };
    for (const node of [this.button, this.menu]) {
      node.addEventListener(
        "keydown",
        (event) => this.menu.matches(":popover-open") && event.stopPropagation(),
      );
    }
    this.sheet = element("section", { class: "sheet", hidden: "", tabindex: -1, keydown });
  }

  show(state, exploring) {
    this.button.hidden = !exploring || !this.tools.length;
    if (!exploring) this.close();
    for (const tool of this.tools) tool.show?.(state);
  }

  find(key) {
    return this.tools.find((tool) => tool.key === key);
  }

  open(tool) {
    this.close();
    this.#opener = document.activeElement;
    this.menu.togglePopover(false);
    if (tool.act) return tool.act();
    this.#open = tool;
    const close = signButton("×", say.close, () => this.close());
    this.sheet.replaceChildren(element("header", {}, element("h2", {}, tool.name), close), tool.node);
    Object.assign(this.sheet, { hidden: false, ariaLabel: tool.name });
    this.sheet.classList.toggle("wide", Boolean(tool.wide));
    this.sheet.focus();
    tool.opened?.();
  }

  close() {
    const tool = this.#open;
    if (!tool) return;
    this.#open = null;
    const wasFocused = this.sheet.contains(document.activeElement);
    this.sheet.hidden = true;
    if (wasFocused) (this.#opener?.checkVisibility() ? this.#opener : this.button).focus();
    tool.closed?.();
  }
}
