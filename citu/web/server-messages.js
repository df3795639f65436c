import { language } from "./language.js";
import { CHINESE_MESSAGES } from "./server-strings.js";

const literal = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
const TEMPLATES = Object.entries(CHINESE_MESSAGES).map(([english, chinese]) => ({
  // Several messages may stand in a row, so one ends with the text or with a sentence.
  pattern: new RegExp(`^${english.split("{}").map(literal).join("(.*?)")}(?:$|(?<=\\.) )`, "s"),
  chinese,
}));

/** A step, reason, advice or error from Python, in the app's language. What is not known stays in English. */
export function reworded(message) {
  if (language === "en" || !message) return message;
  // The one that leaves least to its values: a value must not swallow another message, or a part of this one.
  const unexplained = ({ found }) => found.slice(1).join("").length;
  const [best] = TEMPLATES.map(({ pattern, chinese }) => ({ found: pattern.exec(message), chinese }))
    .filter(({ found }) => found)
    .sort((one, other) => unexplained(one) - unexplained(other));
  if (!best) return message;
  const { found, chinese } = best;
  return chinese.replace(/\{(\d)\}/g, (_, place) => found[place]) + reworded(message.slice(found[0].length));
}
