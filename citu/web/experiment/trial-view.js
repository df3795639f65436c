import { CHINESE, element } from "../dom.js";
import { say } from "./experiment-strings.js";

/** A document with the pooled phrases underlined, and the ballot on which each is judged. */
export class TrialView {
  #rules = [];
  #rows = [];

  constructor({ number, lines, phrases, verdicts }, ordinal, save) {
    // A Map, since a phrase may be called "constructor".
    this.verdicts = new Map(Object.entries(verdicts));
    this.save = (final) => save({ number, verdicts: Object.fromEntries(this.verdicts), final });
    this.popup = element("ul", { class: "popup", popover: "auto" });
    const [title, ...paragraphs] = lines.map((line) => line.map((stretch) => this.#stretch(stretch)));
    this.text = element(
      "article",
      { class: "specimen" },
      element("p", { class: "hint" }, say.document(ordinal)),
      title.length > 0 && element("h2", CHINESE, title),
      paragraphs.filter((line) => line.length).map((line) => element("p", CHINESE, line)),
      this.popup,
    );
    const finish = async () => {
      next.disabled = true;
      await this.save(true);
      next.disabled = false;
    };
    // The next document's button may lie in the same place, and a double click would skip it unread.
    const click = (event) => event.detail < 2 && finish();
    const next = element("button", { type: "button", class: "primary", click }, say.next);
    this.heading = element("h2", { tabindex: -1 }, say.phrases);
    const rows = phrases.map((phrase) => this.#row(phrase));
    this.ballot = element(
      "aside",
      { class: "ballot" },
      element("header", {}, this.heading, element("p", { class: "hint" }, say.task)),
      element("ul", {}, rows),
      element("footer", {}, next),
    );
    this.#paint();
  }

  focus() {
    this.heading.focus({ preventScroll: true });
    this.text.closest("main").scrollTo(0, 0);
  }

  #stretch({ text, under }) {
    if (!under.length) return text;
    // Each character is a box of its own, so that the lines follow a phrase round the end of a row.
    const characters = [...text];
    return element(
      "span",
      { class: "underlined", click: (event) => this.#offer(under, event.target.getBoundingClientRect()) },
      characters.map((character, index) => {
        const rules = under.map(({ phrase, lane, starts, ends }) => {
          const node = element("i", { style: `--lane: ${lane}` });
          node.classList.toggle("starts", starts && index === 0);
          node.classList.toggle("ends", ends && index === characters.length - 1);
          this.#rules.push({ phrase, node });
          return node;
        });
        return element("span", {}, character, rules);
      }),
    );
  }

  /** Every phrase that covers the clicked character. */
  #offer(under, { left, top, bottom }) {
    this.popup.replaceChildren(...under.map(({ phrase }) => this.#row(phrase)));
    this.#rows = this.#rows.filter(({ node }) => node.isConnected);
    this.#paint();
    this.popup.showPopover();
    const { width, height } = this.popup.getBoundingClientRect();
    const below = bottom + 14;
    this.popup.style.left = `${Math.max(8, Math.min(left - 16, innerWidth - width - 8))}px`;
    this.popup.style.top = `${below + height < innerHeight ? below : Math.max(8, top - height - 4)}px`;
  }

  #row(phrase) {
    const buttons = Object.entries(say.verdicts).map(([verdict, name]) =>
      element("button", { type: "button", value: verdict, click: () => this.#toggle(phrase, verdict) }, name),
    );
    const [enter, leave] = [() => this.#light(phrase), () => this.#light(null)];
    const node = element(
      "li",
      { class: "candidate", pointerenter: enter, focusin: enter, pointerleave: leave, focusout: leave },
      element("span", CHINESE, phrase),
      element("div", { role: "group", "aria-label": phrase }, buttons),
    );
    this.#rows.push({ phrase, node, buttons });
    return node;
  }

  #toggle(phrase, verdict) {
    if (this.verdicts.get(phrase) === verdict) this.verdicts.delete(phrase);
    else this.verdicts.set(phrase, verdict);
    if (this.popup.childElementCount === 1) this.popup.togglePopover(false);
    this.#paint();
    this.save(false);
  }

  #light(lit) {
    for (const { phrase, node } of this.#rules) node.classList.toggle("lit", phrase === lit);
  }

  #paint() {
    for (const { phrase, node, buttons = [] } of [...this.#rules, ...this.#rows]) {
      node.dataset.verdict = this.verdicts.get(phrase) ?? "";
      for (const button of buttons) button.ariaPressed = String(button.value === node.dataset.verdict);
    }
  }
}
