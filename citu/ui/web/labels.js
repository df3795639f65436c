import { CHINESE, element } from "./dom.js";
import { LINE_HEIGHT, placeLabels } from "./label-layout.js";

const LEAD = { weight: 700, spacing: 0.06, family: "--display" };
const OTHER = { weight: 400, spacing: 0, family: "--body" };

/** The regions' labels: buttons that lie over the map. */
export class Labels {
  node = element("div", { class: "labels", ...CHINESE });
  #buttons = new Map();
  #widths = new Map();
  #ruler = document.createElement("canvas").getContext("2d");

  constructor({ choose, point }) {
    Object.assign(this, { choose, point });
    this.node.style.lineHeight = LINE_HEIGHT;
  }

  load(regions) {
    const button = (region) =>
      element("button", {
        type: "button",
        class: `label hue-${region.colour}`,
        "aria-label": region.label,
        click: () => this.choose({ region: region.id }),
        pointerenter: () => this.point({ region }),
      });
    this.#buttons = new Map(regions.map((region) => [region, button(region)]));
    this.node.replaceChildren(...this.#buttons.values());
  }

  select(chosen) {
    for (const [region, button] of this.#buttons) button.ariaPressed = region === chosen;
  }

  /** Returns the boxes that the labels now cover. */
  place(territory, viewport, obstacles) {
    const measure = (text, isLead) => this.#measure(text, isLead ? LEAD : OTHER);
    const placed = placeLabels({
      regions: [...this.#buttons.keys()],
      territory,
      viewport,
      obstacles,
      measure,
    });
    for (const [region, button] of this.#buttons) {
      const box = placed.get(region);
      // One with no room stays in the tab order, and shows itself in a corner when it has the focus.
      button.classList.toggle("unplaced", !box);
      for (const side of ["left", "top", "width", "height"]) button.style[side] = box ? `${box[side]}px` : "";
      const lines = box?.lines ?? [{ text: region.label, size: 14, isLead: true }];
      // Replacing the text between press and release would swallow the click.
      const setting = JSON.stringify(lines);
      if (setting !== button.setting) button.replaceChildren(...lines.map(line));
      button.setting = setting;
    }
    return [...placed.values()];
  }

  #measure(text, { weight, spacing, family }) {
    const key = `${weight} ${text}`;
    if (!this.#widths.has(key)) {
      this.#ruler.font = `${weight} 100px ${getComputedStyle(this.node).getPropertyValue(family)}`;
      this.#widths.set(key, this.#ruler.measureText(text).width / 100 + spacing * [...text].length);
    }
    return this.#widths.get(key);
  }
}

function line({ text, size, isLead }) {
  const { weight, spacing, family } = isLead ? LEAD : OTHER;
  const node = element("span", {}, text);
  Object.assign(node.style, {
    fontFamily: `var(${family})`,
    fontSize: `${size}px`,
    fontWeight: weight,
    letterSpacing: `${spacing}em`,
  });
  return node;
}
