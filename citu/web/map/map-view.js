import { button, CHINESE, element, signButton } from "../dom.js";
import { Latest } from "../latest.js";
import { say } from "../strings.js";
import { paintColours } from "./colour-painter.js";
import { listenForGestures, ZOOM_STEP } from "./gestures.js";
import { extentOf, hasHitsBeyond, paintHits } from "./hit-painter.js";
import { boxAt, meet } from "./label-layout.js";
import { Labels } from "./labels.js";
import { dotRadius, Painter } from "./painter.js";
import { sceneOf } from "./scene.js";
import { clamp, Viewport } from "./viewport.js";

const DOT_REACH = 4;
// Pixels between dots, below which they are a texture, and a click on one is meant for its region.
const STIPPLE = 14;
const RING = { width: 20, height: 20 };
const FLIGHT_MS = 380;
// Without a flight, the map waits so long for a chosen region's parts, and then needs painting only once.
const DETAIL_MS = 120;
const NOTHING = { region: null, dot: null };

const sizeOf = ({ clientWidth, clientHeight }) => `${clientWidth} ${clientHeight}`;

/** The map. It tells `choose` what was clicked, and shows what `select` says. `controls` go beside it. */
export class MapView {
  #chosen = NOTHING;
  #pointed = NOTHING;
  #pointing = new Latest();
  #tappedDoc = null;
  #moved = true;
  #frame = null;
  #flight = null;
  #scene = null;
  #labelBoxes = [];
  #lit = null;
  #coloured = null;
  #size = "";
  #waitsUntil = 0;

