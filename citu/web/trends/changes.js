import { CHINESE, element } from "../dom.js";
import { regionName } from "../explore/region-name.js";
import { phraseLink } from "../search/phrase-link.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { words } from "./trends-strings.js";

export async function regionLink(topics, id) {
  const region = await topics.find(id);
  return region && selection.link({ region: id }, { title: region.label, ...CHINESE }, regionName(region));
}

/** A comparison: its regions' shares beside its rising and falling phrases. */
export async function changes(topics, { before, after, regions, phrases }) {
  const links = await Promise.all(regions.map(({ region }) => regionLink(topics, region)));
  const moves = regions.map(({ before_share, after_share }) => after_share - before_share);
  const most = Math.max(...moves.map(Math.abs)) || 1;
  const rows = regions.map((change, index) => {
    const kind = moves[index] > 0 ? "grew" : "shrank";
    const bar = element(
      "td",
      change.clear ? { class: `move ${kind} clear` } : { class: `move ${kind}`, title: words.maybeChance },
    );
    bar.style.setProperty("--share", Math.abs(moves[index]) / most);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, links[index]),
      element("td", { title: say.holding(change.before, before) }, words.share(change.before_share)),
      element("td", { title: say.holding(change.after, after) }, words.share(change.after_share)),
      bar,
    );
  });
  const { read_before, read_after } = phrases;
  const sampled = (read_before < before || read_after < after) && words.sampled(read_before, read_after);
  const headings = [say.regions, words.sides.before, words.sides.after];
  return element(
    "div",
    { class: "changes" },
    element(
      "section",
      {},
      element("h3", {}, words.shares),
      element("p", { class: "hint" }, words.sharesHint),
      element(
        "table",
        {},
        element(
          "tr",
          {},
          headings.map((text) => element("th", { scope: "col" }, text)),
          element("td"),
        ),
        rows,
      ),
    ),
    element(
      "section",
      {},
      element("h3", {}, words.rising),
      element("p", { class: "hint" }, words.phrasesHint, " ", sampled),
      phraseList(words.rising, phrases.rising),
      phrases.falling.length > 0 && [
        element("h3", {}, words.falling),
        phraseList(words.falling, phrases.falling),
      ],
    ),
  );
}

/** By how much the share changed. */
function factor(ratio) {
  const times = Math.max(ratio, 1 / ratio);
  return Number.isFinite(times) ? `${ratio > 1 ? "×" : "÷"}${times.toFixed(times < 10 ? 1 : 0)}` : "";
}

function phraseList(name, phrases) {
  if (!phrases.length) return element("p", {}, words.noPhrases);
  const items = phrases.map(({ phrase, before, after, before_share, after_share, new: isNew }) =>
    element(
      "li",
      {},
      phraseLink(phrase),
      isNew
        ? element("span", { class: "badge new" }, words.newPhrase)
        : element("small", {}, factor(after_share / before_share)),
      element(
        "span",
        { class: "hint", title: words.holders(before, after) },
        `${words.share(before_share)} → ${words.share(after_share)}`,
      ),
    ),
  );
  return element("ol", { "aria-label": name }, items);
}
