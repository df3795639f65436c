import { CHINESE, element } from "../dom.js";
import { regionName } from "../explore/region-name.js";
import { saveControl } from "../saving/save-control.js";
import { phraseLink } from "../search/phrase-link.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { words as tableWords } from "../tables/table-strings.js";
import { LEANINGS } from "../tables/table-view.js";
import { words } from "./trends-strings.js";

export async function regionLink(topics, id) {
  const region = await topics.find(id);
  return region && selection.link({ region: id }, { title: region.label, ...CHINESE }, regionName(region));
}

/** A comparison: the shares of its themes and regions, beside the phrases of each side. `names` are the sides'. */
export async function changes({ source, explorer }, comparison, { names, scope, isTime }) {
  const { before, after, regions, themes, phrases } = comparison;
  const told = { source, names, scope, totals: [before, after] };
  const regionLinks = await Promise.all(regions.map(({ region }) => regionLink(explorer.topics, region)));
  const themeLinks = themes.map(({ label }) =>
    selection.link({ filter: { themes: [label] } }, CHINESE, label),
  );
  const { read_before, read_after } = phrases;
  const sampled = read_before < before || read_after < after ? words.sampled(read_before, read_after) : "";
  const [rising, falling] = isTime ? [words.rising, words.falling] : names.toReversed().map(words.typical);
  return element(
    "div",
    { class: "changes" },
    element(
      "section",
      {},
      themes.length > 0 && shares("themes", themes, themeLinks, told),
      shares("regions", regions, regionLinks, told),
    ),
    element(
      "section",
      {},
      phraseList(rising, phrases.rising, { ...told, isTime, sampled }),
      element("p", { class: "hint" }, words.phrasesHint(), " ", sampled),
      phrases.falling.length > 0 && phraseList(falling, phrases.falling, { ...told, isTime, sampled }),
    ),
  );
}

function shares(kind, changed, links, { source, names, scope, totals }) {
  const moves = changed.map(({ before_share, after_share }) => after_share - before_share);
  const most = Math.max(...moves.map(Math.abs)) || 1;
  const rows = changed.map((change, index) => {
    const way = moves[index] > 0 ? "grew" : "shrank";
    const bar = element(
      "td",
      change.clear ? { class: `move ${way} clear` } : { class: `move ${way}`, title: words.maybeChance },
    );
    bar.style.setProperty("--share", Math.abs(moves[index]) / most);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, links[index]),
      element("td", { title: say.holding(change.before, totals[0]) }, say.share(change.before_share)),
      element("td", { title: say.holding(change.after, totals[1]) }, say.share(change.after_share)),
      bar,
    );
  });
  const title = words.shares(tableWords.kinds[kind]);
  const describe = () => ({
    title,
    subtitle: scope,
    legend: Object.values(LEANINGS).map(({ name, fill }) => [tableWords[name], fill]),
    rows: [
      header(tableWords.kinds[kind], names),
      ...changed.map((change, at) =>
        figures(change.label, change, change.clear && LEANINGS[Math.sign(moves[at])].fill),
      ),
    ],
  });
  const headings = [tableWords.kinds[kind], ...names].map((text) =>
    element("th", { scope: "col", title: text }, text),
  );
  return element(
    "div",
    {},
    heading(title, saveControl(source, describe)),
    element("table", {}, element("tr", {}, headings, element("td")), rows),
    kind === "regions" && element("p", { class: "hint" }, words.sharesHint),
  );
}

function phraseList(title, phrases, { source, names, scope, isTime, sampled }) {
  if (!phrases.length) return element("div", {}, heading(title), element("p", {}, words.noPhrases));
  const items = phrases.map(({ phrase, before, after, before_share, after_share, new: isNew }) =>
    element(
      "li",
      {},
      phraseLink(phrase),
      isNew && isTime
        ? element("span", { class: "badge new" }, words.newPhrase)
        : element("small", {}, factor(after_share / before_share, isTime)),
      element(
        "span",
        { class: "hint", title: words.totals(names, before, after) },
        `${say.share(before_share)} ${isTime ? "→" : ":"} ${say.share(after_share)}`,
      ),
    ),
  );
  const describe = () => ({
    title,
    subtitle: scope,
    note: `${words.phrasesHint()} ${sampled}`,
    rows: [header(tableWords.phrases, names), ...phrases.map((change) => figures(change.phrase, change))],
  });
  return element(
    "div",
    {},
    heading(title, saveControl(source, describe)),
    element("ol", { "aria-label": title }, items),
  );
}

const heading = (title, ...more) => element("div", { class: "footing" }, element("h3", {}, title), more);
const header = (first, names) => [first, ...names, ...names.map(words.shareIn)];
const figures = (label, { before, after, before_share, after_share }, fill) => [
  ...[label, before, after],
  { value: before_share, text: say.share(before_share), format: "share" },
  { value: after_share, text: say.share(after_share), format: "share", fill: fill || undefined },
];

/** By how much the shares differ. Only time has a direction. */
function factor(ratio, isTime) {
  const times = Math.max(ratio, 1 / ratio);
  return Number.isFinite(times)
    ? `${ratio > 1 || !isTime ? "×" : "÷"}${times.toFixed(times < 10 ? 1 : 0)}`
    : "";
}
