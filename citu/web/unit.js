// What the map's dots are, and so what its counts count: documents, passages or sentences.
import { language } from "./language.js";

const CHINESE = { document: ["篇", "文档"], passage: ["个", "段落"], sentence: ["个", "句子"] };

/** Words in the page's language. Use them inside a function, as the unit is known only once the map is. */
export const unit = {
  kind: "document",
  /** "passage" or "段落". */
  get one() {
    return language === "zh" ? CHINESE[this.kind][1] : this.kind;
  },
  /** "passages" or "段落". */
  get many() {
    return language === "zh" ? this.one : `${this.kind}s`;
  },
  /** The Chinese measure word: 篇 or 个. */
  get measure() {
    return CHINESE[this.kind][0];
  },
  /** The same words for a count that names its own unit. */
  of(kind) {
    return Object.create(unit, { kind: { value: kind } });
  },
  /** "3 passages" or "3 个段落". */
  count(n) {
    const noun = language === "zh" ? this.measure + this.one : n === 1 ? this.one : this.many;
    return `${n.toLocaleString("en")} ${noun}`;
  },
};

/** The `doc` that opens the reader at a stretch of a document's text, which is counted in code points. */
export const stretchId = (id, start, end) => `${id}#${start}-${end}`;
