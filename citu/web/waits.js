// One note at the foot of the window says what a slow request is doing, and offers to cancel it.
import { button, element } from "./dom.js";
import { say, translated } from "./strings.js";

export const PATIENCE_MS = 1200;
export const words = translated({
  en: { working: "Working", sending: "Sending the file", cancelling: "Cancelling…", cancelled: "Cancelled." },
  zh: { working: "正在处理", sending: "正在上传文件", cancelling: "正在取消…", cancelled: "已取消。" },
});

const overdue = new Set();
let note;

/** Work that may turn out slow. It shows only once it has, and the latest of several does. */
export class Wait {
  #timer;

  constructor(cancel) {
    Object.assign(this, { cancel, step: null, share: 0, isCancelled: false });
    this.#timer = setTimeout(() => {
      overdue.add(this);
      show();
    }, PATIENCE_MS);
  }

  tell(step, share) {
    Object.assign(this, { step, share });
    if (overdue.has(this)) show();
  }

  end() {
    clearTimeout(this.#timer);
    if (overdue.delete(this)) show();
  }
}

function show() {
  const wait = [...overdue].at(-1);
  if (!wait) return note.node.remove();
  note ??= makeNote();
  const text = wait.isCancelled ? words.cancelling : (wait.step ?? words.working);
  if (note.step.textContent !== text) note.step.textContent = note.bar.ariaLabel = text;
  if (wait.share) note.bar.value = wait.share;
  else note.bar.removeAttribute("value");
  note.cancel.disabled = wait.isCancelled;
  // Nothing outside an open dialog can be pressed.
  const parent = document.querySelector(".citu dialog[open]") ?? document.querySelector(".citu");
  if (note.node.parentElement !== parent) parent?.append(note.node);
}

function makeNote() {
  const [step, bar] = [element("span", { role: "status" }), element("progress")];
  const cancel = button(say.cancel, () => {
    for (const wait of overdue) {
      wait.isCancelled = true;
      wait.cancel();
    }
    show();
  });
  return { step, bar, cancel, node: element("div", { class: "wait" }, step, bar, cancel) };
}
