import { CHINESE, element } from "../dom.js";
import { showHits } from "./hit-painter.js";
import { LINE_HEIGHT, lineBoxes, placeLabels } from "./label-layout.js";

// As in an atlas, countries and their provinces are set in different type.
const FACES = {
  land: { weight: 700, spacing: 0.06, family: "--display" },
  part: { weight: 700, spacing: 0.02, family: "--body" },
  flag: { weight: 700, spacing: 0.08, family: "--body" },
  other: { weight: 400, spacing: 0, family: "--body" },
};

/** The regions' labels: buttons that lie over the map. */
export class Labels {
  node = element("div", { class: "labels", ...CHINESE });
  #buttons = new Map();
  #chosen = null;
  #widths = new Map();
  #ruler = document.createElement("canvas").getContext("2d");

  constructor({ choose, point }) {
    Object.assign(this, { choose, point });
    this.node.style.lineHeight = LINE_HEIGHT;
  }

  select(chosen) {
    this.#chosen = chosen;
  }

  /** Keeps a button for each region in the scene. One that stays keeps the focus. */
  #stock(regions) {
    const focused = this.node.contains(document.activeElement);
    for (const [region, button] of this.#buttons) {
      if (regions.includes(region)) continue;
      button.remove();
      this.#buttons.delete(region);
    }
    for (const region of regions.filter((region) => !this.#buttons.has(region))) {
      const button = element("button", {
        type: "button",
        class: `label ${region.hue}`,
        "aria-label": region.label,
        click: () => this.choose({ region: region.id }),
        pointerenter: () => this.point({ region }),
      });
      // Tab leads from an open region's label to its parts'.
      const kin = [...this.#buttons].findLast(([other]) => other.lineage.includes(region.parent));
      if (kin) kin[1].after(button);
      else this.node.append(button);
      this.#buttons.set(region, button);
    }
    if (focused && !this.node.contains(document.activeElement)) this.node.firstChild?.focus();
  }

  /** Returns the boxes that the labels' lines now cover. */
  place(scene, viewport, obstacles) {
    this.#stock([...scene.open, ...scene.closed]);
    const chosen = this.#chosen;
    const measure = (text, face) => this.#measure(text, FACES[face]);
    const placed = placeLabels({ scene, viewport, obstacles, measure, chosen });
    for (const [region, button] of this.#buttons) {
      const box = placed.get(region);
      showHits(button, this.counts?.[region.id]);
      button.ariaPressed = region === chosen;
      button.classList.toggle("opened", scene.open.includes(region));
      button.classList.toggle("aside", Boolean(chosen) && !region.lineage.includes(chosen));
      // One with no room stays in the tab order, and shows itself in a corner when it has the focus.
      button.classList.toggle("unplaced", !box);
      for (const side of ["left", "top", "width", "height"]) button.style[side] = box ? `${box[side]}px` : "";
      const lines = box?.lines ?? [{ text: region.label, size: 14, face: "land" }];
      // Replacing the text between press and release would swallow the click.
      const setting = JSON.stringify(lines);
      if (setting !== button.setting) button.replaceChildren(...lines.map(line));
      button.setting = setting;
    }
    return [...placed.values()].flatMap(lineBoxes);
  }

  #measure(text, { weight, spacing, family }) {
    const key = `${weight} ${family} ${text}`;
    if (!this.#widths.has(key)) {
      this.#ruler.font = `${weight} 100px ${getComputedStyle(this.node).getPropertyValue(family)}`;
      this.#widths.set(key, this.#ruler.measureText(text).width / 100 + spacing * [...text].length);
    }
    return this.#widths.get(key);
  }
}

function line({ text, size, face }) {
  const { weight, spacing, family } = FACES[face];
  const node = element("span", { class: face }, text);
  Object.assign(node.style, {
    fontFamily: `var(${family})`,
    fontSize: `${size}px`,
    fontWeight: weight,
    letterSpacing: `${spacing}em`,
  });
  return node;
}
