// The words for saving one chart or table.
import { translated } from "../strings.js";

const en = {
  save: "Save as",
  saveAs: (format) => `Save as ${format}`,
  cut: (shown, all) => `The first ${shown} of ${all} rows. The XLSX file has them all.`,
  tooLarge: "This is too large for a PNG picture. Save it as SVG.",
};

const zh = {
  save: "另存为",
  saveAs: (format) => `另存为 ${format}`,
  cut: (shown, all) => `共 ${all} 行，这里是前 ${shown} 行。XLSX 文件含有全部内容。`,
  tooLarge: "内容太多，无法存为 PNG 图片。请另存为 SVG。",
};

export const words = translated({ en, zh });
