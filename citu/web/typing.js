// What the whole page needs to know of the keyboard.

// Browsers give this code to a key that an input method has taken.
const TAKEN = 229;

let isComposing = false;

/** `inUse` tells whether the user's last step was a key, and not a click or a touch. */
export const keyboard = { inUse: false };

/**
 * Keep the keys of an input method from the page: Enter accepts its text, and Escape drops it. Chromium and
 * Firefox send such a key before the composition ends, but Safari after, when only its code tells.
 */
export function watchTyping() {
  const listen = (type, listener) => window.addEventListener(type, listener, true);
  for (const type of ["compositionstart", "compositionend", "focusout"]) {
    listen(type, () => {
      isComposing = type === "compositionstart";
    });
  }
  listen("pointerdown", () => {
    keyboard.inUse = false;
  });
  listen("keydown", (event) => {
    keyboard.inUse = true;
    if (!isComposing && !event.isComposing && event.keyCode !== TAKEN) return;
    event.stopImmediatePropagation();
    if (["Enter", "Escape"].includes(event.key)) event.preventDefault();
  });
}
