// A hand that clicks is never quite still.
const CLICK_SLACK = 5;
const KEY_STEP = 60;
export const ZOOM_STEP = 1.6;
const KEY_PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };

/** Turn mouse, touch and keys on `node` into pan(dx, dy), zoom(factor, x, y), hover(x, y), leave() and tap(x, y). */
export function listenForGestures(node, { pan, zoom, hover, leave, tap }) {
  const pressed = new Map();
  let travelled = 0;
  const place = (event) => {
    const frame = node.getBoundingClientRect();
    return [event.clientX - frame.left, event.clientY - frame.top];
  };

  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (!pressed.size) travelled = 0;
    pressed.set(event.pointerId, place(event));
  });
  node.addEventListener("pointermove", (event) => {
    const [x, y] = place(event);
    const last = pressed.get(event.pointerId);
    if (!last) return event.target.closest("button") ? undefined : hover(x, y);
    pressed.set(event.pointerId, [x, y]);
    travelled += Math.hypot(x - last[0], y - last[1]);
    if (travelled < CLICK_SLACK) return;
    // Captured only now, or a plain click would never reach a label.
    node.setPointerCapture(event.pointerId);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return pan(x - last[0], y - last[1]);
    const reach = ([fromX, fromY]) => Math.hypot(fromX - other[0], fromY - other[1]) || 1;
    zoom(reach([x, y]) / reach(last), ...other);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, (event) => pressed.delete(event.pointerId));
  }
  node.addEventListener("pointerleave", leave);
  node.addEventListener("click", (event) => {
    if (travelled < CLICK_SLACK && !event.target.closest("button")) tap(...place(event));
  });
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A touchpad's pinch arrives as small wheel steps with Ctrl held.
    zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), ...place(event));
  };
  node.addEventListener("wheel", wheel, { passive: false });
  node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEY_PANS) pan(...KEY_PANS[event.key].map((step) => step * KEY_STEP));
    else if (event.key in KEY_ZOOMS) zoom(KEY_ZOOMS[event.key]);
    else return;
    event.preventDefault();
  });
}
