// The words of the timeline, of comparing, and of what is new.
import { say, translated } from "../strings.js";
import { unit } from "../unit.js";

const { number } = say;
const UNITS = { year: "年", month: "月", week: "周", day: "日" };

const en = {
  timeline: "Timeline",
  lines: {
    all: "All",
    regions: "Regions",
    themes: "My themes",
    phrases: "Phrases",
    bursts: "Bursting phrases",
  },
  unit: "By",
  units: { year: "Year", month: "Month", week: "Week", day: "Day" },
  shown: { counts: "Counts", shares: "Shares" },
  title: (subject, by) => `${subject}, by ${by}`,
  countOf: (by) => `Number of ${unit.many} in each ${by}`,
  shareOf: (by) => `Share of each ${by}’s ${unit.many}`,
  periodTotal: () => `All ${unit.many} of the period`,
  clickChart: "Click the chart to list what it counts.",
  timelineTip: "Search for a phrase to see when it appears and bursts.",
  firstSeen: (period) => `First in ${period}.`,
  firstSeenAnywhere: (period) => `First in ${period}, on the whole map.`,
  bursting: (each) => `Shaded bursts: ${each.join("; ")}.`,
  burstsHint: "A bar marks the periods in which the phrase had about twice its usual share, or more.",
  noBursts: "No phrase bursts beyond chance. Try another unit of time, or widen the filters.",
  thin: (least) => `No share is drawn for a period with fewer than ${unit.count(least)}.`,
  first: "From",
  last: "To",
  strength: "Strength",
  undated: (n) => `Not shown: ${unit.count(n)} with no date in this span.`,
  noDates:
    "These documents have no dates. If your table has some, choose their column in Sources, with “Read again, or choose columns”.",
  noHits: "No dated document matches. Change the search or the filters.",

  compare: "Compare two periods or values",
  kind: "Compare",
  periods: "Periods",
  sides: { before: "Baseline", after: "Compared" },
  from: (side) => `${side}: from`,
  to: (side) => `${side}: to`,
  typed: (side) => `${side}: value`,
  within: "Only within the current search, filters and region",
  nothingToCompare: "The documents do not differ in date, source or any column. Add others, then compare.",
  working: "Comparing…",
  cancelled: "Cancelled.",
  again: "Compare",
  emptySide: "One side has no documents. Choose another period or value, or widen the filters.",
  totals: ([one, other], before, after) => `${one}: ${unit.count(before)}. ${other}: ${unit.count(after)}.`,
  shares: (kind) => `${kind}, by share`,
  shareIn: (side) => `Share of ${side}`,
  sharesHint: "Grey differences are small enough to be chance.",
  maybeChance: "May be chance",
  rising: "New and rising phrases",
  falling: "Falling phrases",
  typical: (side) => `Typical of ${side}`,
  newPhrase: "New",
  phrasesHint: () =>
    `The share of each side’s ${unit.many} that hold the phrase. Only differences of twofold or more, beyond chance.`,
  sampled: (before, after) => `Counted in random samples of ${number(before)} and ${unit.count(after)}.`,
  noPhrases: "None stands out beyond chance. Larger sets of documents show more.",

  newSides: ["Earlier", "Added"],
  news: "What is new",
  arrived: (came) =>
    came.documents
      ? `${say.counted(came)} came onto the map with the last update.`
      : `The last update brought no new documents, only ${say.duplicates(came.reprints)}.`,
  seeNews: "See what is new",
  noEarlier: "There is no earlier map to compare with. Add documents or update your sites, then look again.",
  since: (when, { added, reprints, changed, removed }) =>
    `Since the map of ${when}: ${unit.kind === "document" ? number(added) : unit.count(added)} added${reprints ? ` (and ${say.duplicates(reprints)})` : ""}, ${unit.kind === "document" ? number(changed) : say.documents(changed)} changed, ${number(removed)} removed.`,
  newTotals: "Earlier documents are the baseline, and the added ones are compared with them.",
  newTopics: "New topics",
  latest: "Latest additions",
};

