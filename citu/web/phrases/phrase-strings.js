import { translated } from "../strings.js";
import { unit } from "../unit.js";

export const words = translated({
  en: {
    name: "Phrases",
    views: { list: "List", cloud: "Cloud", network: "Network" },
    of: "Show",
    keyPhrases: "Key phrases",
    rank: "No.",
    share: "Share",
    together: (one, other, n) => `${one} and ${other}: together in ${unit.count(n)}`,
    hints: {
      list: () => `Each is counted in the ${unit.many} that hold it. Click one to find them.`,
      cloud: () => `The more ${unit.many} hold it, the larger it is. Click one to find them.`,
      network: () => "Lines join those that occur together most closely, and colours mark their groups.",
    },
    nothing: "Nothing matches the search and the filters.",
    none: "There are none in this selection.",
    file: "For VOSviewer or Gephi:",
  },
  zh: {
    name: "短语",
    views: { list: "排行", cloud: "词云", network: "共现网络" },
    of: "显示",
    keyPhrases: "关键短语",
    rank: "序号",
    share: "占比",
    together: (one, other, n) => `${one}、${other}：同时出现在 ${unit.count(n)}中`,
    hints: {
      list: () => `按含有它的${unit.many}数排序，点击即可查找。`,
      cloud: () => `含有它的${unit.many}越多，字越大。点击即可查找。`,
      network: () => "连线表示共现最紧密的关系，颜色表示分组。点击即可查找。",
    },
    nothing: "没有符合当前搜索和筛选的内容。",
    none: "当前范围内没有可显示的内容。",
    file: "导出到 VOSviewer 或 Gephi：",
  },
});
