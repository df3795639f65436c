import { button, element } from "../dom.js";
import { selection } from "../selection.js";
import { chooser, offer, phraseBox, remembering } from "../tables/controls.js";
import { Standpoint } from "../tables/narrowing.js";
import { scopeLine, scopeText } from "../tables/scope.js";
import { words as tableWords } from "../tables/table-strings.js";
import { themesInvitation } from "../tables/table-tool.js";
import { LiveView } from "./live-view.js";
import { burstsView, seriesView } from "./timeline-views.js";
import { words } from "./trends-strings.js";

/** The selection through time: in all, by region, theme or phrase, or as the phrases that burst. */
export function timelineTool(context) {
  const { source, explorer, tools } = context;
  if (!source.timeline) return null;
  const refresh = () => view.refresh();
  let kind = "all";
  const tabs = Object.entries(words.lines).map(([key, name]) => {
    const click = () => {
      kind = key;
      for (const other of tabs) other.ariaPressed = other === tab;
      refresh();
    };
    const tab = button(name, click, { "aria-pressed": key === kind });
    return tab;
  });
  // Until the user chooses, the span does.
  let wanted = "";
  const [unit, unitLabel] = chooser(words.unit, [], () => {
    wanted = unit.value;
    refresh();
  });
  const [shown, shownLabel] = chooser(tableWords.figures, Object.entries(words.shown), refresh);
  const [typed, phrases] = phraseBox(refresh);
  const standpoint = new Standpoint();
  const ask = remembering(explorer, source.timeline);
  const ticks = new Map();

  async function draw() {
    const { parameters, choice } = standpoint;
    const shows = kind;
    const extra = ["phrases", "bursts"].includes(shows) ? shows : "";
    phrases.hidden = shows !== "phrases";
    const timeline = await ask(parameters, wanted, extra, shows === "phrases" ? typed() : []);
    const { count, counts, totals, periods, undated, first_seen: first } = timeline;
    offer(
      unit,
      timeline.units.toReversed().map((one) => [one, words.units[one]]),
    );
    unit.value = timeline.unit;
    unitLabel.hidden = !timeline.units.length;
    // With nothing searched for, all would be 100% of itself.
    shownLabel.hidden = shows === "bursts" || (shows === "all" && String(counts) === String(totals));
    const scope = await scopeText(explorer, choice, count);
    const seen =
      choice.filter.query &&
      first &&
      (choice.region === null ? words.firstSeen : words.firstSeenAnywhere)(first);
    const line = scopeLine(scope, choice, seen && element("span", {}, seen));
    if (!counts.some(Boolean))
      return [line, element("p", {}, undated && !periods.length ? words.noDates : words.noHits)];
    if (shows === "themes" && !timeline.themes.length) return [themesInvitation(tools)];
    const drawing = {
      ...{ source, timeline, choice, scope, kind: shows, ticks },
      isShares: !shownLabel.hidden && shown.value === "shares",
      width: Math.max(420, view.node.clientWidth),
      note: undated > 0 ? words.undated(undated) : "",
      pick: (cell) => standpoint.pick(cell),
    };
    return [line, (shows === "bursts" ? burstsView : seriesView)(drawing)];
  }

  const question = () => JSON.stringify([standpoint.parameters, kind, wanted, shown.value, typed()]);
  const view = new LiveView(context, question, draw);
  selection.addEventListener("change", refresh);
  phrases.hidden = true;
  shownLabel.hidden = true;
  const controls = element(
    "div",
    { class: "controls-row" },
    element("div", { class: "segments" }, tabs),
    unitLabel,
    shownLabel,
    phrases,
  );
  const opened = () => {
    standpoint.release();
    view.hooks.opened();
  };
  return {
    name: words.timeline,
    node: element("div", {}, controls, view.node),
    wide: true,
    ...view.hooks,
    opened,
  };
}
