// Every word that the app itself says.

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export const say = {
  number,
  documents: (n) => count(n, "document"),
  summary: (documents, regions) => `${count(documents, "document")} in ${count(regions, "region")}`,
  switchTheme: "Switch between light and dark",
  addSite: "Add a site",
  compareMethods: "Compare methods",
  dismiss: "Dismiss",
  serverGone: "citu is not running any more. Start it again with “citu open”.",
  serverFailed: "citu could not answer. The terminal that runs it has the details.",

  welcome: "Turn a Chinese web site into a map of its topics",
  welcomeMore: "Add a site to the map",
  promise:
    "citu reads the site’s articles, finds their key phrases and groups them. It all stays on this computer.",
  seeds: "Seed URLs",
  seedsHint:
    "The site’s front page or a list of its articles. For several sites, put each on a line (Shift+Enter).",
  seedsExample: "https://www.example.cn/news/",
  seedsMissing: "Type the address of a site first.",
  start: "Crawl and map",
  mapStored: (n) => `Map the ${count(n, "document")} already here`,
  backToMap: "Back to the map",
  filesHint: "Have files instead? In a terminal:",

  crawling: "Reading the site",
  stopping: "Stopping",
  building: "Drawing the map",
  gathered: (documents, waiting) =>
    `${count(documents, "document")} so far, ${count(waiting, "page")} waiting`,
  firstMapAt: (n) => `A first map appears at about ${n} documents. The work goes on if you close this tab.`,
  stop: "Stop and map what there is",

  map: "Map of topics",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  zoomFit: "Show the whole map",
  regions: "Regions",
  regionsHint: "Each dot is a document, and alike ones lie close. Click a region to list its documents.",
  allRegions: "All regions",
  unlabelled: "Unlabelled",
  listed: (n) => `${count(n, "document")}, most typical first`,
  more: "Show more",
  untitled: "Untitled",
  keyphrases: "Key phrases",
  openSource: "Open the source",
  closeDocument: "Close the document",
  noDocument: "This document is not in the project.",
};
