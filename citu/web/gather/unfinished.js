import { button, element, signButton } from "../dom.js";
import { say } from "../strings.js";

/** Tells of work that was begun and not finished, each with a button for its next step. */
export class Unfinished {
  node = element("div", { class: "unfinished", hidden: "" });
  #shown = null;
  #dismissed = new Set();

  /** `steps` has a function for each `step` that the server may name. */
  constructor(steps) {
    this.steps = steps;
  }

  /** `alarm` is what the page already says elsewhere. */
  show({ unfinished = [], job }, alarm) {
    const notes = job?.running
      ? []
      : unfinished.filter(({ text }) => text !== alarm && !this.#dismissed.has(text));
    if (JSON.stringify(notes) === this.#shown) return;
    this.#shown = JSON.stringify(notes);
    this.node.hidden = !notes.length;
    this.node.replaceChildren(...notes.map((note) => this.#row(note)));
  }

  #row({ text, step }) {
    const dismiss = () => {
      this.#dismissed.add(text);
      row.remove();
    };
    const row = element(
      "div",
      { class: "notice calm" },
      element("span", {}, text),
      button(say.nextStep[step], this.steps[step]),
      signButton("×", say.dismiss, dismiss),
    );
    return row;
  }
}
