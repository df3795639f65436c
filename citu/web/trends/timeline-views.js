// What the timeline shows below its controls: some lines with the list that they are ticked in, or the bursts.
import { CHINESE, element } from "../dom.js";
import { saveControl } from "../saving/save-control.js";
import { svg } from "../saving/svg.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { inPeriods, inRow } from "../tables/narrowing.js";
import { words as tableWords } from "../tables/table-strings.js";
import { unit } from "../unit.js";
import { burstChart, COLOURS, seriesChart, sparkline } from "./chart.js";
import { words } from "./trends-strings.js";

const FIRST_TICKED = 5;
const FEW = 10;
const SAVED = { width: 820, height: 380 };

/** `ticks` remembers, for each set of lines, a line's key → its colour. */
export function seriesView({ source, timeline, choice, scope, kind, ticks, isShares, width, note, pick }) {
  const { periods, counts, totals } = timeline;
  const sharesOf = (some) => some.map((count, period) => (totals[period] ? count / totals[period] : null));
  // One text of three would be a peak that flattens all else.
  const least = Math.min(
    FEW,
    totals.reduce((sum, total) => sum + total) / totals.filter(Boolean).length / 10,
  );
  const isThin = (total) => total < least;
  if (isShares && totals.some((total) => total && isThin(total)))
    note = `${words.thin(Math.ceil(least))} ${note}`;
  const whole = { label: choice.filter.query || choice.filter.themes.join(" + ") || tableWords.all, counts };
  const all = (kind === "all" ? [whole] : timeline[kind]).map((series) => ({
    ...series,
    key: series.region ?? series.label,
    label: series.label || say.unlabelled,
    values: isShares
      ? sharesOf(series.counts).map((share, period) => (isThin(totals[period]) ? null : share))
      : series.counts,
    found: timeline.bursts.filter(
      ({ phrase }) => ["all", "phrases"].includes(kind) && phrase === series.label,
    ),
    choice: kind === "all" ? choice : inRow(choice, kind, series),
  }));
  if (!all.length) return element("p", {}, tableWords.noPhrases);
  const set = JSON.stringify(all.map(({ key }) => key).sort());
  if (!ticks.has(set))
    ticks.set(set, new Map(all.slice(0, FIRST_TICKED).map(({ key }, at) => [key, COLOURS[at]])));
  const ticked = ticks.get(set);
  const lines = () =>
    all
      .filter(({ key }) => ticked.has(key))
      .map((line) => ({
        ...line,
        colour: ticked.get(line.key),
        bursts: line.found.map((burst) => spanOf(burst, periods)),
      }));
  const measure = isShares ? words.shareOf(timeline.unit) : words.countOf(timeline.unit);
  const tell = (shown) => (period) => {
    const figure = ({ counts }) =>
      `${say.number(counts[period])} (${say.share(counts[period] && counts[period] / totals[period])})`;
    return [
      `${periods[period]}: ${unit.count(totals[period])}`,
      ...shown.map((line) => `${line.label}: ${figure(line)}`),
    ].join("\n");
  };
  const burstNote = () => {
    const bursting = lines().filter(({ found }) => found.length);
    const each = bursting.map(({ label, found }) => `${label} ${found.map(when).sort().join(", ")}`);
    return each.length ? words.bursting(each) : "";
  };
  const [figure, remark] = [element("div"), element("span", CHINESE)];
  const redraw = () => {
    const shown = lines();
    const height = kind === "all" ? 320 : 230;
    const choose = (line, period) => pick(inPeriods(line.choice, periods[period], periods[period]));
    figure.replaceChildren(
      seriesChart({
        periods,
        lines: shown,
        isShares,
        measure,
        width,
        height,
        pick: choose,
        tell: tell(shown),
      }),
    );
    remark.textContent = burstNote();
    for (const { key, box, item } of all.filter(({ box }) => box)) {
      item.style.setProperty("--line", ticked.get(key) ?? "");
      box.disabled = !ticked.has(key) && ticked.size === COLOURS.length;
    }
  };
  for (const line of kind === "all" ? [] : all) {
    const change = () => {
      const free = COLOURS.find((colour) => ![...ticked.values()].includes(colour));
      if (!ticked.delete(line.key)) ticked.set(line.key, free);
      redraw();
    };
    line.box = Object.assign(element("input", { type: "checkbox", "aria-label": line.label, change }), {
      checked: ticked.has(line.key),
    });
    const name = selection.link(line.choice, { title: line.label, ...CHINESE }, line.label);
    const total = element("data", {}, say.number(line.counts.reduce((sum, count) => sum + count)));
    line.item = element("li", {}, line.box, name, sparkline(line.values), total);
  }
  redraw();
  const describe = () => {
    const shown = lines();
    const columns = shown.map(({ counts }) =>
      isShares ? sharesOf(counts).map((value) => ({ value, format: "share" })) : counts,
    );
    return {
      title: words.title(
        shown.length === 1 && shown[0].label !== tableWords.all ? shown[0].label : words.lines[kind],
        timeline.unit,
      ),
      subtitle: scope,
      note: [burstNote(), note].filter(Boolean).join(" "),
      picture: seriesChart({ periods, lines: shown, isShares, measure, ...SAVED }),
      legend: shown.length > 1 ? shown.map(({ label, colour }) => [label, colour]) : [],
      rows: [
        [tableWords.by[timeline.unit], ...shown.map(({ label }) => label), words.periodTotal()],
        ...periods.map((period, at) => [period, ...columns.map((cells) => cells[at]), totals[at]]),
      ],
    };
  };
  const tip = kind === "all" && !choice.filter.query ? words.timelineTip : words.clickChart;
  return element(
    "div",
    { class: "timeline" },
    figure,
    kind !== "all" &&
      element(
        "ol",
        { class: "lines", "aria-label": words.lines[kind] },
        all.map(({ item }) => item),
      ),
    element(
      "div",
      { class: "footing" },
      element("span", { class: "hint remarks" }, remark, " ", note, " ", tip),
      saveControl(source, describe),
    ),
  );
}

