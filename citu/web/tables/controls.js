// The controls that the table, the timeline and the comparison share.
import { CHINESE, element, options } from "../dom.js";
import { words } from "./table-strings.js";

/** A list to choose from, and the label that holds it. `pairs` hold a value and its name. */
export function chooser(name, pairs, change) {
  const select = element("select", { "aria-label": name, change });
  offer(select, pairs);
  return [select, element("label", {}, element("span", { class: "hint" }, name), select)];
}

/** Replace a list's options, and keep its choice if that is still there. */
export function offer(select, pairs, suggested = pairs[0]?.[0]) {
  const chosen = pairs.some(([value]) => value === select.value) ? select.value : suggested;
  const key = JSON.stringify(pairs);
  // Replacing them would close the list under the user's hand.
  if (select.offered !== key) select.replaceChildren(...options(pairs));
  Object.assign(select, { offered: key, value: chosen });
}

/** A box for the user's own phrases, its label, and a function that gives them. */
export function phraseBox(change) {
  const input = element("input", {
    placeholder: words.phrasesExample,
    "aria-label": words.phrases,
    change,
    input: () => input.value || change(),
    ...CHINESE,
  });
  // Spaces part them too, but not between two Latin words.
  const typed = () =>
    input.value.split(/[,;，；、]|(?<![a-z])\s+|\s+(?![a-z])/iu).filter((one) => one.trim());
  return [typed, element("label", {}, input)];
}

/** Remember the last answer, so that a view can be drawn in another way without asking again. */
export function remembering(explorer, ask) {
  let last = null;
  return async (...question) => {
    const key = JSON.stringify([explorer.edition, question]);
    if (last?.key === key) return last.answer;
    const answer = await ask(...question);
    last = { key, answer };
    return answer;
  };
}
