// Folding, queries and marking where there is no server: the twins of extraction/folding.py,
// citu/search/query.py and citu/marking.py. A browser test holds them equal.

// Python's white space, which is not JavaScript's.
const SPACE = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const SPACES = new RegExp(`[${SPACE}]+`, "u");
const TERM = new RegExp(`([-－]?)(?:["“”＂]([^"“”＂]*)["“”＂]|([^${SPACE}]+))`, "gu");
const OR = ["OR", "ＯＲ"];

const literal = (text) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
const anyOf = (keys, pattern) => {
  const longestFirst = keys.toSorted((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(pattern).join("|") || "(?!)", "gu");
};

/** Each run of white space as one space. */
export const squeezed = (text) => text.split(SPACES).filter(Boolean).join(" ");

export class Matcher {
  /** Takes the characters that fold, and what each folds to. */
  constructor(from, to) {
    const folded = [...to];
    this.folds = new Map([...from].map((character, index) => [character, folded[index]]));
    const codes = [...from].map((character) => `\\u{${character.codePointAt(0).toString(16)}}`);
    this.folding = new RegExp(`[${codes.join("")}]`, "gu");
  }

  fold(text) {
    return text.replace(this.folding, (character) => this.folds.get(character));
  }

  key(text) {
    return squeezed(this.fold(text));
  }

  /** A document holds a term of each group in `wanted`, and none of `unwanted`. `pattern` finds the wanted. */
  parse(query) {
    const terms = [...query.matchAll(TERM)]
      .map(([, minus, quoted, bare]) => ({ minus, key: this.key(bare ?? quoted), or: OR.includes(bare) }))
      .filter(({ key }) => key);
    const [wanted, unwanted] = [[], []];
    let joining = false;
    terms.forEach(({ minus, key, or }, place) => {
      if (minus) unwanted.push(key);
      else if (joining) {
        wanted.at(-1).push(key);
        joining = false;
      } else if (or && [terms[place - 1], terms[place + 1]].every((term) => term && !term.minus))
        joining = true;
      else wanted.push([key]);
    });
    const pattern = anyOf(wanted.flat(), (key) => key.split(" ").map(literal).join(`[${SPACE}]+`));
    return { wanted, unwanted, pattern };
  }

  /** Where the pattern is found, in code points: folding keeps their number, but not that of UTF-16 units. */
  *spans(text, pattern) {
    const folded = this.fold(text);
    let [units, end] = [0, 0];
    for (const { 0: key, index } of folded.matchAll(pattern)) {
      const start = end + [...folded.slice(units, index)].length;
      [units, end] = [index + key.length, start + [...key].length];
      yield { start, end, key };
    }
  }

  /** The text in stretches, each with the phrase that it spells or null. */
  passages(text, pattern, phraseOf = (key) => key) {
    const characters = [...text];
    const passages = [];
    let done = 0;
    const take = (end, phrase) => {
      if (end > done) passages.push({ text: characters.slice(done, end).join(""), phrase });
      done = end;
    };
    for (const { start, end, key } of this.spans(text, pattern)) {
      take(start, null);
      take(end, phraseOf(key));
    }
    take(characters.length, null);
    return passages;
  }

  /** AI is not marked in SAID. */
  mark(text, phrases) {
    const phraseOf = new Map(phrases.filter(Boolean).map((phrase) => [this.fold(phrase), phrase]));
    const whole = (key) =>
      (/^[a-z0-9]/.test(key) ? "(?<![a-z0-9])" : "") +
      literal(key) +
      (/[a-z0-9]$/.test(key) ? "(?![a-z0-9])" : "");
    return this.passages(text, anyOf([...phraseOf.keys()], whole), (key) => phraseOf.get(key));
  }
}