export function burstsView({ source, timeline, choice, scope, width, note, pick }) {
  const { periods } = timeline;
  const bursts = timeline.leading
    .map((burst) => ({ ...burst, span: spanOf(burst, periods), when: when(burst) }))
    .sort((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1]);
  if (!bursts.length) return element("p", {}, words.noBursts);
  const link = (burst, ...shapes) => {
    const click = (event) => {
      event.preventDefault();
      pick(inPeriods(inRow(choice, "phrases", burst), burst.first, burst.last));
    };
    return svg(
      "a",
      { href: "#", click },
      svg("title", {}, `${burst.phrase}: ${unit.count(burst.count)}`),
      shapes,
    );
  };
  const name = words.title(words.lines.bursts, timeline.unit);
  const describe = () => ({
    title: name,
    subtitle: scope,
    note: [words.burstsHint, note].filter(Boolean).join(" "),
    picture: burstChart({ periods, bursts, name, width: SAVED.width }),
    rows: [
      [tableWords.phrases, words.first, words.last, unit.many, words.strength],
      ...bursts.map(({ phrase, first, last, count, strength }) => [
        phrase,
        first,
        last,
        count,
        Number(strength.toFixed(1)),
      ]),
    ],
  });
  return element(
    "div",
    { class: "timeline" },
    element("div", { class: "bursts" }, burstChart({ periods, bursts, name, width: width - 16, link })),
    element(
      "div",
      { class: "footing" },
      element("span", { class: "hint remarks" }, words.burstsHint, " ", note),
      saveControl(source, describe),
    ),
  );
}

const spanOf = ({ first, last }, periods) => [periods.indexOf(first), periods.indexOf(last)];
const when = ({ first, last }) => (first === last ? first : `${first} – ${last}`);
