// The words of the experiment's page.

import { say as common } from "./strings.js";

export const say = {
  ...common,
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
