// The words of the crawl's options and accounts.
import { say } from "./strings.js";

export const words = {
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
  updated: ({ added, changed, vanished }) =>
    `Update: ${say.number(added)} added, ${say.number(changed)} changed, ${say.number(vanished)} vanished.`,
};
