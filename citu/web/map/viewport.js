const MARGIN = 22;
// A self-organising map keeps neighbourhoods, not distances, so it may be stretched a little to fill its frame.
const MAX_STRETCH = 1.5;
// The deepest zoom leaves about this many documents in the frame.
const FEWEST_IN_VIEW = 8;
// How much of the frame a region takes when it is flown to.
const FILL = 0.94;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Which part of the map the frame shows: converts between map units and pixels. */
export class Viewport {
  zoom = 1;
  width = 0;
  height = 0;

  constructor(mapWidth, mapHeight, documents) {
    this.deepest = Math.max(4, Math.sqrt(documents / FEWEST_IN_VIEW));
    Object.assign(this, { mapWidth, mapHeight, centreX: mapWidth / 2, centreY: mapHeight / 2 });
  }

  resize(width, height) {
    const margin = Math.min(MARGIN, width / 40);
    const [x, y] = [(width - 2 * margin) / this.mapWidth, (height - 2 * margin) / this.mapHeight];
    Object.assign(this, { width, height, margin });
    this.fitX = Math.min(x, y * MAX_STRETCH);
    this.fitY = Math.min(y, x * MAX_STRETCH);
    this.panBy(0, 0);
  }

  get scaleX() {
    return this.fitX * this.zoom;
  }

  get scaleY() {
    return this.fitY * this.zoom;
  }

  toScreen(x, y) {
    return [
      (x - this.centreX) * this.scaleX + this.width / 2,
      (y - this.centreY) * this.scaleY + this.height / 2,
    ];
  }

  toMap(x, y) {
    return [
      (x - this.width / 2) / this.scaleX + this.centreX,
      (y - this.height / 2) / this.scaleY + this.centreY,
    ];
  }

  get matrix() {
    return new DOMMatrix([this.scaleX, 0, 0, this.scaleY, ...this.toScreen(0, 0)]);
  }

  /** The part of the map that is in the frame. */
  get bounds() {
    const [[left, top], [right, bottom]] = [this.toMap(0, 0), this.toMap(this.width, this.height)];
    return { left, top, right, bottom };
  }

  shows({ left, top, right, bottom }) {
    const frame = this.bounds;
    return left < frame.right && right > frame.left && top < frame.bottom && bottom > frame.top;
  }

  /** The view in which these bounds fill the frame. */
  framing({ left, top, right, bottom }) {
    const across = (this.width - 2 * this.margin) / ((right - left) * this.fitX);
    const down = (this.height - 2 * this.margin) / ((bottom - top) * this.fitY);
    const zoom = clamp(FILL * Math.min(across, down), 1, this.deepest);
    return { zoom, centreX: (left + right) / 2, centreY: (top + bottom) / 2 };
  }

  /** A function that goes a share of the way from here to `bounds`, and says whether that is any way at all. */
  routeTo(bounds) {
    const { zoom, centreX, centreY } = this;
    return (share) => {
      Object.assign(this, this.framing(bounds));
      this.panBy(0, 0);
      const goes = Math.hypot(this.zoom - zoom, this.centreX - centreX, this.centreY - centreY) > 1e-6;
      // The frame's edges move evenly, so nothing swings out of view on the way.
      const between = (from, to) => from + (to - from) * share;
      this.zoom = 1 / between(1 / zoom, 1 / this.zoom);
      [this.centreX, this.centreY] = [between(centreX, this.centreX), between(centreY, this.centreY)];
      return goes;
    };
  }

  /** The map cannot be dragged out of its frame. */
  panBy(dx, dy) {
    const within = (centre, pixels, scale, extent) => {
      const half = Math.min((pixels / 2 - this.margin) / scale, extent / 2);
      return clamp(centre, half, extent - half);
    };
    this.centreX = within(this.centreX - dx / this.scaleX, this.width, this.scaleX, this.mapWidth);
    this.centreY = within(this.centreY - dy / this.scaleY, this.height, this.scaleY, this.mapHeight);
  }

  /** Zoom, keeping what is under the pixel (x, y) there. */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const held = this.toMap(x, y);
    this.zoom = clamp(this.zoom * factor, 1, this.deepest);
    const [movedX, movedY] = this.toScreen(...held);
    this.panBy(x - movedX, y - movedY);
  }
}