const zh = {
  timeline: "时间线",
  lines: { all: "全部", regions: "区域", themes: "我的主题", phrases: "短语", bursts: "突现词" },
  unit: "按",
  units: UNITS,
  shown: { counts: "数量", shares: "比例" },
  title: (subject, by) => `${subject}：逐${UNITS[by]}变化`,
  countOf: (by) => `每${UNITS[by]}${unit.many}数`,
  shareOf: (by) => `占当${UNITS[by]}${unit.many}的比例`,
  periodTotal: () => `该时段的全部${unit.many}`,
  clickChart: "点击图表可查看原文。",
  timelineTip: "搜索一个短语，即可看到它何时出现、何时突现。",
  firstSeen: (period) => `最早见于 ${period}。`,
  firstSeenAnywhere: (period) => `在整张地图上最早见于 ${period}。`,
  bursting: (each) => `阴影为突现时段：${each.join("；")}。`,
  burstsHint: "色条标出突现时段：其间该短语的比例约为平时的两倍或更高。",
  noBursts: "没有明显超出偶然的突现词。可换一个时间单位，或放宽筛选条件。",
  thin: (least) => `不足 ${unit.count(least)}的时段不画比例。`,
  first: "开始",
  last: "结束",
  strength: "强度",
  undated: (n) => `另有 ${unit.count(n)}没有此范围内的日期，未显示。`,
  noDates: "这些文档没有日期。如果表格里有日期，请在“来源”中点“重新读取或改选列”，选择日期列。",
  noHits: "没有符合条件且带日期的文档。请修改搜索或筛选条件。",

  compare: "对比两个时段或类别",
  kind: "对比",
  periods: "时段",
  sides: { before: "基准", after: "对比项" },
  from: (side) => `${side}：开始`,
  to: (side) => `${side}：结束`,
  typed: (side) => `${side}：值`,
  within: "仅限当前的搜索、筛选和区域",
  nothingToCompare: "这些文档的日期、来源和各列都没有差别。请先添加其他文档。",
  working: "正在对比…",
  cancelled: "已取消。",
  again: "开始对比",
  emptySide: "有一方没有文档。请换一个时段或值，或放宽筛选条件。",
  totals: ([one, other], before, after) => `${one}：${unit.count(before)}；${other}：${unit.count(after)}。`,
  shares: (kind) => `${kind}所占比例`,
  shareIn: (side) => `占 ${side} 的比例`,
  sharesHint: "灰色的差别较小，可能只是偶然。",
  maybeChance: "可能只是偶然",
  rising: "新出现和上升的短语",
  falling: "下降的短语",
  typical: (side) => `“${side}”中更常见`,
  newPhrase: "新增",
  phrasesHint: () =>
    `数字是两边各有多大比例的${unit.many}含有该短语。只列出比例相差一倍以上且并非偶然的短语。`,
  sampled: (before, after) => `按随机抽取的 ${unit.count(before)}和 ${unit.count(after)}统计。`,
  noPhrases: "没有明显超出偶然的短语。文档越多，能看出的变化越多。",

  newSides: ["原有", "新增"],
  news: "最新变化",
  arrived: (came) =>
    came.documents
      ? `上次更新为地图新增了 ${say.counted(came)}。`
      : `上次更新没有新文档，只有 ${say.duplicates(came.reprints)}。`,
  seeNews: "查看最新变化",
  noEarlier: "还没有更早的地图可供对比。添加文档或更新网站后再来看。",
  since: (when, { added, reprints, changed, removed }) =>
    `与 ${when} 的地图相比：新增 ${say.counted({ documents: added, reprints, unit: unit.kind })}，改动 ${number(changed)} 篇，移除 ${number(removed)} 篇。`,
  newTotals: "以原有文档为基准，与新增文档对比。",
  newTopics: "新主题",
  latest: "最近新增的文档",
};

export const words = translated({ en, zh });
