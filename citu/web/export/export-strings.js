// The words of the export tool, and of an exported page.
import { say, translated } from "../strings.js";

const { number } = say;

const en = {
  name: "Export",
  whole: "The whole map, with your corrections.",
  filtered: (terms) => `Only the documents that match ${terms}, with your corrections.`,
  onlyRegion: (label) => `Only ${label}`,
  formats: {
    ".docx": ["Report", "To hand in: the map, each region’s summary, tables and trends"],
    ".html": ["Interactive map", "One file to explore, search and read offline"],
    ".png": ["Picture", "For a report or a slide"],
    ".svg": ["Drawing", "Sharp at any size, with labels that you can edit"],
    ".xlsx": ["Workbook", "Sheets of regions, phrases and documents"],
    ".csv": ["Table", "A row for each dot on the map"],
    ".jsonl": ["Data", "Whole texts, for programs or another citu project"],
    ".net": ["Network", "Phrases that occur together, for VOSviewer or Gephi"],
  },
  writing: "Writing the file",
  done: (n) => `Exported ${say.counted(n)}. The file is in your downloads.`,

  holds: (n, day) => `Exported on ${day}: ${say.counted(n)}`,
  sample: (n, total, day) =>
    `Exported on ${day}: an even sample of ${number(n)} of ${say.counted(total)}, reprints included`,
  tables: "Tables",
  tablesHint: "Of all that was exported, whatever you search for here.",
  wholeTexts: "Every text is whole.",
  cutTexts: (n, limit) =>
    `Texts are held, and searched, up to ${number(limit)} characters; ${number(n)} ${n === 1 ? "is" : "are"} cut.`,
  cutText: (held, total) => `[This file holds the first ${number(held)} of ${number(total)} characters.]`,
};

const zh = {
  name: "导出",
  whole: "导出整张地图，包含你的修正。",
  filtered: (terms) => `只导出符合当前条件（${terms}）的文档，包含你的修正。`,
  onlyRegion: (label) => `只导出“${label}”`,
  formats: {
    ".docx": ["Word 报告", "可直接提交：地图、各区域摘要、表格和趋势"],
    ".html": ["交互地图", "单个文件，可离线浏览、搜索和阅读"],
    ".png": ["图片", "用于报告或幻灯片"],
    ".svg": ["矢量图", "任意缩放都清晰，标签可编辑"],
    ".xlsx": ["工作簿", "区域、短语、文档三张工作表"],
    ".csv": ["表格", "地图上每个点一行"],
    ".jsonl": ["数据", "完整正文，供程序或另一个 citu 项目使用"],
    ".net": ["共现网络", "短语的共现关系，供 VOSviewer 或 Gephi 打开"],
  },
  writing: "正在生成文件",
  done: (n) => `已导出 ${say.counted(n)}，文件在浏览器的下载列表中。`,

  holds: (n, day) => `${day} 导出，共 ${say.counted(n)}`,
  sample: (n, total, day) =>
    `${day} 导出，从 ${say.counted(total)}（含转载）中均匀抽取 ${say.counted({ ...total, documents: n })}`,
  tables: "统计表",
  tablesHint: "按导出的全部内容统计，不随本页的搜索变化。",
  wholeTexts: "正文均完整。",
  cutTexts: (n, limit) => `每篇正文最多保留并搜索前 ${number(limit)} 字，${number(n)} 篇被截断。`,
  cutText: (held, total) => `［本文件只含全文 ${number(total)} 字中的前 ${number(held)} 字。］`,
};

export const words = translated({ en, zh });
