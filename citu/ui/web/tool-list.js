import { compareTool } from "./compare.js";
import { correctionsTool, rebuildTool } from "./corrections.js";
import { exportTool } from "./export-tool.js";
import { newsTool } from "./news.js";
import { say } from "./strings.js";
import { submapsTool } from "./submaps.js";
import { timelineTool } from "./timeline.js";

/**
 * The tools, in the menu's order. Each is a function of `{source, explorer, tools, order, fail}`, where
 * `order(promise)` awaits an order to the server and then polls. It gives nothing if the source cannot serve
 * it, `{name, href}` for a page of its own, or `{name, node}` and, as needed, `wide`, `opened()`, `closed()`
 * and `show(state)`, which follows each poll.
 */
export const TOOLS = [
  timelineTool,
  compareTool,
  newsTool,
  correctionsTool,
  submapsTool,
  rebuildTool,
  exportTool,
  ({ source }) => source.experiment && { name: say.compareMethods, href: source.experiment },
];
