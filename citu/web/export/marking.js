// The twins of extraction/folding.py and citu/atlas/text/marking.py. A browser test holds them equal.

/** Takes the characters that fold and what each folds to, and gives the function that folds a text. */
export function folding(from, to) {
  const folded = [...to];
  const folds = new Map([...from].map((character, index) => [character, folded[index]]));
  const codes = [...from].map((character) => `\\u{${character.codePointAt(0).toString(16)}}`);
  const changing = new RegExp(`[${codes.join("")}]`, "gu");
  return (text) => text.replace(changing, (character) => folds.get(character));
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
    const folded = this.fold(text);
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
