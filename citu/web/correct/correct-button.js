import { element } from "../dom.js";
import { words } from "./correct-strings.js";

let open = null;

/** The corrections tool says here how a subject is opened. Where there is no such tool, there are no buttons. */
export function onCorrect(handler) {
  open = handler;
}

/** `subject` is `{region}`, `{reading}` or `{hits}`, the last as the parameters of a selection. */
export function correctButton(subject) {
  const click = () => open(subject);
  return open && element("button", { type: "button", class: "correct", click }, words.correct);
}
