import { button, CHINESE, element, signButton } from "../dom.js";
import { saveControl } from "../saving/save-control.js";
import { phraseQuery } from "../search/phrase-link.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { currentChoice } from "../tables/narrowing.js";
import { scopeText } from "../tables/scope.js";
import { LiveView } from "../trends/live-view.js";
import { unit } from "../unit.js";
import { themeForm } from "./theme-form.js";
import { words } from "./theme-strings.js";

/** The user's own themes with their sizes, what none of them covers, and the form for one. */
export function themesTool(context) {
  const { source, explorer, order } = context;
  if (!source.coverage) return null;
  const [editor, undoing] = [element("div"), element("p", { role: "status" })];
  const add = button(words.add, () => edit({ query: selection.filter.query }));
  // The list is how a theme or an uncovered phrase is chosen, so it does not narrow to those.
  const around = () => {
    const { region, filter } = currentChoice();
    return { region, filter: { ...filter, query: "", themes: [], unthemed: false } };
  };

  // A theme that was just saved lights up. Left as a filter, it would narrow the next table and the report unasked.
  let shown = null;
  const putOut = () => {
    if (shown !== null && selection.filter.themes.join() === shown) selection.refine({ themes: [] });
    shown = null;
  };

  function edit(theme) {
    const close = () => {
      editor.replaceChildren();
      overview.hidden = false;
      add.focus();
    };
    const store = async (name, query) => {
      const saved = await source.saveTheme(theme.name ?? null, name, query);
      close();
      shown = saved;
      selection.refine({ query: "", themes: [saved], unthemed: false });
      await order();
    };
    const remove = async () => {
      selection.refine({ themes: selection.filter.themes.filter((name) => name !== theme.name) });
      await source.removeTheme(theme.name);
      close();
      const undo = () => {
        undoing.replaceChildren();
        order(source.saveTheme(null, theme.name, theme.query));
      };
      undoing.replaceChildren(words.removed(theme.name), " ", button(words.undo, undo, { class: "link" }));
      await order();
    };
    overview.hidden = true;
    undoing.replaceChildren();
    editor.replaceChildren(themeForm(source, theme, { save: store, remove, cancel: close }));
    editor.querySelector("input").focus();
  }

  async function draw(parameters) {
    const choice = around();
    const { themes, count, uncovered, phrases } = await source.coverage(parameters);
    if (!themes.length) return [element("p", {}, words.intro)];
    const scope = await scopeText(explorer, choice, count);
    const share = ({ documents }) => documents && documents / count.documents;
    const within = (filter) => ({ ...choice, filter: { ...choice.filter, ...filter } });
    const row = (name, filter, size, ...more) => {
      const figures = [
        element("b", {}, say.number(size.documents)),
        element("small", {}, say.share(share(size))),
      ];
      const link = selection.link(within(filter), {}, element("span", CHINESE, name), figures);
      link.style.setProperty("--share", share(size));
      return element("li", {}, link, more);
    };
    const rows = themes.map((theme) =>
      row(
        theme.name,
        { themes: [theme.name] },
        theme.count,
        signButton("✎", words.edit(theme.name), () => edit(theme)),
        element("span", { class: "hint", title: theme.query, ...CHINESE }, theme.query),
      ),
    );
    const links = phrases.map((phrase) =>
      selection.link(
        within({ unthemed: true, query: phraseQuery(phrase) }),
        { class: "phrase", ...CHINESE },
        phrase,
      ),
    );
    const figures = (size) => [size.documents, { value: share(size), format: "share" }];
    const describe = () => ({
      title: words.themes,
      subtitle: scope,
      rows: [
        [words.theme, words.query, unit.many, words.share],
        ...themes.map(({ name, query, count: size }) => [name, query, ...figures(size)]),
        [words.uncovered, null, ...figures(uncovered)],
      ],
    });
    return [
      element("p", { class: "hint" }, scope, " · ", words.light),
      element(
        "ol",
        { "aria-label": words.themes },
        rows,
        row(words.uncovered, { unthemed: true }, uncovered),
      ),
      links.length > 0 &&
        element("p", { class: "offers" }, element("span", { class: "hint" }, words.uncoveredPhrases), links),
      element("div", { class: "footing" }, saveControl(source, describe)),
    ];
  }

  const view = new LiveView(context, () => selection.parametersOf(around()), draw);
  const overview = element("div", {}, view.node, undoing, add);
  view.node.addEventListener("click", ({ target }) => {
    if (target.closest("a")) shown = null; // now the user has chosen
  });
  const follow = () => {
    add.textContent = selection.filter.query ? words.addSearch : words.add;
    view.refresh();
  };
  selection.addEventListener("change", follow);
  follow();
  return {
    key: "themes",
    name: words.themes,
    node: element("div", { class: "themes" }, overview, editor),
    ...view.hooks,
    closed: () => {
      view.hooks.closed();
      putOut();
    },
  };
}
