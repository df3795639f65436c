import { element } from "./dom.js";

/** A tool's answer, drawn anew when its question or the map changes, and only while the tool is open. */
export class LiveView {
  node = element("div", { class: "live" });
  #open = false;
  #asked = null;

  /** `question()` gives a string, and `draw(question)` a promise of the nodes that answer it. */
  constructor({ explorer, fail }, question, draw, waiting = "") {
    Object.assign(this, { explorer, fail, question, draw, waiting });
  }

  /** The methods through which the menu of tools drives it. */
  get hooks() {
    const setOpen = (open) => () => {
      this.#open = open;
      this.refresh();
    };
    // A poll shows its state before it hands the explorer its map.
    return { opened: setOpen(true), closed: setOpen(false), show: () => queueMicrotask(this.refresh) };
  }

  refresh = async () => {
    if (!this.#open) return;
    const question = this.question();
    const key = `${this.explorer.build} ${question}`;
    if (key === this.#asked?.key) return;
    const asked = { key };
    this.#asked = asked;
    this.node.ariaBusy = true;
    if (this.waiting) this.node.replaceChildren(element("progress", { "aria-label": this.waiting }));
    const nodes = await this.draw(question).catch((error) => {
      if (asked === this.#asked) this.fail(error);
      return [];
    });
    if (asked !== this.#asked) return;
    // Keyboard users would be sent back to the top of the page with the link that they followed.
    if (this.node.contains(document.activeElement)) this.node.closest("[tabindex]")?.focus();
    this.node.replaceChildren(...nodes.flat().filter(Boolean));
    this.node.ariaBusy = false;
  };
}
