import { keyboard } from "../typing.js";

/** Takes the focus along: from a region to its first document, on to its text, and back the same way. */
export class FocusGuide {
  #region = null;
  #doc = null;
  #opener = null;
  /** A region's id → the label or link by which it was entered. */
  #entrances = new Map();

  constructor(explorer) {
    this.explorer = explorer;
  }

  /** Call it before the page follows the address, while the focus is still where the user acted. */
  leave() {
    const from = document.activeElement;
    this.from = { node: from, isReader: Boolean(from.closest(".reader")) };
    this.from.isWayIn = Boolean(from.closest(".plate, .tree, .panel, .hits"));
  }

  /** Call it once the page shows this region and document. */
  async arrive(region, doc) {
    const [left, read, from] = [this.#region, this.#doc, this.from];
    [this.#region, this.#doc, this.from] = [region, doc, null];
    if (!from) return;
    const { node, reader, panel, search, tree } = this.explorer;
    if (doc !== null) {
      if (!from.isReader) this.#opener = from.node;
      if (doc !== read) reader.focus();
    } else if (read !== null && from.isReader && region?.id === left?.id) {
      const row = [...node.querySelectorAll(".entry, .hit")].filter(({ dataset }) => dataset.id === read);
      const opener = this.#opener?.closest(".sheet, .sources, .gist") && this.#opener;
      focusFirstOf([opener, ...row, this.#opener, search.input], { preventScroll: !keyboard.inUse });
    } else if (keyboard.inUse && from.isWayIn && region?.id !== left?.id) {
      if (left && (left.parent.id ?? null) === (region?.id ?? null)) {
        focusFirstOf([this.#entrances.get(left.id), tree.linkTo(left.id)]);
      } else if (region) {
        this.#entrances.set(region.id, from.node);
        const waiting = document.activeElement;
        const first = await (search.list.node.hidden ? panel.first() : search.first());
        const hasStayed = [waiting, document.body].includes(document.activeElement);
        if (region === this.#region && hasStayed) focusFirstOf([first]);
      }
    }
  }
}

function focusFirstOf(nodes, options) {
  nodes.find((node) => node !== document.body && node?.checkVisibility())?.focus(options);
}
