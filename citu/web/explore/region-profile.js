import { CHINESE, element } from "../dom.js";
import { saveControl } from "../saving/save-control.js";
import { phraseLink } from "../search/phrase-link.js";
import { say } from "../strings.js";

/** Why a region has its label, what else marks it out, and what it borders on. */
export function regionProfile(region, link, source) {
  const line = (name, items) =>
    items.length > 0 && element("div", {}, element("dt", {}, name), element("dd", CHINESE, items));
  const others = region.evidence
    .filter(({ phrase }) => !region.phrases.includes(phrase))
    .map(({ phrase }) => phraseLink(phrase));
  const neighbours = region.parent.children
    .filter(({ id }) => region.neighbours.includes(id))
    .map((other) => link({ region: other.id }, { region: other }, { title: other.label }, other.phrases[0]));
  return element(
    "div",
    { class: "profile" },
    region.new && element("p", {}, say.newRegion),
    region.remainder && element("p", {}, say.remainder[region.remainder]),
    element("dl", {}, line(say.otherPhrases, others), line(say.neighbours, neighbours)),
    region.evidence.length > 0 &&
      element("details", {}, element("summary", {}, say.why), evidence(region, source)),
  );
}

function evidence({ evidence, label, phrases, size, parent }, source) {
  const rest = parent.size - size;
  const cell = (count, total) => {
    const share = total ? count / total : 0;
    const node = element("td", { title: say.holding(count, total) }, say.percent(share));
    node.style.setProperty("--share", share);
    return node;
  };
  const rows = evidence.map(({ phrase, inside, outside }) =>
    element(
      "tr",
      { class: phrases.includes(phrase) ? "in-label" : "" },
      element("th", { scope: "row", ...CHINESE }, phraseLink(phrase)),
      cell(inside, size),
      cell(outside, rest),
    ),
  );
  const headings = [say.phrase, say.here, parent.id === null ? say.restOfMap : say.restOf(parent.phrases[0])];
  const share = (count, total) => ({ value: total && count / total, format: "share" });
  const save = saveControl(source, () => ({
    title: label,
    subtitle: say.whyHint(),
    rows: [
      headings,
      ...evidence.map(({ phrase, inside, outside }) => [phrase, share(inside, size), share(outside, rest)]),
    ],
  }));
  const table = element(
    "table",
    {},
    element("caption", { class: "hint" }, say.whyHint()),
    element(
      "thead",
      {},
      element(
        "tr",
        {},
        headings.map((text) => element("th", { scope: "col" }, text)),
      ),
    ),
    element("tbody", {}, rows),
  );
  return [table, element("div", { class: "footing" }, save)];
}
