import { button, element } from "../dom.js";
import { Latest } from "../latest.js";
import { say } from "../strings.js";
import { words } from "./trends-strings.js";

/** A tool's answer, drawn anew when its question or the map changes, and only while the tool is open. */
export class LiveView {
  node = element("div", { class: "live" });
  open = false;
  #key = null;
  #drawing = new Latest();
  #pending = false;

  /**
   * `question()` gives a string, and `draw(question, signal)` a promise of the nodes that answer it.
   * With `waiting`, the words for slow work, it shows progress and can be cancelled.
   */
  constructor({ explorer, fail }, question, draw, waiting = "") {
    Object.assign(this, { explorer, fail, question, draw, waiting });
  }

  /** The methods through which the menu of tools drives it. */
  get hooks() {
    return {
      opened: () => {
        this.open = true;
        this.refresh();
      },
      closed: () => {
        this.open = false;
        if (this.#pending) this.#key = null;
        this.#drawing.cancel();
      },
      // A poll shows its state before it hands the explorer its map.
      show: () => queueMicrotask(this.refresh),
    };
  }

  refresh = async () => {
    if (!this.open) return;
    const question = this.question();
    const key = `${this.explorer.edition} ${question}`;
    if (key === this.#key) return;
    this.#key = key;
    this.#pending = true;
    const signal = this.#drawing.begin();
    if (this.waiting) {
      const progress = element("progress", { "aria-label": this.waiting });
      this.#say(this.waiting, progress, button(say.cancel, this.#cancel));
    }
    const nodes = await this.draw(question, signal).catch((error) => {
      if (!signal.aborted) this.fail(error);
      return [];
    });
    if (signal.aborted) return;
    this.#pending = false;
    this.#fill(nodes);
  };

  #cancel = () => {
    this.#drawing.cancel();
    const again = () => {
      this.#key = null;
      this.refresh();
    };
    this.#say(words.cancelled, button(words.again, again));
  };

  #say(text, ...controls) {
    this.#fill([element("div", { class: "waiting" }, element("span", { role: "status" }, text), controls)]);
  }

  #fill(nodes) {
    // Keyboard users would be sent back to the top of the page with the link that they followed.
    if (this.node.contains(document.activeElement)) this.node.closest("[tabindex]")?.focus();
    this.node.replaceChildren(...nodes.flat().filter(Boolean));
  }
}
