import { button, element } from "./dom.js";
import { say } from "./strings.js";

/**
 * Ask before doing `act`, in a dialog within `parent`. With `field`, `act` gets what was typed. The dialog stays
 * open while that works, and shows why if it fails. Gives whether it was done.
 */
export function askFirst(parent, { title, lines = [], action, danger, field }, act) {
  const input = field && element("input", { type: "text", spellcheck: "false", "aria-label": field.name });
  const problem = element("p", { class: "problem", role: "alert" });
  const bar = element("progress", { hidden: "", "aria-label": action });
  const cancel = button(say.cancel, () => dialog.close());
  const go = element("button", { class: danger ? "danger" : "primary" }, action);
  const setBusy = (busy) => {
    go.disabled = cancel.disabled = busy;
    bar.hidden = !busy;
  };
  const submit = async (event) => {
    event.preventDefault();
    problem.textContent = "";
    setBusy(true);
    try {
      await act(input?.value);
      dialog.close("done");
    } catch (error) {
      problem.textContent = error.message;
    }
    setBusy(false);
  };
  const texts = lines.map((line) => element("p", {}, line));
  const actions = element("div", { class: "actions" }, go, cancel);
  const dialog = element(
    "dialog",
    {
      "aria-label": title,
      keydown: (event) => event.stopPropagation(),
      cancel: (event) => go.disabled && event.preventDefault(),
    },
    element("form", { submit }, element("h2", {}, title), texts, input, problem, bar, actions),
  );
  parent.append(dialog);
  dialog.showModal();
  if (input) Object.assign(input, { value: field.value ?? "" }).select();
  (input ?? cancel).focus(); // so that a hasty Enter deletes nothing
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    }),
  );
}
