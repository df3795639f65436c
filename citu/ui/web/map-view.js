import { CHINESE, element, signButton } from "./dom.js";
import { listenForGestures, ZOOM_STEP } from "./gestures.js";
import { boxAt, meet } from "./label-layout.js";
import { Labels } from "./labels.js";
import { Painter } from "./painter.js";
import { say } from "./strings.js";
import { Territory } from "./territory.js";
import { clamp, Viewport } from "./viewport.js";

const DOT_REACH = 4;
const RING = { width: 20, height: 20 };
const NOTHING = { region: null, dot: null };

/** The map. It tells `choose` what was clicked, and shows what `select` says. `controls` go beside it. */
export class MapView {
  #chosen = NOTHING;
  #pointed = NOTHING;
  #moved = true;
  #frame = null;
  #labelBoxes = [];

  constructor(choose) {
    this.painter = new Painter();
    this.labels = new Labels({ choose, point: (target) => this.point(target) });
    this.tip = element("div", { class: "tip", role: "tooltip", hidden: "", ...CHINESE });
    const zoom = (...how) => this.#move(() => this.viewport.zoomBy(...how));
    this.controls = element(
      "div",
      { class: "controls" },
      signButton("+", say.zoomIn, () => zoom(ZOOM_STEP)),
      signButton("−", say.zoomOut, () => zoom(1 / ZOOM_STEP)),
      signButton("⌂", say.zoomFit, () => zoom(0)),
    );
    const layers = [this.painter.ground, this.painter.overlay, this.labels.node, this.tip];
    this.node = element("section", { class: "map", "aria-label": say.map }, layers);
    listenForGestures(this.node, {
      zoom,
      pan: (dx, dy) => this.#move(() => this.viewport.panBy(dx, dy)),
      hover: (x, y) => this.#point(this.#at(x, y)),
      leave: () => this.#point(NOTHING),
      tap: (x, y) => {
        const { region, dot } = this.#at(x, y);
        choose({ region: region?.id, doc: this.dots.id[dot] });
      },
    });
    new ResizeObserver(() => this.#resize()).observe(this.node);
  }

  load(atlas) {
    this.dots = atlas.dots;
    this.regions = new Map(atlas.regions.map((region) => [region.id, region]));
    this.territory = new Territory(atlas);
    this.viewport = new Viewport(atlas.width, atlas.height);
    this.#chosen = NOTHING;
    this.painter.load(atlas);
    this.labels.load(atlas.regions);
    this.#resize();
  }

  select(region, dot) {
    this.#chosen = { region, dot };
    this.labels.select(region);
    this.#repaint();
  }

  /** Show where a region or a document is, without choosing it. */
  point({ region = null, doc = null }) {
    const dot = doc === null ? -1 : this.dots.id.indexOf(doc);
    this.#point({ region, dot: dot < 0 ? null : dot }, false);
  }

  restyle() {
    if (this.viewport) this.#move(() => this.painter.restyle());
  }

  #resize() {
    const { clientWidth, clientHeight } = this.node;
    if (this.viewport && clientWidth) this.#move(() => this.viewport.resize(clientWidth, clientHeight));
  }

  #move(change) {
    change();
    this.#moved = true;
    this.#point(NOTHING);
    this.#repaint();
  }

  /** The nearest dot within reach of a pixel, and the region there. */
  #at(x, y) {
    const { dots, viewport } = this;
    const [mapX, mapY] = viewport.toMap(x, y);
    const { scaleX, scaleY } = viewport;
    let nearest = (this.painter.dotRadius(viewport) + DOT_REACH) ** 2;
    let dot = null;
    for (let i = 0; i < dots.x.length; i++) {
      const distance = ((dots.x[i] - mapX) * scaleX) ** 2 + ((dots.y[i] - mapY) * scaleY) ** 2;
      if (distance < nearest) [nearest, dot] = [distance, i];
    }
    return { dot, region: this.regions.get(dots.region[dot]) ?? this.territory.regionAt(mapX, mapY) };
  }

  #point(pointed, withTitle = true) {
    if (pointed.dot === this.#pointed.dot && pointed.region === this.#pointed.region) return;
    this.#pointed = pointed;
    this.node.classList.toggle("on-dot", pointed.dot !== null);
    this.tip.hidden = pointed.dot === null || !withTitle;
    if (!this.tip.hidden) this.#showTitle(pointed.dot);
    this.#repaint();
  }

  #showTitle(dot) {
    const { tip, dots, viewport } = this;
    const [x, y] = viewport.toScreen(dots.x[dot], dots.y[dot]);
    tip.textContent = dots.title[dot] || say.untitled;
    const left = clamp(x - tip.offsetWidth / 2, 4, viewport.width - tip.offsetWidth - 4);
    const above = y - tip.offsetHeight - 14;
    tip.style.translate = `${Math.round(left)}px ${Math.round(above < 4 ? y + 18 : above)}px`;
  }

  #repaint() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      if (!this.viewport.width) return;
      // A label steps aside for the ring around the open document.
      const { dot } = this.#chosen;
      const rings =
        dot === null ? [] : [boxAt(this.viewport.toScreen(this.dots.x[dot], this.dots.y[dot]), RING)];
      if (this.#moved || rings.some((ring) => this.#labelBoxes.some((box) => meet(box, ring)))) {
        this.#labelBoxes = this.labels.place(this.territory, this.viewport, rings);
        this.painter.paintGround(this.viewport, this.#labelBoxes);
        this.#moved = false;
      }
      this.painter.paintOverlay(this.viewport, this.#chosen, this.#pointed);
    });
  }
}
