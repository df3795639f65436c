// The words of the user's own themes.
import { translated } from "../strings.js";
import { unit } from "../unit.js";

const en = {
  themes: "My themes",
  intro: "A theme is a search with a name. Themes may overlap, and count in tables, timelines and exports.",
  theme: "Theme",
  add: "New theme",
  addSearch: "Save this search as a theme",
  name: "Name",
  query: "Search",
  nameExample: "配送超时",
  queryExample: "太慢 OR 迟到",
  queryHint: "Put commas or OR between words of which any will do.",
  save: "Save",
  edit: (name) => `Edit ${name}`,
  remove: "Delete",
  removed: (name) => `Deleted “${name}”.`,
  undo: "Undo",
  finds: (n) => `Finds ${unit.count(n)}.`,
  suggested: "Click a phrase to add it:",
  adds: (n) => `Adds ${unit.count(n)}`,
  uncovered: "In no theme",
  uncoveredPhrases: "Its leading phrases:",
  share: "Share",
  light: "Click a theme to light it on the map.",
};

const zh = {
  themes: "我的主题",
  intro: "主题就是起了名字的搜索。主题可以互相重叠，并会计入交叉表、时间线和导出的文件。",
  theme: "主题",
  add: "新建主题",
  addSearch: "把当前搜索存为主题",
  name: "名称",
  query: "搜索词",
  nameExample: "例如：配送超时",
  queryExample: "例如：太慢、迟到",
  queryHint: "几个词用逗号、顿号或 OR 分开，含有其中任何一个就算。",
  save: "保存",
  edit: (name) => `修改 ${name}`,
  remove: "删除",
  removed: (name) => `已删除“${name}”。`,
  undo: "撤销",
  finds: (n) => `找到 ${unit.count(n)}。`,
  suggested: "点击短语即可加入：",
  adds: (n) => `可增加 ${unit.count(n)}`,
  uncovered: "不属于任何主题",
  uncoveredPhrases: "其中的主要短语：",
  share: "比例",
  light: "点击主题，可在地图上点亮它。",
};

export const words = translated({ en, zh });
