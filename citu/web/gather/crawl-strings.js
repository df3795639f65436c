// The words of the crawl's options and accounts.
import { count, say, translated } from "../strings.js";

const en = {
  options: "Options",
  extent: "From a section’s address",
  extents: { "": "Automatic", section: "That section only", site: "The whole site" },
  since: "Only articles since",
  include: "Only articles whose address holds",
  exclude: "Leave out addresses that hold",
  patternsHint: "Give pieces of addresses, parted by spaces. * stands for any text.",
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

  crawls: "What the crawls found",
  addresses: "Addresses found",
  documents: "Documents",
  duplicates: "Duplicates",
  lists: "Lists of links",
  waiting: "Waiting",
  skipped: (reason) => `Skipped: ${reason}`,
  others: (n) => `and ${say.number(n)} more`,
  vanished: (n) => `${say.documents(n)} no longer online, kept here.`,
  unfollowedPagers: (n) => `The further pages of ${count(n, "page")} could not be reached.`,
};

const zh = {
  options: "选项",
  extent: "栏目网址的抓取范围",
  extents: { "": "自动", section: "仅该栏目", site: "整个网站" },
  since: "文章起始日期",
  include: "只保留网址含有以下内容的文章",
  exclude: "跳过含有以下内容的网址",
  patternsHint: "填写网址的一部分，多条用空格分开。* 代表任意文字。",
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
  addresses: "发现的地址",
  documents: "文档",
  duplicates: "重复",
  lists: "链接列表",
  waiting: "待读取",
  skipped: (reason) => `已跳过：${reason}`,
  others: (n) => `另有 ${say.number(n)} 个`,
  vanished: (n) => `${say.documents(n)}已从网上消失，这里仍有保留。`,
  unfollowedPagers: (n) => `有 ${say.number(n)} 个页面无法继续翻页。`,
};

export const words = translated({ en, zh });
