import { element } from "./dom.js";
import { clamp } from "./viewport.js";

// Below this radius a square looks the same as a disc and is drawn much faster.
const SMALLEST_DISC = 1.2;

/** Draws the lands, their borders and the dots on one canvas, and what is chosen or pointed at on another. */
export class Painter {
  ground = element("canvas");
  overlay = element("canvas");

  load({ width, height, regions, dots }) {
    this.dots = dots;
    this.spacing = Math.sqrt((width * height) / Math.max(1, dots.id.length));
    this.lands = new Map(
      regions.map((region) => [region.id, { region, path: outlinePath(region), dots: [] }]),
    );
    for (const [dot, id] of dots.region.entries()) this.lands.get(id)?.dots.push(dot);
    this.restyle();
  }

  /** The colours are the style sheet's, so that the map and the lists agree in each theme. */
  restyle() {
    const frame = this.ground.parentElement;
    const style = getComputedStyle(frame);
    for (const name of ["paper", "ink", "border"]) this[name] = style.getPropertyValue(`--${name}`);
    for (const land of this.lands.values()) {
      const probe = frame.appendChild(element("i", { class: `probe hue-${land.region.colour}` }));
      const { backgroundColor, borderTopColor, color } = getComputedStyle(probe);
      Object.assign(land, { fill: backgroundColor, band: borderTopColor, mark: color });
      probe.remove();
    }
  }

  dotRadius(viewport) {
    return clamp(0.55 * (this.spacing * Math.min(viewport.scaleX, viewport.scaleY)) ** 0.4, 0.8, 4.5);
  }

  paintGround(viewport, labelBoxes) {
    const pen = blank(this.ground, viewport);
    for (const land of this.lands.values()) {
      land.onScreen = new Path2D();
      land.onScreen.addPath(land.path, viewport.matrix);
      pen.save();
      pen.clip(land.onScreen, "evenodd");
      pen.fillStyle = land.fill;
      pen.fill(land.onScreen, "evenodd");
      // The ribbon of deeper colour that an atlas runs along the inside of a border.
      pen.globalAlpha = 0.3;
      for (const width of [16, 8]) stroke(pen, land.onScreen, land.band, width);
      pen.restore();
    }
    for (const land of this.lands.values()) this.#paintDots(pen, land, viewport, labelBoxes);
    for (const land of this.lands.values()) stroke(pen, land.onScreen, this.border, 1);
  }

  /** Dots under a label are faint, so that they do not read as strokes of its characters. */
  #paintDots(pen, land, viewport, labelBoxes) {
    const radius = this.dotRadius(viewport);
    // Small dots are many, and at full strength would drown the labels.
    const opacity = clamp(0.15 + radius / 4, 0.35, 0.7);
    pen.fillStyle = land.mark;
    for (const dot of land.dots) {
      const [x, y] = viewport.toScreen(this.dots.x[dot], this.dots.y[dot]);
      if (x < -radius || y < -radius || x > viewport.width + radius || y > viewport.height + radius) continue;
      const covered = labelBoxes.some(
        (box) => x > box.left && x < box.right && y > box.top && y < box.bottom,
      );
      pen.globalAlpha = covered ? opacity / 4 : opacity;
      if (radius < SMALLEST_DISC) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      else disc(pen, x, y, radius);
    }
    pen.globalAlpha = 1;
  }

  paintOverlay(viewport, chosen, pointed) {
    const pen = blank(this.overlay, viewport);
    if (chosen.region) {
      pen.fillStyle = this.paper;
      pen.globalAlpha = 0.3;
      for (const { region, onScreen } of this.lands.values()) {
        if (region !== chosen.region && region !== pointed.region) pen.fill(onScreen, "evenodd");
      }
      pen.globalAlpha = 1;
    }
    for (const [{ region }, width] of [
      [pointed, 1.6],
      [chosen, 2.4],
    ]) {
      const land = this.lands.get(region?.id);
      if (land) stroke(pen, land.onScreen, land.mark, width);
    }
    for (const { dot } of [pointed, chosen]) {
      if (dot === null) continue;
      const at = viewport.toScreen(this.dots.x[dot], this.dots.y[dot]);
      for (const [colour, extra] of [
        [this.ink, 6],
        [this.paper, 4.5],
        [this.ink, 1.5],
      ]) {
        pen.fillStyle = colour;
        disc(pen, ...at, this.dotRadius(viewport) + extra);
      }
    }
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

function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
