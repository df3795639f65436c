// The words of the experiment's page.

import { say as common, translated } from "../strings.js";

const en = {
  heading: "Which method finds the best key phrases?",
  purpose:
    "Four methods read this document. Their phrases are pooled, so you judge them without knowing whose.",
  waiting: "Four methods are reading your documents",
  waitingWhy: "This happens once for each map. It goes on if you leave this page.",
  document: (n) => `Document ${common.number(n)}, drawn at random`,
  phrases: "Phrases",
  task: "Strike those that are cut in the wrong place. Pick those that describe the document. Leave the rest.",
  verdicts: { wrong: "Wrong cut", good: "Good" },
  next: "Next document",
  finished: "No document is left to judge. The next map brings more.",
  results: (n) => `Your figures, over ${common.documents(n)}`,
  noResults: "Each method’s figures appear here after your first document.",
  columns: ["Method", "Phrases offered", "Wrongly cut", "Precision", "Recall", "F1"],
  legend:
    "Precision is the share of a method’s phrases that you picked. Recall is the share of your picks that it offered. F1 balances the two. A few documents prove little: Ong and Chen’s readers judged 40 each.",
};

const zh = {
  heading: "哪种方法找到的关键短语最好？",
  purpose: "四种方法都读了这篇文档。它们的短语混在一起，你评判时不知道出自哪一种。",
  waiting: "四种方法正在读取你的文档",
  waitingWhy: "每张地图只需一次。离开此页面后，任务仍会继续。",
  document: (n) => `第 ${common.number(n)} 篇，随机抽取`,
  phrases: "短语",
  task: "划掉切分位置不对的，选出能概括这篇文档的，其余不用管。",
  verdicts: { wrong: "切分错误", good: "好" },
  next: "下一篇",
  finished: "文档已全部评判完。下一张地图会带来更多。",
  results: (n) => `你的评判结果，共 ${common.documents(n)}`,
  noResults: "评判完第一篇后，这里会显示各方法的成绩。",
  columns: ["方法", "给出的短语", "切分错误", "准确率", "召回率", "F1"],
  legend:
    "准确率是某方法的短语中被你选中的比例，召回率是你选中的短语中由它给出的比例，F1 兼顾两者。几篇文档说明不了什么：Ong 和 Chen 的实验中，每位读者评判了 40 篇。",
};

export const say = { ...common, ...translated({ en, zh }) };
