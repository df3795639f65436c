// The words of the view of the SOM's cells.
import { translated } from "../strings.js";
import { unit } from "../unit.js";

const en = {
  name: "SOM cells",
  hint: () =>
    `Click a cell to list its ${unit.many}. The darker it is, the more it differs from its neighbours.`,
  cell: (phrase, n) => [phrase, unit.count(n)].filter(Boolean).join(": "),
  header: () => ["Cell", "Region", "Dominant phrase", unit.many, "Distance to neighbours"],
};

const zh = {
  name: "SOM 单元图",
  hint: () => `点击单元可列出其中的${unit.many}。颜色越深，与相邻单元的差别越大。`,
  cell: (phrase, n) => [phrase, unit.count(n)].filter(Boolean).join("："),
  header: () => ["单元", "区域", "主导短语", `${unit.many}数`, "与相邻单元的距离"],
};

export const words = translated({ en, zh });
