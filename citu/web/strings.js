// The words that the whole app shares. A feature keeps its own in a *-strings.js of the same shape:
// export const words = translated({ en: { … }, zh: { … } });
import { translated } from "./language.js";
import { unit } from "./unit.js";

export { translated };

const number = (n) => n.toLocaleString("en");
// A rare phrase's share must not read as none.
const share = (part) =>
  `${(100 * part).toFixed(part > 0 && part < 0.001 ? Math.ceil(-Math.log10(100 * part)) : 1)}%`;
/** For English: "1 page", "2 pages". */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
/** An ISO time as the reader's own clock would show it. */
export const moment = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

const en = {
  number,
  share,
  documents: (n) => count(n, "document"),
  counted: ({ documents, reprints, unit: kind = "document", of_documents: wholes }) =>
    unit.of(kind).count(documents) +
    (wholes ? ` of ${count(wholes, "document")}` : "") +
    (reprints ? ` and ${count(reprints, kind === "document" ? "reprint" : "repeat")}` : ""),
  summary: (dots, regions) => `${unit.count(dots)} in ${count(regions, "region")}`,
  switchTheme: "Switch between light and dark",
  addSite: "Add a site or files",
  tools: "Tools",
  toolGroups: { analyse: "Analyse", handOver: "Hand over", adjust: "Adjust the map", method: "The method" },
  close: "Close",
  cancel: "Cancel",
  compareMethods: "Compare extraction methods",
  dismiss: "Dismiss",
  serverGone: "citu is not running any more. Start it again, and reload this page.",
  notSent: "The file could not be sent. Check that it is no folder, and that citu is still running.",
  allProjects: "Projects",
  serverFailed: "citu could not answer. The terminal that runs it has the details.",

  welcome: "Turn Chinese web sites or files into a map of their topics",
  welcomeMore: "Add a site or files to the map",
  promise: "citu reads the texts, finds their key phrases and groups them. It all stays on this computer.",
  seeds: "Seed URLs",
  seedsHint: "The site’s front page or a list of its articles. Part several addresses by commas or spaces.",
  seedsExample: "https://www.example.cn/news/",
  seedsMissing: "Type the address of a site first.",
  start: "Crawl and map",
  mapStored: (n) => `Map the ${count(n, "document")} already here`,
  backToMap: "Back to the map",

  crawling: "Reading the site",
  stopping: "Stopping",
  building: "Drawing the map",
  gathered: (documents, waiting) =>
    `${count(documents, "document")} so far, ${count(waiting, "page")} waiting`,
  firstMapAt: (n) => `A first map appears at about ${n} documents. The work goes on if you close this tab.`,
  stop: "Stop and map what there is",
  restoring:
    "The map’s files were damaged or gone. It is being built again, with its layout and corrections.",
  nextStep: { rebuild: "Rebuild now", sources: "Go to the sources", accept: "Accept the changes" },

  map: "Map of topics",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  hitsBeyond: "Show hits out of view",
  showStored: "Show the text as it is stored",
  hideClutter: "Hide markup and bylines",
  zoomFit: "Show the whole map",
  regions: "Regions",
  regionsHint: () => `Each dot is a ${unit.one}, and alike ones lie close. Click a region to open it.`,
  allRegions: "All regions",
  breadcrumb: "Where you are",
  partsOf: (label) => `Sub-regions of ${label}`,
  badge: {
    new: "New",
    mixed: "Mixed",
    strays: "Other",
    silent: "Says nothing",
  },
  newRegion: "A new topic: the last update added it to the map.",
  remainder: {
    mixed: "These texts share no one topic.",
    silent: "These texts say nothing, so they are kept out of the topics.",
    strays: "Each of these texts fits none of the topics.",
  },
  tooFew:
    "Too few to have topics: each label only repeats a text's own phrases. A map needs a few dozen texts.",
  otherPhrases: "Also",
  neighbours: "Next to",
  why: "Why this label",
  whyHint: () =>
    `The share of ${unit.many} that hold each phrase. A label’s phrases are common here and rare around.`,
  phrase: "Phrase",
  here: "Here",
  restOfMap: "Rest of the map",
  restOf: (name) => `Rest of ${name}`,
  percent: (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`),
  holding: (n, total) => `${number(n)} of ${unit.count(total)}`,
  drifted:
    "The documents have changed much since this map was laid out. A fresh one would fit them better, but its regions and colours will differ.",
  drawAfresh: "Draw afresh",
  duplicates: (n) => count(n, unit.kind === "document" ? "reprint" : "repeat"),
  isDuplicate: "This is a reprint, and is counted once with its original.",
  versions: (n) => count(n, "earlier version"),
  replaced: (when) => `Replaced on ${when}`,
  restore: "Restore this version",
  readOriginal: "Read the original",
  unlabelled: "Unlabelled",
  listed: (n) => `${unit.count(n)}, most typical first`,
  more: "Show more",
  untitled: "Untitled",
  keyphrases: "Key phrases",
  vanished: (day) => `Found gone from its site on ${day}`,
  openSource: "Open the source",
  closeDocument: "Close the document",
  excluded:
    "Excluded: it is not on the map, nor in searches, counts or exports. Undo that in Tools › Corrections, or in Sources.",
  excludedPassage: () =>
    `This ${unit.one} is excluded from the map, searches and counts. Undo that in Tools › Corrections.`,
  regionGone: "The map has been drawn afresh, and no longer has the region that this address led to.",
  noDocument: "This document is not in the project.",
};

const zh = {
  number,
  share,
  documents: (n) => `${number(n)} 篇文档`,
  counted: ({ documents, reprints, unit: kind = "document", of_documents: wholes }) =>
    (wholes ? `${number(wholes)} 篇文档中的 ` : "") +
    unit.of(kind).count(documents) +
    (reprints ? `（另有 ${number(reprints)} ${kind === "document" ? "篇转载" : "处重复"}）` : ""),
  summary: (dots, regions) => `${unit.count(dots)}，${number(regions)} 个区域`,
  switchTheme: "切换浅色或深色",
  addSite: "添加网站或文件",
  tools: "工具",
  toolGroups: { analyse: "分析", handOver: "成果", adjust: "调整地图", method: "了解方法" },
  close: "关闭",
  cancel: "取消",
  compareMethods: "比较提取方法",
  dismiss: "关闭提示",
  serverGone: "citu 已停止运行。请重新启动 citu，再刷新此页。",
  notSent: "文件未能发送。请确认它不是文件夹，且 citu 仍在运行。",
  allProjects: "全部项目",
  serverFailed: "citu 未能响应。详情见运行它的终端。",

  welcome: "把中文网站或文件变成一张主题地图",
  welcomeMore: "向地图添加网站或文件",
  promise: "citu 读取文章，找出关键短语，再按主题分组。所有内容都只留在这台电脑上。",
  seeds: "起始网址",
  seedsHint: "网站首页或文章列表页。多个网址用逗号或空格分开。",
  seedsExample: "https://www.example.cn/news/",
  seedsMissing: "请先输入网站地址。",
  start: "抓取并绘图",
  mapStored: (n) => `用已有的 ${number(n)} 篇文档绘图`,
  backToMap: "返回地图",

  crawling: "正在读取网站",
  stopping: "正在停止",
  building: "正在绘制地图",
  gathered: (documents, waiting) => `已有 ${number(documents)} 篇文档，${number(waiting)} 个页面待读取`,
  firstMapAt: (n) => `约 ${n} 篇文档时会出现第一张地图。关闭此标签页后，任务仍会继续。`,
  stop: "停止，用现有文档绘图",
  restoring: "地图文件已损坏或丢失，正在重新绘制。布局和修正都会保留。",
  nextStep: { rebuild: "立即更新地图", sources: "查看来源", accept: "接受这些变化" },

  map: "主题地图",
  zoomIn: "放大",
  zoomOut: "缩小",
  hitsBeyond: "显示视野外的结果",
  showStored: "显示未经整理的原始文本",
  hideClutter: "隐去标记和署名",
  zoomFit: "显示整张地图",
  regions: "区域",
  regionsHint: () => `每个点是一${unit.measure}${unit.one}，相近的靠在一起。点击区域可打开。`,
  allRegions: "全部区域",
  breadcrumb: "当前位置",
  partsOf: (label) => `${label} 的子区域`,
  badge: {
    new: "新增",
    mixed: "混杂",
    strays: "其他",
    silent: "无实质内容",
  },
  newRegion: "新主题：上次更新时加入地图。",
  remainder: {
    mixed: "这些文本没有共同的主题。",
    silent: "这些文本没有实质内容，因此不归入任何主题。",
    strays: "这些零散的文本不属于任何一个主题。",
  },
  tooFew: "数量太少，还分不出主题，标签只是各篇自己的短语。绘制地图至少需要几十篇。",
  otherPhrases: "其他短语",
  neighbours: "相邻区域",
  why: "标签的依据",
  whyHint: () => `含有各短语的${unit.many}所占比例。标签中的短语在本区域常见，在周围少见。`,
  phrase: "短语",
  here: "本区域",
  restOfMap: "地图其余部分",
  restOf: (name) => `${name} 的其余部分`,
  percent: en.percent,
  holding: (n, total) => `${unit.count(total)}中的 ${number(n)} ${unit.measure}`,
  drifted: "自这张地图布局以来，文档已有很大变化。重新绘制会更贴合，但区域和颜色会改变。",
  drawAfresh: "重新绘制",
  duplicates: (n) => `${number(n)} ${unit.kind === "document" ? "篇转载" : "处重复"}`,
  isDuplicate: "这是转载，与原文合计为一篇。",
  versions: (n) => `${number(n)} 个早先版本`,
  replaced: (when) => `${when} 被替换`,
  restore: "恢复此版本",
  readOriginal: "阅读原文",
  unlabelled: "无标签",
  listed: (n) => `${unit.count(n)}，最典型的在前`,
  more: "显示更多",
  untitled: "无标题",
  keyphrases: "关键短语",
  vanished: (day) => `${day} 发现已从原网站消失`,
  openSource: "打开来源",
  closeDocument: "关闭文档",
  excluded: "已排除：这篇文档不在地图上，也不计入搜索、统计和导出。可在“工具 › 修正记录”或“来源”中撤销。",
  excludedPassage: () =>
    `这个${unit.one}已排除，不在地图上，也不计入搜索和统计。可在“工具 › 修正记录”中撤销。`,
  regionGone: "地图已重新绘制，这个地址原先指向的区域已不存在。",
  noDocument: "项目中没有这篇文档。",
};

export const say = translated({ en, zh });
