const ROWS = 600;

/** Which region a point of the map lies in. Label placement asks thousands of times a frame. */
export class Territory {
  #rows = Array.from({ length: ROWS }, () => []);

  /** Cuts a band of the map into thin rows, and each row into the stretches that the even-odd rule gives to each region. */
  constructor(regions, { top, bottom }) {
    this.top = top;
    this.step = (bottom - top) / ROWS;
    for (const region of regions) {
      const crossings = this.#rows.map(() => []);
      for (const ring of region.outline) {
        ring.forEach(([x0, y0], index) => {
          const [x1, y1] = ring[(index + 1) % ring.length];
          const [first, end] = [Math.min(y0, y1), Math.max(y0, y1)].map((y) =>
            Math.ceil((y - top) / this.step - 0.5),
          );
          for (let row = Math.max(first, 0); row < Math.min(end, ROWS); row++) {
            crossings[row].push(x0 + ((x1 - x0) * (top + (row + 0.5) * this.step - y0)) / (y1 - y0));
          }
        });
      }
      crossings.forEach((xs, row) => {
        xs.sort((a, b) => a - b);
        for (let i = 0; i < xs.length; i += 2) this.#rows[row].push({ from: xs[i], to: xs[i + 1], region });
      });
    }
  }

  /** The region at (x, y), and how far it reaches left and right from there. */
  stretchAt(x, y) {
    return this.#rows[Math.floor((y - this.top) / this.step)]?.find(({ from, to }) => from <= x && x <= to);
  }

  regionAt(x, y) {
    return this.stretchAt(x, y)?.region ?? null;
  }
}
