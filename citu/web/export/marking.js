// The twins of extraction/folding.py and citu/atlas/text/marking.py. A browser test holds them equal.

/** Takes the characters that fold and what each folds to, and gives the function that folds a text. */
export function folding(from, to) {
  const folded = [...to];
  const folds = new Map([...from].map((character, index) => [character, folded[index]]));
  const codes = [...from].map((character) => `\\u{${character.codePointAt(0).toString(16)}}`);
  const changing = new RegExp(`[${codes.join("")}]`, "gu");
  return (text) => text.replace(changing, (character) => folds.get(character));
}

const HAN = "\\u3040-\\u30ff\\u3400-\\u9fff";
const BLANK = "[ \\t\\u3000\\xa0]";
const WIDE = `[${HAN}\\u3001-\\u303f\\uff01-\\uff0f\\uff1a-\\uff20“”‘’·—…]`;
const PIECE = new RegExp(`[${HAN}]+`, "g");
const GAP = new RegExp(`(?<=[${HAN}])${BLANK}+(?=[${HAN}])`, "g");
const NEEDLESS = new RegExp(
  `(?<=${WIDE})${BLANK}+|${BLANK}+(?=${WIDE})|(?<=[\\d.])${BLANK}(?=[.%])|(?<=\\d \\.)${BLANK}(?=\\d)`,
  "g",
);

/** Puts a quote, which a search passes over, for each space between words: `bridge` in extraction/text/spacing.py. */
export function bridged(text) {
  return text.replace(/[^\n]+/g, (line) => {
    const gaps = line.match(GAP)?.length;
    const pieces = gaps ? line.match(PIECE) : [];
    const count = pieces.length;
    const isSpaced = count >= 6 && count <= 2 * gaps && pieces.join("").length <= 2.3 * count;
    return isSpaced ? line.replace(NEEDLESS, (blanks) => '"'.repeat(blanks.length)) : line;
  });
}

/** Marks what a search would find. Of overlapping terms, the first and longest is marked. */
export class Marker {
  /** `named` holds pairs of a term and the name of its marks. */
  constructor(fold, named) {
    const length = ([term]) => [...term.key].length;
    const distinct = new Map(named.map((pair) => [pair[0].pattern.source, pair]));
    const longestFirst = [...distinct.values()].sort((a, b) => length(b) - length(a));
    this.fold = fold;
    this.names = longestFirst.map(([, name]) => name);
    this.pattern = new RegExp(
      longestFirst.map(([term]) => `(${term.pattern.source})`).join("|") || "(?!)",
      "gu",
    );
  }

  /** Where the terms are, in code points: folding keeps their number, but not that of UTF-16 units. */
  *found(text) {
    const folded = this.fold(bridged(text));
    let [units, end] = [0, 0];
    for (const match of folded.matchAll(this.pattern)) {
      const start = end + [...folded.slice(units, match.index)].length;
      [units, end] = [match.index + match[0].length, start + [...match[0]].length];
      yield { start, end, name: this.names[match.findLastIndex(Boolean) - 1] };
    }
  }

  /** The text in stretches, each with the name of the term that it spells or null. */
  spans(text) {
    const characters = [...text];
    const spans = [];
    let done = 0;
    const take = (end, phrase) => {
      if (end > done) spans.push({ text: characters.slice(done, end).join(""), phrase });
      done = end;
    };
    for (const { start, end, name } of this.found(text)) {
      take(start, null);
      take(end, name);
    }
    take(characters.length, null);
    return spans;
  }
}
