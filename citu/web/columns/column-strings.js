import { translated } from "../strings.js";

export const words = translated({
  en: {
    names: {
      keywords: "Keywords",
      category: "Category",
      hashtags: "#Hashtags#",
      author: "Author",
      institution: "Institution",
      type: "Type",
      publisher: "Publisher",
      doi: "DOI",
    },
    source: "Source",
    date: "Date",
    columns: "Columns",
    colour: "Colour the dots",
    colourBy: "Colour by",
    colouredBy: (name) => `The map by ${name}`,
    stopColouring: "Stop colouring",
    noDots: "Nothing on the map matches the search and the filters.",
    only: (label) => `Show only ${label}`,
  },
  zh: {
    names: {
      keywords: "关键词",
      category: "类别",
      hashtags: "#话题#",
      author: "作者",
      institution: "机构",
      type: "类型",
      publisher: "出版者",
      doi: "DOI",
    },
    source: "来源",
    date: "日期",
    columns: "各列",
    colour: "按列着色",
    colourBy: "着色依据",
    colouredBy: (name) => `按“${name}”着色的地图`,
    stopColouring: "取消着色",
    noDots: "地图上没有符合当前搜索和筛选的内容。",
    only: (label) => `只看 ${label}`,
  },
});

/** What a column is called on the page. Null stands for the sources. */
export function columnLabel(name) {
  if (name === null) return words.source;
  const column = name.replace(/^&+/, ""); // a further condition on one column
  return Object.hasOwn(words.names, column) ? words.names[column] : column;
}
