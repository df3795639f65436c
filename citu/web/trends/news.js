import { button, CHINESE, element, signButton } from "../dom.js";
import { selection } from "../selection.js";
import { moment, say } from "../strings.js";
import { changes, regionLink } from "./changes.js";
import { LiveView } from "./live-view.js";
import { words } from "./trends-strings.js";

const SEEN = "citu-news-seen";

/** What the last build brought, and the notice that tells of it until it has been seen. */
export function newsTool(context) {
  const { source, explorer, tools } = context;
  if (!source.news) return null;
  const view = new LiveView(
    context,
    () => "",
    async (_, signal) => parts(context, await source.news(signal)),
    words.working,
  );
  let [build, since] = [null, null];
  const seen = () => {
    if (since) localStorage.setItem(SEEN, since);
    notice.remove();
  };
  const text = element("span");
  const see = button(words.seeNews, () => tools.open(tool));
  const notice = element(
    "div",
    { class: "notice calm arrived" },
    text,
    see,
    signButton("×", say.dismiss, seen),
  );
  const announce = async () => {
    const arrivals = await source.arrivals();
    since = arrivals?.since;
    if (!(arrivals?.count.documents || arrivals?.count.reprints) || since === localStorage.getItem(SEEN))
      return notice.remove();
    text.textContent = words.arrived(arrivals.count);
    explorer.node.before(notice);
  };
  const { opened, closed, show } = view.hooks;
  const tool = {
    name: words.news,
    node: view.node,
    wide: true,
    closed,
    opened() {
      seen();
      opened();
    },
    show(state) {
      show();
      if (state.build === build) return;
      build = state.build;
      if (build) announce().catch(context.fail);
      else notice.remove();
    },
  };
  return tool;
}

async function parts(context, news) {
  const { topics } = context.explorer;
  if (!news) return [element("p", {}, words.noEarlier)];
  const { since, new_regions, latest, comparison } = news;
  const list = (name, items) =>
    items.length > 0 && [
      element("h3", {}, name),
      element(
        "ul",
        { class: "arrivals", "aria-label": name },
        items.map((item) => element("li", {}, item)),
      ),
    ];
  const documents = latest.map(({ id, title, date }) => [
    element("span", { class: "hint" }, date),
    selection.link({ doc: id }, CHINESE, title || say.untitled),
  ]);
  return [
    element("p", {}, words.since(moment(since), news)),
    list(words.newTopics, await Promise.all(new_regions.map((id) => regionLink(topics, id)))),
    comparison.regions.length > 0 && [
      element("p", { class: "hint" }, words.newTotals),
      await changes(context, comparison, {
        names: words.newSides,
        scope: words.since(moment(since), news),
        isTime: true,
      }),
    ],
    list(words.latest, documents),
  ];
}
