// The words of adding files.
import { count, say, translated } from "../strings.js";

const { number } = say;
const tally = (report, names) =>
  Object.entries(names)
    .filter(([key]) => report[key])
    .map(([key, name]) => name(report[key]))
    .join(" · ");

const en = {
  choose: "Choose files",
  kinds: "Or drop them here: spreadsheets, CNKI and Wanfang exports, Word, PDF, text, or a ZIP of a folder.",
  waiting: "Waiting",
  sending: (share) => `Sending: ${Math.floor(100 * share)}%`,
  outcomeOf: (name, outcome) => `${name}: ${outcome}`,
  allFiles: (n) => `All ${number(n)} files`,
  adding: (n, all) => `Adding file ${number(n)} of ${number(all)}`,
  reading: "Reading…",
  failed: "Not added",
  outcome: (report) =>
    tally(report, {
      added: (n) => `${count(n, "document")} added`,
      changed: (n) => `${number(n)} changed`,
      unchanged: (n) => `${number(n)} already there`,
      leftOut: (n) => `${number(n)} left out`,
      undated: (n) => `${number(n)} without a date`,
    }),
  whichColumn: "Which column holds the text?",
  otherColumn: "To take the text from another column, press its name.",
  roles: { title: "Title column", date: "Date column" },
  noColumn: "None",
  answers: {
    lines: "Take each line as a document",
    whole: "Take the file as one document",
    dmy: "Day/month/year",
    mdy: "Month/day/year",
    ymd: "Year/month/day",
  },
  map: "Map what was added",
};

const zh = {
  choose: "选择文件",
  kinds: "也可以拖到这里：表格、知网和万方的导出文件、文档、文本，或整个文件夹的压缩包。",
  waiting: "等待中",
  sending: (share) => `正在上传：${Math.floor(100 * share)}%`,
  outcomeOf: (name, outcome) => `${name}：${outcome}`,
  allFiles: (n) => `共 ${number(n)} 个文件`,
  adding: (n, all) => `正在导入第 ${number(n)} 个文件，共 ${number(all)} 个`,
  reading: "正在读取…",
  failed: "未导入",
  outcome: (report) =>
    tally(report, {
      added: (n) => `新增 ${number(n)} 篇`,
      changed: (n) => `更新 ${number(n)} 篇`,
      unchanged: (n) => `已有 ${number(n)} 篇`,
      leftOut: (n) => `${number(n)} 项未导入`,
      undated: (n) => `${number(n)} 篇没有日期`,
    }),
  whichColumn: "哪一列是正文？",
  otherColumn: "要改用另一列作正文，请点它的列名。",
  roles: { title: "标题列", date: "日期列" },
  noColumn: "无",
  answers: {
    lines: "每行作为一篇文档",
    whole: "整个文件作为一篇文档",
    dmy: "日/月/年",
    mdy: "月/日/年",
    ymd: "年/月/日",
  },
  map: "用已导入的文档绘图",
};

export const words = translated({ en, zh });
