import { element } from "../dom.js";
import { isCovered, paintDot } from "./dots.js";
import { meet } from "./label-layout.js";
import { clamp } from "./viewport.js";

// A sub-region's colour is a tint of its land's: so much deeper or, below zero, paler.
const TINTS = [0.03, -0.4, 0.24, -0.2, 0.13, -0.55, 0.33, -0.08];
// How strongly the parts of a closed region show.
const HINT = 0.4;

export function dotRadius({ spacing }, viewport) {
  return clamp(0.5 * (spacing * Math.min(viewport.scaleX, viewport.scaleY)) ** 0.42, 0.65, 4.5);
}

/** Draws the lands, their borders and the dots on one canvas, and what is chosen or pointed at on another. */
export class Painter {
  ground = element("canvas");
  overlay = element("canvas");
  #paths = new WeakMap();

  load(root) {
    this.lands = root.children;
    this.restyle();
  }

  /** The colours are the style sheet's, so that the map and the lists agree in each theme. */
  restyle() {
    const frame = this.ground.parentElement;
    const style = getComputedStyle(frame);
    for (const name of ["paper", "sheet", "ink", "border"]) this[name] = style.getPropertyValue(`--${name}`);
    this.contrast = Number(style.getPropertyValue("--contrast"));
    this.colours = {};
    for (const { hue } of this.lands) {
      const probe = frame.appendChild(element("i", { class: `probe ${hue}` }));
      const { backgroundColor, borderTopColor, outlineColor, color } = getComputedStyle(probe);
      this.colours[hue] = { fill: backgroundColor, band: borderTopColor, dot: outlineColor, mark: color };
      probe.remove();
    }
  }

  paintGround({ open, closed }, viewport, labelBoxes) {
    const pen = blank(this.ground, viewport);
    const { matrix } = viewport;
    const shown = [...open, ...closed];
    for (const land of shown.filter(({ lineage }) => lineage.length === 1)) {
      const { fill, band, mark } = this.colours[land.hue];
      const coast = this.#path(land, matrix);
      const tint = (path, { colour }, strength) => {
        const amount = TINTS[colour] * strength * this.contrast;
        cover(pen, path, amount > 0 ? band : this.sheet, Math.abs(amount));
      };
      const parts = (regions) => regions.filter((region) => region.lineage[0] === land);
      pen.save();
      pen.clip(coast, "evenodd");
      cover(pen, coast, fill, 1);
      for (const region of parts(closed)) {
        if (region !== land) tint(this.#path(region, matrix), region, 1);
        for (const child of region.children) {
          const path = this.#path(child, matrix);
          tint(path, child, HINT);
          stroke(pen, path, mark, 0.6, 0.17);
        }
      }
      // The ribbon of deeper colour that an atlas runs along the inside of a border.
      const ribbon = clamp(Math.min(viewport.width, viewport.height) / 55, 8, 18);
      for (const width of [ribbon, ribbon / 2]) stroke(pen, coast, band, width, 0.35 * this.contrast);
      for (const region of parts(shown).filter((part) => part !== land)) {
        stroke(
          pen,
          this.#path(region, matrix),
          mark,
          region.children.length && open.includes(region) ? 1.5 : 0.8,
          0.42,
        );
      }
      pen.restore();
    }
    for (const region of closed) this.#paintDots(pen, region, viewport, labelBoxes);
    for (const land of this.lands)
      stroke(pen, this.#path(land, matrix), this.border, open.length ? 1.4 : 1, 1);
  }

  /** Dots under a label are faint, so that they do not read as strokes of its characters. */
  #paintDots(pen, region, viewport, labelBoxes) {
    const radius = dotRadius(region, viewport);
    // Small dots are many, and at full strength would drown the labels.
    const opacity = clamp(Math.min(0.1 + radius / 3.4, (region.spacing * viewport.scaleX) / 14), 0.1, 0.8);
    pen.fillStyle = this.colours[region.hue].dot;
    const [left, top] = viewport.toScreen(region.bounds.left, region.bounds.top);
    const [right, bottom] = viewport.toScreen(region.bounds.right, region.bounds.bottom);
    const near = labelBoxes.filter((box) => meet(box, { left, top, right, bottom }));
    for (const dot of region.dots) {
      const [x, y] = viewport.toScreen(dot.x, dot.y);
      if (x < -radius || y < -radius || x > viewport.width + radius || y > viewport.height + radius) continue;
      pen.globalAlpha = isCovered(x, y, near) ? opacity / 4 : opacity;
      paintDot(pen, x, y, radius);
    }
  }

  paintOverlay(viewport, chosen, pointed) {
    const pen = blank(this.overlay, viewport);
    const { matrix } = viewport;
    if (chosen.region) {
      // Veils thicken with each step up the tree, so that siblings stand out from the lands beyond.
      for (const region of chosen.region.lineage.slice(-2)) {
        const around = this.#path(region, matrix);
        around.rect(0, 0, viewport.width, viewport.height);
        cover(pen, around, this.paper, 0.33);
      }
    }
    for (const [{ region }, width] of [
      [pointed, 1.6],
      [chosen, 2.2],
    ]) {
      if (region) stroke(pen, this.#path(region, matrix), this.colours[region.hue].mark, width, 1);
    }
    pen.globalAlpha = 1;
    for (const { dot } of [pointed, chosen]) {
      if (!dot) continue;
      for (const [colour, radius] of [
        [this.ink, 8],
        [this.paper, 6.5],
        [this.ink, 3.5],
      ]) {
        pen.fillStyle = colour;
        paintDot(pen, ...viewport.toScreen(dot.x, dot.y), radius);
      }
    }
  }

  /** A region's outline in pixels, so that lines keep their width at any zoom. */
  #path(region, matrix) {
    if (!this.#paths.has(region)) this.#paths.set(region, outlinePath(region));
    const path = new Path2D();
    path.addPath(this.#paths.get(region), matrix);
    return path;
  }
}

function outlinePath({ outline }) {
  const path = new Path2D();
  for (const ring of outline) {
    path.moveTo(...ring[0]);
    for (const [x, y] of ring) path.lineTo(x, y);
    path.closePath();
  }
  return path;
}

function blank(canvas, { width, height }) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  return pen;
}

function cover(pen, path, fillStyle, globalAlpha) {
  Object.assign(pen, { fillStyle, globalAlpha }).fill(path, "evenodd");
}

function stroke(pen, path, strokeStyle, lineWidth, globalAlpha) {
  Object.assign(pen, { strokeStyle, lineWidth, globalAlpha }).stroke(path);
}