  constructor(choose, fail) {
    this.fail = fail;
    this.painter = new Painter();
    this.labels = new Labels({ choose, point: (target) => this.point(target) });
    this.tip = element("div", { class: "tip", role: "tooltip", hidden: "", ...CHINESE });
    const steer = (change) => {
      this.#flight = null;
      this.#move(change);
    };
    const zoom = (...how) => steer(() => this.viewport.zoomBy(...how));
    this.beyond = button(say.hitsBeyond, () => this.#showAllHits(), { class: "beyond", hidden: "" });
    this.controls = element(
      "div",
      { class: "controls" },
      this.beyond,
      signButton("+", say.zoomIn, () => zoom(ZOOM_STEP)),
      signButton("−", say.zoomOut, () => zoom(1 / ZOOM_STEP)),
      signButton("⌂", say.zoomFit, () => zoom(0)),
    );
    const layers = [this.painter.ground, this.painter.overlay, this.labels.node, this.tip];
    this.node = element("section", { class: "map", "aria-label": say.map }, layers);
    listenForGestures(this.node, {
      zoom,
      pan: (dx, dy) => steer(() => this.viewport.panBy(dx, dy)),
      hover: (x, y) => this.#hover(this.#at(x, y)),
      leave: () => this.#point(NOTHING),
      tap: (x, y) => {
        const { region, dot: nearest } = this.#at(x, y);
        const stippled = region?.opens && region.spacing * this.viewport.scaleX < STIPPLE;
        const dot = stippled ? null : nearest;
        this.#tappedDoc = dot?.id ?? null;
        // Reading one dot after another within the chosen region keeps its list.
        const stays = dot && region.lineage.includes(this.#chosen.region);
        choose({ region: (stays ? this.#chosen.region : region)?.id, doc: dot?.id });
      },
    });
    new ResizeObserver(() => this.#size !== sizeOf(this.node) && this.#resize()).observe(this.node);
  }

  /** A map that was corrected or has grown is seen from where the last one was. */
  load(topics, keepsView) {
    const { zoom, centreX, centreY } = this.viewport ?? {};
    this.topics = topics;
    this.viewport = new Viewport(topics.width, topics.height, topics.root.size);
    if (keepsView) Object.assign(this.viewport, { zoom, centreX, centreY });
    [this.#chosen, this.#scene, this.#flight] = [NOTHING, null, null];
    this.painter.load(topics.root);
    this.#resize();
  }

  /** A newly chosen region fills the frame. One with no parts is shown among its siblings. */
  select(region, dot, keepsView) {
    const arrives = region !== this.#chosen.region;
    this.#chosen = { region, dot };
    this.labels.select(region);
    const { viewport } = this;
    const lost = dot && !viewport.shows({ left: dot.x, right: dot.x, top: dot.y, bottom: dot.y });
    // A dot that was clicked stays under the pointer.
    if (!keepsView && (lost || (arrives && dot?.id !== this.#tappedDoc))) {
      this.#flyTo(((region?.opens ? region : region?.parent) ?? this.topics.root).bounds);
    }
    if (arrives && region?.opens && !region.fetched) {
      this.#fetch(region);
      this.#waitsUntil = performance.now() + DETAIL_MS;
    }
    this.#moved ||= arrives;
    this.#repaint();
  }

  #flyTo(bounds) {
    const still = !this.#scene || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#flight = {
      route: this.viewport.routeTo(bounds),
      ends: performance.now() + (still ? 0 : FLIGHT_MS),
    };
    this.#repaint();
  }

  #showAllHits() {
    this.beyond.nextElementSibling.focus(); // this button is about to go
    this.#flyTo(extentOf(this.#lit));
  }

  /** Show where a region or a document is, without choosing it. */
  async point({ region = null, doc = null }) {
    this.#point({ region, dot: null });
    const pointing = this.#pointing.begin();
    if (doc === null) return;
    const dot = await this.topics.dot(doc).catch(this.fail);
    if (dot && !pointing.aborted) this.#point({ region, dot });
  }

  /** Show a search's hits and their counts or, given null, none. */
  light(found) {
    if (!found && !this.#lit) return;
    this.#lit = found?.dots;
    this.labels.counts = found?.counts;
    this.#move();
  }

  /** Paint the dots in their classes' colours, in place of the hits, or given null stop that. */
  colour(dots) {
    this.#coloured = dots;
    this.#resize(); // the legend takes room, and one painting serves for both
    if (this.viewport) this.#move();
  }

  restyle() {
    if (this.viewport) this.#move(() => this.painter.restyle());
  }

  #resize() {
    const { clientWidth, clientHeight } = this.node;
    this.#size = sizeOf(this.node);
    if (this.viewport && clientWidth) this.#move(() => this.viewport.resize(clientWidth, clientHeight));
  }

  #move(change) {
    change?.();
    this.#moved = true;
    this.#point(NOTHING);
    this.#repaint();
  }

  /** The closed region at a pixel, and its nearest dot within reach. */
  #at(x, y) {
    const [mapX, mapY] = this.viewport.toMap(x, y);
    const region = this.#scene?.territory.regionAt(mapX, mapY);
    if (!region) return NOTHING;
    const { scaleX, scaleY } = this.viewport;
    const radius = dotRadius(region, this.viewport);
    let nearest = (radius + DOT_REACH) ** 2;
    let dot = null;
    for (const other of region.dots) {
      const distance = ((other.x - mapX) * scaleX) ** 2 + ((other.y - mapY) * scaleY) ** 2;
      if (distance < nearest) [nearest, dot] = [distance, other];
    }
    return { region, dot };
  }

  async #hover(pointed) {
    if (!this.#point(pointed) || !pointed.dot) return;
    const dot = await this.topics.dot(pointed.dot.id).catch(this.fail);
    if (dot && pointed === this.#pointed) this.#showTitle(dot);
  }

  /** Returns whether anything changed. */
  #point(pointed) {
    if (pointed.dot === this.#pointed.dot && pointed.region === this.#pointed.region) return false;
    this.#pointed = pointed;
    this.node.classList.toggle("on-dot", pointed.dot !== null);
    this.tip.hidden = true;
    this.#repaint();
    return true;
  }

  #showTitle(dot) {
    const { tip, viewport } = this;
    const [x, y] = viewport.toScreen(dot.x, dot.y);
    tip.hidden = false;
    tip.textContent = dot.title || say.untitled;
    const left = clamp(x - tip.offsetWidth / 2, 4, viewport.width - tip.offsetWidth - 4);
    const above = y - tip.offsetHeight - 14;
    tip.style.translate = `${Math.round(left)}px ${Math.round(above < 4 ? y + 18 : above)}px`;
  }

  #repaint() {
    this.node.ariaBusy = true;
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      // Painting takes longer than the chosen region's parts usually do to come.
      if (this.#chosen.region?.fetched) this.#waitsUntil = 0;
      if (performance.now() < this.#waitsUntil && this.#flight?.ends < this.#waitsUntil) this.#repaint();
      else if (this.viewport.width) this.#paint();
      this.node.ariaBusy = this.#frame !== null;
    });
  }

  #paint() {
    const { viewport } = this;
    if (this.#flight) {
      const left = Math.max(0, this.#flight.ends - performance.now()) / FLIGHT_MS;
      const goes = this.#flight.route(1 - left ** 3);
      this.#moved = true;
      if (left && goes) this.#repaint();
      else this.#flight = null;
    }
    this.node.classList.toggle("flying", this.#flight !== null);
    // A label steps aside for the ring around the open document.
    const { region, dot } = this.#chosen;
    const rings = dot ? [boxAt(viewport.toScreen(dot.x, dot.y), RING)] : [];
    if (this.#moved || rings.some((ring) => this.#labelBoxes.some((box) => meet(box, ring)))) {
      this.#scene = sceneOf(this.topics.root, viewport, region);
      this.#labelBoxes = this.#flight ? [] : this.labels.place(this.#scene, viewport, rings);
      this.painter.paintGround(this.#scene, viewport, this.#labelBoxes);
      if (this.#coloured) paintColours(this.painter.ground, this.#coloured, viewport, this.#labelBoxes);
      else if (this.#lit) paintHits(this.painter.ground, this.#lit, viewport, this.#labelBoxes);
      this.beyond.hidden = !this.#lit || !hasHitsBeyond(this.#lit, viewport);
      this.#moved = false;
      if (!this.#flight) this.#fetchDetail();
    }
    this.painter.paintOverlay(viewport, this.#chosen, this.#pointed);
  }

  #fetchDetail() {
    for (const region of this.#scene.open.filter(({ fetched }) => !fetched)) this.#fetch(region);
  }

  #fetch(region) {
    const show = () => {
      if (!region.fetched) return;
      this.#moved = true;
      this.#repaint();
    };
    this.topics.open(region).then(show, this.fail);
  }
}
