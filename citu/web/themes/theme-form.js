import { button, CHINESE, element } from "../dom.js";
import { Latest } from "../latest.js";
import { say } from "../strings.js";
import { words } from "./theme-strings.js";

const TYPING_MS = 350;

/** Read a plain list of words, as in 太慢、迟到, as any of them. What has other marks is a query already. */
function asQuery(typed) {
  const listed = typed
    .trim()
    .split(/\s*(?:[，、；;\n]|(?<!\d),|,(?!\d))\s*/)
    .filter(Boolean);
  return listed.every((word) => /^[\p{L}\p{N}]+$/u.test(word)) ? listed.join(" OR ") : typed.trim();
}

/** The form for one theme, which counts its query as it is typed and suggests phrases for it. */
export function themeForm(source, theme, { save, remove, cancel }) {
  const name = element("input", {
    required: "",
    placeholder: words.nameExample,
    value: theme.name ?? "",
    ...CHINESE,
  });
  const query = element(
    "textarea",
    { required: "", rows: 2, placeholder: words.queryExample, ...CHINESE },
    theme.query,
  );
  const [status, offers] = [
    element("p", { class: "hint", role: "status" }),
    element("div", { class: "offers" }),
  ];
  const problem = element("p", { role: "alert" });
  const asking = new Latest();
  let timer;

  async function suggest() {
    const asked = asking.begin();
    const text = asQuery(query.value);
    const found = text ? await source.suggestions(text).catch((error) => ({ error })) : null;
    if (asked.aborted) return;
    status.textContent = found ? (found.error?.message ?? words.finds(found.count)) : words.queryHint;
    const chips = (found?.suggestions ?? []).map(({ phrase, query: more, adds }) => {
      const add = () => {
        // OR binds first, so a query with several conditions needs brackets.
        query.value = `${found.isChoice ? text : `(${text})`} OR ${more}`;
        query.focus();
        offers.inert = true;
        suggest();
      };
      return button([phrase, element("small", {}, ` +${say.number(adds)}`)], add, {
        title: words.adds(adds),
        ...CHINESE,
      });
    });
    offers.replaceChildren(
      ...(chips.length ? [element("span", { class: "hint" }, words.suggested), ...chips] : []),
    );
    offers.inert = false;
  }

  query.addEventListener("input", () => {
    clearTimeout(timer);
    asking.cancel();
    offers.inert = true;
    timer = setTimeout(suggest, TYPING_MS);
  });
  const attempt = (act) =>
    act().catch((error) => {
      problem.textContent = error.message;
    });
  const submit = (event) => {
    event.preventDefault();
    attempt(() => save(name.value, asQuery(query.value)));
  };
  const keydown = (event) => {
    if (event.key === "Escape") {
      event.stopPropagation();
      cancel();
    }
    if (event.key !== "Enter" || event.target !== query) return;
    event.preventDefault();
    form.requestSubmit();
  };
  const form = element(
    "form",
    { class: "theme-form", submit, keydown },
    element("label", {}, words.name, name),
    element("label", {}, words.query, query),
    status,
    offers,
    problem,
    element(
      "div",
      { class: "footing" },
      element("button", { class: "primary" }, words.save),
      button(say.cancel, cancel),
      theme.name && button(words.remove, () => attempt(remove), { class: "removing" }),
    ),
  );
  suggest();
  return form;
}
