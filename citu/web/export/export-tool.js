import { element } from "../dom.js";
import { pause } from "../latest.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { scopeText } from "../tables/scope.js";
import { words } from "./export-strings.js";

const POLL_MS = 200;

/** Downloads the map, or what the filter leaves of it, in a format of the user's choice. */
export function exportTool({ source, explorer }) {
  if (!source.startExport) return null;
  const scope = element("p", { class: "hint" });
  const narrow = element("input", { type: "checkbox", change: () => opened() });
  const regionName = element("span");
  const narrowing = element("label", {}, narrow, " ", regionName);
  const bar = element("progress", { "aria-label": words.writing });
  const cancel = element("button", { type: "button" }, say.cancel);
  const working = element("div", { class: "working", hidden: "" }, bar, cancel);
  const outcome = element("p", { role: "status" });
  const buttons = Object.entries(words.formats).map(([suffix, [name, use]]) =>
    element(
      "button",
      { type: "button", click: () => run(suffix) },
      element("b", {}, `${name} `, element("span", {}, suffix)),
      element("span", { class: "hint" }, use),
    ),
  );
  const formats = element("fieldset", {}, buttons);

  async function opened() {
    const region = await explorer.topics?.find(selection.current.region).catch(() => null);
    narrowing.hidden = !region;
    if (region) regionName.textContent = words.onlyRegion(region.label);
    else narrow.checked = false;
    const terms = await scopeText(explorer, {
      region: narrow.checked ? region.id : null,
      filter: selection.filter,
    });
    scope.textContent = terms ? words.filtered(terms) : words.whole;
  }

  async function download(suffix) {
    const parameters = selection.parameters(narrow.checked ? selection.current.region : null);
    const ticket = await source.startExport(suffix, parameters);
    // If this fails, so does the next poll, which says why.
    cancel.onclick = () => source.cancelExport(ticket).catch(() => {});
    for (let state = await source.watchExport(ticket); state; state = await source.watchExport(ticket)) {
      if (state.done) {
        element("a", { href: source.exportAddress(ticket), download: "" }).click();
        return words.done(state.count);
      }
      if (state.share) bar.value = state.share;
      await pause(POLL_MS);
    }
    return "";
  }

  async function run(suffix) {
    bar.removeAttribute("value");
    [formats.disabled, working.hidden, outcome.textContent] = [true, false, ""];
    cancel.focus();
    outcome.textContent = await download(suffix).catch((error) => error.message);
    const focused = document.activeElement === cancel;
    [formats.disabled, working.hidden] = [false, true];
    if (focused) buttons[Object.keys(words.formats).indexOf(suffix)].focus();
  }

  const node = element("div", { class: "exporting" }, scope, narrowing, formats, working, outcome);
  selection.addEventListener("change", () => node.isConnected && opened());
  return { name: words.name, node, opened };
}
