// The words of the table.
import { translated } from "../strings.js";

const en = {
  table: "Table",
  rows: "Rows",
  columns: "Columns",
  figures: "Figures",
  kinds: { regions: "Regions", themes: "My themes", phrases: "Phrases" },
  by: { source: "Source", year: "Year", month: "Month", week: "Week", day: "Day" },
  shown: { counts: "Counts", shares: "Share of the column", rowShares: "Share of the row" },
  all: "All",
  higher: "Higher than chance allows",
  lower: "Lower than chance allows",
  clickCell: "Click a cell to list what it counts.",
  phrases: "Phrases",
  phrasesExample: "Leading ones, or type your own",
  noThemes: "You have no themes yet.",
  noPhrases: "There are no key phrases here. Type some phrases of your own.",
  toThemes: "Make a theme",
  compareValues: "Compare two columns",
  wholeMap: "Whole map",
  allDates: "All dates",
};

const zh = {
  table: "交叉表",
  rows: "行",
  columns: "列",
  figures: "数字",
  kinds: { regions: "区域", themes: "我的主题", phrases: "短语" },
  by: { source: "来源", year: "年份", month: "月份", week: "周", day: "日" },
  shown: { counts: "数量", shares: "占该列的比例", rowShares: "占该行的比例" },
  all: "全部",
  higher: "显著偏高",
  lower: "显著偏低",
  clickCell: "点击格子可查看原文。",
  phrases: "短语",
  phrasesExample: "默认是主要短语，也可自己输入",
  noThemes: "还没有自定义主题。",
  noPhrases: "这里没有关键短语。请自己输入几个短语。",
  toThemes: "新建主题",
  compareValues: "对比其中两列",
  wholeMap: "整张地图",
  allDates: "全部日期",
};

export const words = translated({ en, zh });
