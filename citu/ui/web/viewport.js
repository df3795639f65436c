const MARGIN = 22;
// A self-organising map keeps neighbourhoods, not distances, so it may be stretched a little to fill its frame.
const MAX_STRETCH = 1.5;
const WIDEST_CELL = 400;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Which part of the map the frame shows: converts between map units and pixels. */
export class Viewport {
  zoom = 1;
  width = 0;
  height = 0;

  constructor(mapWidth, mapHeight) {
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
    this.zoom = clamp(this.zoom * factor, 1, Math.max(4, WIDEST_CELL / this.fitX));
    const [movedX, movedY] = this.toScreen(...held);
    this.panBy(x - movedX, y - movedY);
  }
}
