// The words of the crawl's options and accounts.
import { count, say, translated } from "../strings.js";

const en = {
  options: "Options",
  maxPages: "Most pages",
  depth: "Most links from a seed",
  anyDepth: "any",
  strategy: "Order of pages",
  strategies: {
    "": "Automatic",
    breadth: "Breadth first",
    "best-first": "Best first",
    genetic: "Genetic",
  },
  keywords: "Keywords",
  keywordsExample: "新能源 电池",
  leaveSites: "Follow promising links to other sites",
  optionsHint: "With keywords, pages about them come first. Without, pages nearest the seeds do.",

  crawls: "Crawls",
  close: "Close the crawls",
  addresses: "Addresses found",
  documents: "Documents",
  duplicates: "Duplicates",
  lists: "Lists of links",
  waiting: "Waiting",
  skipped: (reason) => `Skipped: ${reason}`,
  others: (n) => `and ${say.number(n)} more: citu status --skipped`,
  vanished: (n) => `${say.documents(n)} no longer online, kept here.`,
  resume: "Resume",
  update: "Update",
  updateHint: "Looks for new, changed and vanished articles, and grows the map.",
  updated: ({ added, reprints, changed, vanished }) =>
    `Update: ${say.number(added)} added${reprints ? ` (and ${count(reprints, "reprint")})` : ""}, ${say.number(changed)} changed, ${say.number(vanished)} vanished.`,
};

const zh = {
  options: "选项",
  maxPages: "页数上限",
  depth: "距起始网址的层数上限",
  anyDepth: "不限",
  strategy: "抓取顺序",
  strategies: { "": "自动", breadth: "广度优先", "best-first": "最佳优先", genetic: "遗传算法" },
  keywords: "关键词",
  keywordsExample: "新能源 电池",
  leaveSites: "跟随相关链接进入其他网站",
  optionsHint: "填了关键词，就先抓取与之相关的页面；不填，则先抓取离起始网址最近的页面。",

  crawls: "抓取记录",
  close: "关闭抓取记录",
  addresses: "发现的地址",
  documents: "文档",
  duplicates: "重复",
  lists: "链接列表",
  waiting: "待读取",
  skipped: (reason) => `已跳过：${reason}`,
  others: (n) => `另有 ${say.number(n)} 个：citu status --skipped`,
  vanished: (n) => `${say.documents(n)}已从网上消失，这里仍有保留。`,
  resume: "继续",
  update: "更新",
  updateHint: "查找新增、改动和消失的文章，并扩充地图。",
  updated: ({ added, reprints, changed, vanished }) =>
    `更新结果：新增 ${say.counted({ documents: added, reprints })}，改动 ${say.number(changed)} 篇，消失 ${say.number(vanished)} 篇。`,
};

export const words = translated({ en, zh });
