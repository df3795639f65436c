// The words of the timeline, of comparing, and of what is new.
import { count, say, translated } from "../strings.js";

const { number, share } = say;

const en = {
  share,
  timeline: "Timeline",
  everything: "All",
  wholeMap: "Whole map",
  allDates: "All dates",
  timelineHint: "Regions share one scale. Click a bar to list its documents, or a name to open the region.",
  timelineTip: "Search for a phrase to see when it appears, and where.",
  firstSeen: (period) => `First in ${period}.`,
  firstSeenAnywhere: (period) => `First in ${period}, on the whole map.`,
  bar: (period, n) => `${period}: ${count(n, "document")}`,
  barOf: (period, n, total) => `${period}: ${say.holding(n, total)}`,
  peak: (period, n) => `Most in ${period}: ${count(n, "document")}`,
  undated: (n) => `Not shown: ${count(n, "document")} with no date in this span.`,
  noDates:
    "These documents have no dates. Import a file with a “date” column, or crawl a site that dates its pages.",
  noHits: "No dated document matches. Change the search or the filters.",

  compare: "Compare periods or sources",
  kind: "Compare",
  kinds: { periods: "Two periods", sources: "Two sources" },
  sides: { before: "Baseline", after: "Compared" },
  from: (side) => `${side}: from`,
  to: (side) => `${side}: to`,
  within: "Only within the current search, filters and region",
  nothingToCompare: "The documents have one source and span one month at most. Add others, then compare.",
  working: "Comparing…",
  cancelled: "Cancelled.",
  again: "Compare",
  emptySide: "One side has no documents. Choose another period or source, or widen the filters.",
  totals: (before, after) => `Baseline: ${count(before, "document")}. Compared: ${count(after, "document")}.`,
  shares: "Regions, as a share of each side",
  sharesHint: "Grey changes are small enough to be chance.",
  maybeChance: "May be chance",
  rising: "New and rising phrases",
  falling: "Falling phrases",
  newPhrase: "New",
  holders: (before, after) =>
    `In ${count(before, "document")} of the baseline, and ${number(after)} compared`,
  phrasesHint:
    "The share of each side’s documents that hold the phrase. Only changes of twofold or more, beyond chance.",
  sampled: (before, after) =>
    `Counted in random samples of ${number(before)} and ${count(after, "document")}.`,
  noPhrases: "None stands out beyond chance. Larger sets of documents show more.",

  news: "What is new",
  arrived: (came) =>
    came.documents
      ? `${say.counted(came)} came onto the map with the last update.`
      : `The last update brought no new documents, only ${count(came.reprints, "reprint")}.`,
  seeNews: "See what is new",
  noEarlier: "There is no earlier map to compare with. Add documents or update your sites, then look again.",
  since: (when, { added, reprints, changed, removed }) =>
    `Since the map of ${when}: ${number(added)} added${reprints ? ` (and ${count(reprints, "reprint")})` : ""}, ${number(changed)} changed, ${number(removed)} removed.`,
  newTotals: "Earlier documents are the baseline, and the added ones are compared with them.",
  newTopics: "New topics",
  latest: "Latest additions",
};

const zh = {
  share,
  timeline: "时间线",
  everything: "全部",
  wholeMap: "整张地图",
  allDates: "全部日期",
  timelineHint: "各区域使用同一比例尺。点击柱子可列出文档，点击名称可打开区域。",
  timelineTip: "搜索一个短语，即可看到它何时、在哪些区域出现。",
  firstSeen: (period) => `最早见于 ${period}。`,
  firstSeenAnywhere: (period) => `在整张地图上最早见于 ${period}。`,
  bar: (period, n) => `${period}：${say.documents(n)}`,
  barOf: (period, n, total) => `${period}：${say.holding(n, total)}`,
  peak: (period, n) => `${period} 最多：${say.documents(n)}`,
  undated: (n) => `另有 ${say.documents(n)}没有此范围内的日期，未显示。`,
  noDates: "这些文档没有日期。请导入带“date”列的文件，或抓取标有日期的网站。",
  noHits: "没有符合条件且带日期的文档。请修改搜索或筛选条件。",

  compare: "对比时段或来源",
  kind: "对比",
  kinds: { periods: "两个时段", sources: "两个来源" },
  sides: { before: "基准", after: "对比项" },
  from: (side) => `${side}：开始`,
  to: (side) => `${side}：结束`,
  within: "仅限当前的搜索、筛选和区域",
  nothingToCompare: "文档只有一个来源，时间跨度也不超过一个月。请先添加其他文档。",
  working: "正在对比…",
  cancelled: "已取消。",
  again: "开始对比",
  emptySide: "有一方没有文档。请换一个时段或来源，或放宽筛选条件。",
  totals: (before, after) => `基准：${say.documents(before)}；对比项：${say.documents(after)}。`,
  shares: "各区域所占比例",
  sharesHint: "灰色的变化较小，可能只是偶然。",
  maybeChance: "可能只是偶然",
  rising: "新出现和上升的短语",
  falling: "下降的短语",
  newPhrase: "新增",
  holders: (before, after) => `基准中 ${number(before)} 篇，对比项中 ${number(after)} 篇`,
  phrasesHint: "数字是两边各有多大比例的文档含有该短语。只列出比例相差一倍以上且并非偶然的短语。",
  sampled: (before, after) => `按随机抽取的 ${number(before)} 篇和 ${say.documents(after)}统计。`,
  noPhrases: "没有明显超出偶然的短语。文档越多，能看出的变化越多。",

  news: "最新变化",
  arrived: (came) =>
    came.documents
      ? `上次更新为地图新增了 ${say.counted(came)}。`
      : `上次更新没有新文档，只有 ${number(came.reprints)} 篇转载。`,
  seeNews: "查看最新变化",
  noEarlier: "还没有更早的地图可供对比。添加文档或更新网站后再来看。",
  since: (when, { added, reprints, changed, removed }) =>
    `与 ${when} 的地图相比：新增 ${say.counted({ documents: added, reprints })}，改动 ${number(changed)} 篇，移除 ${number(removed)} 篇。`,
  newTotals: "以原有文档为基准，与新增文档对比。",
  newTopics: "新主题",
  latest: "最近新增的文档",
};

export const words = translated({ en, zh });
