import { columnLabel } from "../columns/column-strings.js";
import { button, CHINESE, element } from "../dom.js";
import { download, saveControl } from "../saving/save-control.js";
import { svg } from "../saving/svg.js";
import { phraseQuery } from "../search/phrase-link.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { offer } from "../tables/controls.js";
import { inRow, inValue, Standpoint } from "../tables/narrowing.js";
import { scopeLine, scopeText } from "../tables/scope.js";
import { LiveView } from "../trends/live-view.js";
import { unit } from "../unit.js";
import { cloud } from "./cloud.js";
import { network } from "./network.js";
import { words } from "./phrase-strings.js";

// Rows that a laptop shows at once, in three columns.
const BLOCK = 45;
const NETWORK_FILES = { ".net": "Pajek", ".gml": "GML" };

/** The selection's key phrases, or its authors or keywords, as a ranked list, a cloud or a network. */
export function phrasesTool(context) {
  const { source, explorer, fail } = context;
  if (!source.phrases) return null;
  let view = "list";
  // A click on a phrase searches it. The view stays as it was, so that the next can be clicked.
  const standpoint = new Standpoint();
  const tabs = Object.entries(words.views).map(([key, name]) =>
    button(name, () => show(key), { "aria-pressed": key === view, "data-view": key }),
  );
  const column = element("select", { "aria-label": words.of, hidden: "", change: () => show(view) });
  const question = () => JSON.stringify([view, column.value, standpoint.parameters]);
  const live = new LiveView(context, question, (asked) => draw(...JSON.parse(asked)));

  function show(key) {
    view = key;
    for (const tab of tabs) tab.ariaPressed = tab.dataset.view === key;
    live.refresh();
  }

  async function draw(kind, name, parameters) {
    const { choice } = standpoint;
    const found = await source[kind === "network" ? "network" : "phrases"](parameters, name);
    const { count, phrases, links } = found;
    if (!phrases.length)
      return [element("p", { role: "status" }, count.documents ? words.none : words.nothing)];
    const follow = (entry) => (event) => {
      event.preventDefault();
      const query = [entry.phrase, ...entry.merged].map(phraseQuery).join(" OR ");
      standpoint.pick(
        name ? inValue(choice, { by: name }, entry.phrase) : inRow(choice, "phrases", { query }),
      );
    };
    const linked = (entry, ...shapes) => {
      const link = svg(
        "a",
        { href: "#" },
        svg("title", {}, `${entry.phrase}: ${unit.count(entry.count)}`),
        ...shapes,
      );
      link.addEventListener("click", follow(entry));
      return link;
    };
    const figure = {
      list: () => ranking(phrases, follow),
      cloud: () => cloud(phrases, linked),
      network: () => network(phrases, links, linked),
    }[kind]();
    const files = Object.entries(NETWORK_FILES).map(([suffix, format]) =>
      button(`${format} ${suffix}`, () => saveNetwork(suffix, parameters, name).catch(fail)),
    );
    const scope = await scopeText(explorer, choice, count);
    const subject = name ? columnLabel(name) : words.keyPhrases;
    const save = saveControl(source, () => ({
      title: `${subject} · ${words.views[kind]}`,
      subtitle: scope,
      picture: kind === "list" ? undefined : figure,
      rows: kind === "network" ? linkRows(subject, found) : rankRows(subject, phrases),
    }));
    return [
      scopeLine(`${scope} · ${words.hints[kind]()}`, choice),
      figure,
      element(
        "div",
        { class: "actions" },
        kind === "network" && [element("span", {}, words.file), ...files],
        save,
      ),
    ];
  }

  async function saveNetwork(suffix, parameters, name) {
    download(new Blob([await source.networkFile(suffix, parameters, name)]), words.views.network + suffix);
  }

  async function listColumns() {
    const lists = (await source.columns()).filter(({ isList }) => isList);
    offer(column, [["", words.keyPhrases], ...lists.map(({ name }) => [name, columnLabel(name)])]);
    column.hidden = !lists.length;
  }

  selection.addEventListener("change", live.refresh);
  const opened = () => {
    standpoint.release();
    live.hooks.opened();
    listColumns().catch(fail);
  };
  const node = element(
    "div",
    { class: "phrase-views" },
    element("div", { class: "tabs" }, tabs, column),
    live.node,
  );
  return { name: words.name, node, wide: true, ...live.hooks, opened };
}

function ranking(phrases, follow) {
  const rows = phrases.map((entry) => {
    const link = element(
      "a",
      { href: "#", click: follow(entry), title: entry.phrase },
      element("span", CHINESE, entry.phrase),
      element("b", {}, say.number(entry.count)),
      element("small", {}, say.percent(entry.share)),
    );
    link.style.setProperty("--share", entry.count / phrases[0].count);
    return element("li", {}, link);
  });
  const blocks = [];
  for (let first = 0; first < rows.length; first += BLOCK)
    blocks.push(
      element("ol", { start: first + 1, "aria-label": words.views.list }, rows.slice(first, first + BLOCK)),
    );
  return element("div", { class: "ranking" }, blocks);
}

function rankRows(subject, phrases) {
  const rows = phrases.map(({ phrase, count, share }, index) => [
    index + 1,
    phrase,
    count,
    { value: share, text: say.percent(share), format: "share" },
  ]);
  return [[words.rank, subject, unit.many, words.share], ...rows];
}

function linkRows(subject, { phrases, links }) {
  const rows = links
    .toSorted((one, other) => other.count - one.count)
    .map(({ source, target, count }) => [phrases[source].phrase, phrases[target].phrase, count]);
  return [[`${subject} 1`, `${subject} 2`, unit.many], ...rows];
}
