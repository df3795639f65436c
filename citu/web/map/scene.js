import { Territory } from "./territory.js";

// A region opens when zooming has made it about this share of the frame.
const OPENS_AT_SHARE = 0.3;
const OPENS_FROM_ZOOM = 1.5;
// The chosen region stays open down to this share of the zoom at which it fills the frame.
const STAYS_OPEN = 0.75;

/**
 * What one view shows. The `open` regions give way to their children, outermost first;
 * the `closed` ones tile the frame and carry the labels and dots.
 */
export function sceneOf(root, viewport, chosen) {
  const [open, closed] = [[], []];
  const opens = (region) => {
    if (!region.children.length) return false;
    if (
      chosen?.lineage.includes(region) &&
      viewport.zoom >= STAYS_OPEN * viewport.framing(region.bounds).zoom
    ) {
      return true;
    }
    // Once a region is chosen, the rest are its surroundings.
    const aside = chosen && !region.lineage.includes(chosen);
    const share = (region.area * viewport.scaleX * viewport.scaleY) / (viewport.width * viewport.height);
    return viewport.zoom >= OPENS_FROM_ZOOM && share >= (aside ? 4 : 1) * OPENS_AT_SHARE;
  };
  const visit = (region) => {
    if (!viewport.shows(region.bounds)) return;
    if (!opens(region)) return closed.push(region);
    open.push(region);
    for (const child of region.children) visit(child);
  };
  for (const region of root.children) visit(region);
  return { open, closed, territory: new Territory(closed, viewport.bounds) };
}
