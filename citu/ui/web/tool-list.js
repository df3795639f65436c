import { compareTool } from "./compare.js";
import { correctionsTool, rebuildTool } from "./corrections.js";
import { exportTool } from "./export-tool.js";
import { newsTool } from "./news.js";
import { submapsTool } from "./submaps.js";
import { timelineTool } from "./timeline.js";

/**
 * The tools, in the menu's order. Each is a function of `{source, explorer, order, fail}`, where
 * `order(promise)` awaits an order to the server and then polls. It gives null if the source cannot serve it,
 * or `{name, node}` and, as needed, `wide`, `opened()`, `closed()` and `show(state)`, which follows each poll.
 */
export const TOOLS = [
  // One line for each tool.
  timelineTool,
  compareTool,
  newsTool,
  correctionsTool,
  submapsTool,
  rebuildTool,
  exportTool,
];
