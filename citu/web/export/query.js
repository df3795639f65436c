// Reads a query where there is no server: the twin of citu/model/query.py. A browser test holds them equal.

// Python's white space, which is not JavaScript's.
const SPACE = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const [LETTERS, DIGITS, QUOTES] = ["a-zß-öø-ɏ", "0-9", `"'“”‘’「」『』〝〞`];
const GAP = `[${SPACE}][${SPACE}${QUOTES}]*`;
const QUOTED = '"[^"]*"|“[^”]*”|["“”][^"“”]*["“”]';
const [HAN, OPERATOR] = ["[㐀-鿿]", "(?:and|or|not)"];
const LONGEST = 1000;
const DEEPEST = 10;

const SPACES = new RegExp(`[${SPACE}]+`, "u");
const BLANK = new RegExp(`^[${SPACE}]*$`, "u");
const TOKEN = new RegExp(`[${LETTERS}]+|[${DIGITS}]+|${GAP}|[^${QUOTES}]`, "gu");
const PIECE = new RegExp(`${QUOTED}|[${SPACE}]+|.`, "gu");
const UNSPACED_OPERATOR = new RegExp(
  `${QUOTED}|((?<=${HAN})${OPERATOR}(?=${HAN})|(?<=\\))${OPERATOR}(?![${LETTERS}])|(?<![${LETTERS}])${OPERATOR}(?=\\())`,
  "gu",
);
const WORD_CLASSES = [`[${LETTERS}]`, `[${DIGITS}]`].map((name) => [name, new RegExp(`^${name}`, "u")]);

const isBlank = (text) => BLANK.test(text);
const wordClass = (token) => WORD_CLASSES.find(([, pattern]) => pattern.test(token))?.[0];
const literal = (text) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");

/** Each run of white space as one space. */
export const squeezed = (text) => text.split(SPACES).filter(Boolean).join(" ");

/** A query that could be misread. Its message is the name of a hint in the catalogue's search.toml. */
export class Hint extends Error {}

/** Finds a folded text, which has no syntax in it, in others. */
export class Term {
  constructor(folded, isPrefix = false) {
    const tokens = (folded.match(TOKEN) ?? []).map((token) => (isBlank(token[0]) ? " " : token));
    this.tokens = tokens.slice(Number(tokens[0] === " "), tokens.at(-1) === " " ? -1 : undefined);
    this.key = this.tokens.join("");
    const parts = this.tokens.map((token, place, all) => {
      const kind = wordClass(token);
      const before = place ? all[place - 1] !== " " && `[${QUOTES}]*` : kind && `(?<!${kind})`;
      const after = kind && (isPrefix && place === all.length - 1 ? `${kind}*` : `(?!${kind})`);
      return [before, token === " " ? GAP : literal(token), after].filter(Boolean).join("");
    });
    this.pattern = new RegExp(parts.join("") || "(?!)", "u");
  }

  matches(folded) {
    return folded.some((text) => text.includes(this.tokens[0]) && this.pattern.test(text));
  }

  wanted() {
    return [this];
  }
}

class Query {
  /** A document must match "all", "any" or "none" of the parts. */
  constructor(needs, parts) {
    Object.assign(this, { needs, parts });
  }

  matches(folded) {
    const holds = (part) => part.matches(folded);
    return this.needs === "all" ? this.parts.every(holds) : this.parts.some(holds) === (this.needs === "any");
  }

  wanted() {
    return this.needs === "none" ? [] : this.parts.flatMap((part) => part.wanted());
  }
}

/** Read a folded query, or throw a `Hint`. */
export function parseQuery(folded) {
  if ([...folded].length > LONGEST) throw new Hint("too_long");
  const spaced = folded.replace(UNSPACED_OPERATOR, (all, operator) => (operator ? ` ${operator} ` : all));
  const query = parse(spaced.match(PIECE) ?? [], 0);
  if (!isBlank(folded) && !query.parts.length) throw new Hint("only_quotes");
  return query;
}

function parse(pieces, depth) {
  if (depth > DEEPEST) throw new Hint("too_deep");
  const words = wordsOf(pieces, depth);
  const groups = [];
  let [joint, negated] = [null, false];
  words.forEach((word, place) => {
    const goesOn = place + 1 < words.length;
    if (word === "not" && goesOn) negated = !negated;
    else if (["and", "or"].includes(word) && groups.length && goesOn && !(joint || negated)) joint = word;
    else {
      const part = typeof word === "string" ? termOf(word) : word;
      if (joint !== "or") groups.push([]);
      groups.at(-1).push(negated ? new Query("none", [part]) : part);
      [joint, negated] = [null, false];
    }
  });
  if (groups.some((group) => group.length > 1 && group.some(({ needs }) => needs === "none")))
    throw new Hint("not_beside_or");
  const parts = groups.map((group) => (group.length > 1 ? new Query("any", group) : group[0]));
  return new Query("all", parts);
}

/** Split at white space. Brackets group, unless they are a part of a word, as in 民法典(草案). */
function wordsOf(pieces, depth) {
  const words = [""];
  let isBalanced = true;
  for (let place = 0; place < pieces.length; place++) {
    const [piece, word] = [pieces[place], words.pop()];
    const end = piece === "(" ? closing(pieces, place) : null;
    if (end === null) {
      isBalanced &&= piece !== "(" && piece !== ")";
      words.push(...(isBlank(piece) ? [word, ""] : [word + piece]));
      continue;
    }
    const inside = pieces.slice(place + 1, end);
    const standsAlone = ["", "-"].includes(word) && inside.length && isBlank(pieces[end + 1] ?? "");
    if (inside.some(isBlank) || standsAlone)
      words.push(word === "-" ? "not" : word, parse(inside, depth + 1), "");
    else words.push(`${word}(${inside.join("")})`);
    place = end;
  }
  if (!isBalanced && words.some((word) => ["and", "or", "not"].includes(word)))
    throw new Hint("open_bracket");
  return words.filter((word) => (typeof word === "string" ? new Term(word).tokens : word.parts).length);
}

function closing(pieces, opening) {
  for (let [place, depth] = [opening, 0]; place < pieces.length; place++) {
    depth += (pieces[place] === "(") - (pieces[place] === ")");
    if (!depth) return place;
  }
  return null;
}

function termOf(word) {
  const isNegated = word.startsWith("-") && new Term(word.slice(1)).key;
  return isNegated ? new Query("none", [starred(word.slice(1))]) : starred(word);
}

function starred(word) {
  return /[\p{L}\p{N}]\*$/u.test(word) ? new Term(word.slice(0, -1), true) : new Term(word);
}
