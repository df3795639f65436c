import { CHINESE, element } from "../dom.js";
import { phraseLink } from "../search/phrase-link.js";
import { say } from "../strings.js";

/** Why a region has its label, what else marks it out, and what it borders on. */
export function regionProfile(region, link) {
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
    region.evidence.length > 0 && element("details", {}, element("summary", {}, say.why), evidence(region)),
  );
}

function evidence({ evidence, phrases, size, parent }) {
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
  return element(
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
}
