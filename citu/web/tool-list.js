import { colouringTool } from "./columns/colouring.js";
import { correctionsTool, rebuildTool } from "./correct/corrections.js";
import { submapsTool } from "./correct/submaps.js";
import { exportTool } from "./export/export-tool.js";
import { heldTablesTool } from "./export/held-tables.js";
import { settingsTool } from "./gather/build-settings.js";
import { namingTool } from "./naming/naming-tool.js";
import { phrasesTool } from "./phrases/phrases-tool.js";
import { somTool } from "./som/som-tool.js";
import { say } from "./strings.js";
import { tableTool } from "./tables/table-tool.js";
import { themesTool } from "./themes/themes-tool.js";
import { compareTool } from "./trends/compare.js";
import { newsTool } from "./trends/news.js";
import { timelineTool } from "./trends/timeline.js";

/**
 * The menu's groups of tools. A tool is a function of `{source, explorer, tools, order, fail}`, where
 * `order(promise)` awaits an order to the server and then polls. It gives nothing if the source cannot serve
 * it, `{name, href}` for a page of its own, or `{name, node}` and, as needed, `wide`, `opened()`, `closed()`
 * and `show(state)`, which follows each poll. One that needs no sheet has `act()` in place of `node`.
 * With a `key`, others can find it.
 */
export const TOOLS = {
  analyse: [
    tableTool,
    heldTablesTool,
    timelineTool,
    compareTool,
    themesTool,
    phrasesTool,
    colouringTool,
    newsTool,
  ],
  handOver: [exportTool],
  adjust: [correctionsTool, namingTool, submapsTool, settingsTool, rebuildTool],
  method: [
    somTool,
    ({ source }) => source.experiment && { name: say.compareMethods, href: source.experiment },
  ],
};
