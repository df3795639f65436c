import { button, element, signButton } from "../dom.js";
import { selection } from "../selection.js";
import { moment, say } from "../strings.js";
import { onCorrect } from "./correct-button.js";
import { CorrectForms } from "./correct-forms.js";
import { words } from "./correct-strings.js";
import { mapAlone } from "./submaps.js";

const RECEIPT_MS = 10_000;

export const correctionsTool = (context) => (context.source.correct ? new Corrections(context) : null);

export function rebuildTool({ source, order, tools }) {
  if (!source.rebuild) return null;
  const start = (send) => () => {
    tools.close();
    order(send());
  };
  const buttons = [
    button(words.rebuild, start(source.rebuild), { class: "primary" }),
    button(say.drawAfresh, start(source.redraw)),
  ];
  const hints = [words.rebuildHint, words.afreshHint].map((text) => element("p", { class: "hint" }, text));
  const show = ({ job }) => {
    for (const each of buttons) each.disabled = Boolean(job?.running);
  };
  const node = element("div", { class: "rebuilding" }, buttons[0], hints[0], buttons[1], hints[1]);
  return { name: words.rebuildTool, node, show };
}

/** Makes the edits, lists them with a way to undo each, and says when one has no place on the map. */
class Corrections {
  name = words.corrections;
  node = element("div", { class: "correcting" });
  #list = element("ol", { class: "edits", "aria-label": words.corrections });
  #notice = element("div", { class: "notice calm", role: "status", hidden: "" });
  #receipt = element("div", { class: "receipt", role: "status", hidden: "" });
  #listed = null;
  #told = null;
  #busy = false;
  #timer;

  constructor({ source, explorer, order, fail, tools }) {
    Object.assign(this, { source, explorer, order, fail, tools });
    const mapApart = source.mapSelection && ((parameters) => this.#run(() => mapAlone(source, parameters)));
    this.forms = new CorrectForms(explorer, (edit, place) => this.#send(edit, place), mapApart);
    let sheet = null;
    onCorrect((subject) => {
      sheet = this.forms.sheet(subject);
      tools.open(sheet);
    });
    // A sheet acts on what was shown when it opened, so it goes when that does.
    selection.addEventListener("change", () => sheet?.node.isConnected && tools.close());
  }

  async opened() {
    const sources = element("div");
    this.node.replaceChildren(this.#list, ...this.forms.phrases().filter(Boolean), sources);
    this.#fill();
    const facets = await this.source.facets().catch(this.fail);
    if (facets) sources.append(element("h3", {}, words.documents), this.forms.sources(facets.sources.values));
  }

  show({ build, corrections, job }) {
    if (!this.#notice.isConnected) this.explorer.node.before(this.#notice, this.#receipt);
    if (this.node.checkVisibility() && build !== this.#listed) this.#fill();
    this.#listed = build;
    const { unplaced = [], needsBuild = false } = corrections ?? {};
    const due = needsBuild && !job?.running;
    if (this.#told === `${unplaced} ${due}`) return;
    this.#told = `${unplaced} ${due}`;
    this.#notice.hidden = !due && !unplaced.length;
    this.#notice.replaceChildren(
      element("span", {}, due ? words.needsBuild : words.unplaced(unplaced.length)),
      due
        ? button(words.rebuild, () => this.order(this.source.rebuild()))
        : button(words.review, () => this.tools.open(this)),
      signButton("×", say.dismiss, () => this.#notice.toggleAttribute("hidden", true)),
    );
  }

  async #fill() {
    const edits = await this.source.corrections().catch(this.fail);
    if (!edits) return;
    const rows = edits.reverse().map((edit) => {
      const problem = edit.reason && element("small", {}, words.notApplied(edit.reason));
      const text = element("span", { title: moment(edit.made) }, edit.sentence, problem);
      return element("li", {}, text, this.#undoButton(edit));
    });
    const focused = this.#list.contains(document.activeElement);
    this.#list.replaceChildren(...(rows.length ? rows : [element("li", { class: "hint" }, words.none)]));
    if (focused) this.tools.sheet.focus();
  }

  #undoButton({ number }) {
    return button(words.undo, () => this.#run(() => this.source.undo(number)));
  }

  async #send(edit, place) {
    let made;
    await this.#run(async () => {
      made = await this.source.correct(edit);
    });
    if (!made) return;
    if (place) this.explorer.settleAt(place);
    if (this.node.checkVisibility()) return this.opened();
    this.tools.close();
    this.#receipt.replaceChildren(element("span", {}, words.done(made.sentence)), this.#undoButton(made));
    this.#receipt.hidden = false;
    this.#timer = setTimeout(() => this.#receipt.toggleAttribute("hidden", true), RECEIPT_MS);
  }

  /** One order at a time, so that a double click does not make an edit twice. */
  async #run(send) {
    if (this.#busy) return;
    clearTimeout(this.#timer);
    this.#receipt.hidden = true;
    this.#busy = this.tools.sheet.ariaBusy = true;
    await this.order(send());
    this.#busy = this.tools.sheet.ariaBusy = false;
  }
}
