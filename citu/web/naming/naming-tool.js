import { button, element } from "../dom.js";
import { language } from "../language.js";
import { pause } from "../latest.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { words } from "./naming-strings.js";

const POLL_MS = 300;
const REMEMBERED = ["url", "model"];

/** Has a language model name the regions. The browser remembers the server, and nothing remembers the key. */
export function namingTool({ source, explorer, order }) {
  if (!source.startNaming) return null;
  const fields = {
    url: element("input", { required: "", placeholder: "http://localhost:11434/v1", spellcheck: false }),
    model: element("input", { required: "", spellcheck: false }),
    key: element("input", { type: "password", autocomplete: "off", placeholder: words.keyHint }),
  };
  for (const name of REMEMBERED) fields[name].value = localStorage.getItem(`citu-model-${name}`) ?? "";
  const rows = Object.entries(fields).map(([name, field]) =>
    element("label", { class: "field" }, element("span", {}, words[name]), field),
  );
  const narrow = element("input", { type: "checkbox" });
  const regionName = element("span");
  const narrowing = element("label", {}, narrow, " ", regionName);
  const filtered = element("p", { class: "hint" }, words.filtered);
  const begin = element("button", { class: "primary" }, words.start);
  const inputs = element("fieldset", {}, rows, narrowing, filtered, begin);
  const status = element("p", { role: "status" });
  const consent = element("div", { class: "choices" });
  const bar = element("progress", { "aria-label": words.asking });
  const cancel = button(say.cancel, () => order(source.cancelNaming()));
  const working = element("div", { class: "choices", hidden: "" }, bar, cancel);
  let watching = false;

  function tell(text = "", ...choices) {
    status.textContent = text;
    consent.replaceChildren(...choices);
  }

  async function submit(event) {
    event.preventDefault();
    const request = {
      ...Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value])),
      selection: selection.parameters(narrow.checked ? selection.current.region : null),
      language,
    };
    try {
      const { notice, needsConsent } = await source.planNaming(request);
      for (const name of REMEMBERED) localStorage.setItem(`citu-model-${name}`, request[name]);
      const start = () => {
        tell(notice);
        source.startNaming({ ...request, agreed: notice }).then(watch, (error) => tell(error.message));
      };
      if (!needsConsent) return start();
      tell(
        notice,
        button(words.agree, start),
        button(say.cancel, () => tell()),
      );
    } catch (error) {
      tell(error.message);
    }
  }

  async function watch() {
    if (watching) return;
    watching = true;
    try {
      let state = await source.watchNaming();
      if (!state) return;
      for (; state && !state.outcome; state = await source.watchNaming()) {
        [inputs.disabled, working.hidden] = [true, false];
        if (state.share) bar.value = state.share;
        else bar.removeAttribute("value");
        await pause(POLL_MS);
      }
      tell(state?.outcome ?? words.cancelled);
      order(Promise.resolve());
    } catch (error) {
      tell(error.message);
    } finally {
      [inputs.disabled, working.hidden, watching] = [false, true, false];
    }
  }

  async function follow() {
    const region = await explorer.topics?.find(selection.current.region).catch(() => null);
    narrowing.hidden = !region?.opens;
    if (region?.opens) regionName.textContent = words.onlyParts(region.label);
    else narrow.checked = false;
    filtered.hidden = !selection.parameters();
  }

  const about = element("p", { class: "hint" }, words.about);
  const input = () => tell();
  const node = element("form", { class: "naming", submit, input }, about, inputs, status, consent, working);
  selection.addEventListener("change", () => node.isConnected && follow());
  return { name: words.name, node, opened: () => Promise.all([follow(), watch()]) };
}
