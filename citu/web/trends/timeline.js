import { CHINESE, element } from "../dom.js";
import { regionName } from "../explore/region-name.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { LiveView } from "./live-view.js";
import { words } from "./trends-strings.js";

const MOST_TICKS = 13;

/** Each region's documents by month, following the search, the filters and the open region. */
export function timelineTool(context) {
  const { source, explorer } = context;
  if (!source.timeline) return null;
  const draw = async (question) => {
    const stem = await explorer.topics.find(selection.current.region);
    const timeline = await source.timeline(question);
    const regions = await Promise.all(timeline.regions.map(({ region }) => explorer.topics.find(region)));
    return [scope(stem, timeline), ...chart(timeline, stem, regions)];
  };
  const view = new LiveView(context, () => selection.parameters(selection.current.region), draw);
  selection.addEventListener("change", view.refresh);
  return { name: words.timeline, node: view.node, wide: true, ...view.hooks };
}

/** What is counted, and the ways back to more. */
function scope(stem, { count, first_seen: first }) {
  const { query, since, until } = selection.filter;
  return element(
    "p",
    { class: "scope" },
    query ? element("b", CHINESE, query) : element("span", { class: "hint" }, words.timelineTip),
    element("span", {}, say.counted(count)),
    query && first && element("span", {}, (stem ? words.firstSeenAnywhere : words.firstSeen)(first)),
    stem && selection.link({}, {}, words.wholeMap),
    (since || until) &&
      selection.link({ region: stem?.id, filter: { since: null, until: null } }, {}, words.allDates),
  );
}

function chart({ periods, counts, totals, regions: series, undated }, stem, regions) {
  if (!counts.some(Boolean)) {
    return [element("p", {}, undated && !periods.length ? words.noDates : words.noHits)];
  }
  const row = (region, name, counts, most, describe) => {
    const bars = counts.map((count, index) => {
      const title = describe(periods[index], count, totals[index]);
      const filter = { since: periods[index], until: periods[index] };
      if (!count) return element("span", { title });
      // Hundreds of stops would trap the Tab key. The filters reach the same months.
      const bar = selection.link({ region: region?.id, filter }, { title, tabindex: -1 });
      bar.style.setProperty("--share", count / most);
      return bar;
    });
    const peak = Math.max(...counts);
    const summary = words.peak(periods[counts.indexOf(peak)], peak);
    return element(
      "li",
      { class: region?.hue ?? "" },
      name,
      element("div", { class: "bars", role: "group", "aria-label": summary }, bars),
      element("data", {}, say.number(counts.reduce((sum, count) => sum + count))),
    );
  };
  const most = Math.max(...series.map(({ counts }) => Math.max(...counts)));
  const rows = regions.map((region, index) => {
    if (!region || region === stem) return null;
    const name = selection.link(
      { region: region.id },
      { title: region.label, ...CHINESE },
      regionName(region),
    );
    return row(region, name, series[index].counts, most, words.bar);
  });
  const whole = stem ? element("span", CHINESE, regionName(stem)) : element("b", {}, words.everything);
  const sum = row(stem, whole, counts, Math.max(...counts), selection.filter.query ? words.barOf : words.bar);
  sum.classList.add("sum");
  return [
    element("ol", { class: "timeline" }, sum, axis(periods), rows),
    element("p", { class: "hint" }, words.timelineHint, " ", undated > 0 && words.undated(undated)),
  ];
}

/** Names periods at a round interval, which for months starts in January. */
function axis(periods) {
  const months = periods[0].includes("-");
  const steps = months ? [1, 3, 6, 12, 24] : [1, 2, 5, 10, 20];
  const step = steps.find((step) => periods.length / step <= MOST_TICKS);
  const ticks = periods.map((period) => {
    const [year, month = 1] = period.split("-").map(Number);
    const named = (months ? 12 * year + month - 1 : year) % step === 0;
    return element("span", named ? { class: "tick" } : {}, named && (step < 12 ? period : String(year)));
  });
  return element("li", { class: "axis", "aria-hidden": true }, element("span"), element("div", {}, ticks));
}
