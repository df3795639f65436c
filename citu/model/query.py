"""Read what a query asks for. `web/export/query.js` reads it the same way where there is no server.

Texts and terms are compared as tokens of their folded form. A token is a Latin word, a number, a run of
white space or any other single character. Quotation marks are no tokens, so they never keep a term from matching.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, Self

from citu.model.errors import UserError
from extraction.folding import fold
from extraction.patterns import lazy_pattern
from extraction.text.spacing import bridge

LONGEST = 1000
"""Characters. The query travels in the address bar."""
DEEPEST = 10
"""Brackets within brackets. SQLite's parser has little room for more."""

LETTERS, DIGITS, QUOTES = "a-zß-öø-ɏ", "0-9", "\"'“”‘’「」『』〝〞"
"""The insides of character classes, for folded text."""

_TOKEN = lazy_pattern(rf"[{LETTERS}]+|[{DIGITS}]+|\s[\s{QUOTES}]*|[^{QUOTES}]")
_WORD_CLASSES = {name: re.compile(name) for name in (f"[{LETTERS}]", f"[{DIGITS}]")}
_QUOTED = r'"[^"]*"|“[^”]*”|["“”][^"“”]*["“”]'
_HAN, _OPERATOR = "[㐀-鿿]", "(?:and|or|not)"
_UNSPACED_OPERATOR = lazy_pattern(
    rf"{_QUOTED}|((?<={_HAN}){_OPERATOR}(?={_HAN})|(?<=\)){_OPERATOR}(?![{LETTERS}])|(?<![{LETTERS}]){_OPERATOR}(?=\())"
)
_PIECE = lazy_pattern(rf"{_QUOTED}|\s+|.")


def bridged(text: str) -> str:
    """Let a search pass over the spaces that a segmenter or OCR put between words, as it does over quotes."""
    return bridge(text, '"')


def searched(text: str) -> str:
    """Give a document's title or text in the form that terms match. It has the same length."""
    return fold(bridged(text))


@lru_cache(maxsize=8192)
def word_class(character: str) -> str | None:
    """Give the character class whose runs make one token, if the character is in one."""
    return next((name for name, pattern in _WORD_CLASSES.items() if pattern.match(character)), None)


@dataclass(frozen=True)
class Term:
    tokens: tuple[str, ...]
    is_prefix: bool = False
    """Whether its last word may go on."""

    @classmethod
    def of(cls, text: str, *, is_prefix: bool = False) -> Self:
        """Make the term that finds this text, with no syntax in it."""
        tokens = [" " if token[0].isspace() else token for token in _TOKEN.findall(fold(text))]
        while tokens and " " in (tokens[0], tokens[-1]):
            tokens.pop(0 if tokens[0] == " " else -1)
        return cls(tuple(tokens), is_prefix and bool(tokens and word_class(tokens[-1])))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds the term in a folded text. It has no groups."""
        if not self.tokens:
            return re.compile("(?!)")
        classes = [word_class(token) for token in self.tokens]
        parts = [f"(?<!{classes[0]})" if classes[0] else ""]
        for place, token in enumerate(self.tokens):
            if place and self.tokens[place - 1] != " ":
                parts.append(f"[{QUOTES}]*")
            parts.append(rf"\s[\s{QUOTES}]*" if token == " " else re.escape(token))
            if classes[place]:
                goes_on = self.is_prefix and place == len(classes) - 1
                parts.append(f"{classes[place]}*" if goes_on else f"(?!{classes[place]})")
        return re.compile("".join(parts))

    def matches(self, *folded: str) -> bool:
        """Tell whether one of these folded texts holds it."""
        first = self.tokens[0] if self.tokens else ""
        return any(first in text and self.pattern.search(text) for text in folded)  # `in` is much the quicker

    def wanted(self) -> Iterator["Term"]:
        yield self

    terms = wanted


@dataclass(frozen=True)
class Query:
    needs: Literal["all", "any", "none"]
    """How many of its parts a document must match."""
    parts: tuple["Query | Term", ...]

    @staticmethod
    def parse(text: str) -> "Query":
        """Read a query. A quote, minus, bracket or operator that joins nothing is text to look for."""
        if len(text) > LONGEST:
            raise UserError("search.too_long", most=LONGEST)
        folded = fold(re.sub("[\ud800-\udfff]", "\ufffd", text))
        spaced = _UNSPACED_OPERATOR.sub(lambda found: f" {found[1]} " if found[1] else found[0], folded)
        query = _parse(_PIECE.findall(spaced), 0)
        if text.strip() and not query.parts:
            raise UserError("search.only_quotes")
        return query

    def matches(self, *folded: str) -> bool:
        found = (part.matches(*folded) for part in self.parts)
        return all(found) if self.needs == "all" else any(found) == (self.needs == "any")

    def wanted(self) -> Iterator[Term]:
        """List the terms that are asked for, and not those that are ruled out."""
        for part in self.parts if self.needs != "none" else ():
            yield from part.wanted()

    def terms(self) -> Iterator[Term]:
        """List all terms, also those that are ruled out."""
        for part in self.parts:
            yield from part.terms()


def spelled(phrases: Iterable[str]) -> str:
    """Write the query that finds any of these phrases, whatever syntax they hold. All quotation marks match alike."""
    terms = (
        phrase
        if phrase.isalnum() and not re.search(_OPERATOR, fold(phrase))
        else '"' + re.sub('["＂“”]', "'", phrase) + '"'
        for phrase in phrases
    )
    return " OR ".join(terms)


def _parse(pieces: Sequence[str], depth: int) -> Query:
    """OR binds first. Beside NOT, people disagree on that, so they are asked for brackets."""
    if depth > DEEPEST:
        raise UserError("search.too_deep", most=DEEPEST)
    words = _words(pieces, depth)
    groups: list[list[Query | Term]] = []
    joint, negated = None, False
    for place, word in enumerate(words, 1):
        if word == "not" and place < len(words):
            negated = not negated
        elif word in ("and", "or") and groups and place < len(words) and not (joint or negated):
            joint = word
        else:
            part = _term(word) if isinstance(word, str) else word
            part = Query("none", (part,)) if negated else part
            if joint != "or":
                groups.append([])
            groups[-1].append(part)
            joint, negated = None, False
    if any(len(group) > 1 and getattr(part, "needs", "") == "none" for group in groups for part in group):
        raise UserError("search.not_beside_or")
    return Query("all", tuple(Query("any", tuple(group)) if group[1:] else group[0] for group in groups))


def _words(pieces: Sequence[str], depth: int) -> list[str | Query]:
    """Split at white space. Brackets group, unless they are a part of a word, as in 民法典(草案)."""
    words: list[str | Query] = [""]
    place, is_balanced = 0, True
    while place < len(pieces):
        piece, word = pieces[place], str(words[-1])
        end = _closing(pieces, place) if piece == "(" else None
        if end is None:
            is_balanced &= piece not in ("(", ")")
            words[-1:] = [word, ""] if piece.isspace() else [word + piece]
        elif any(map(str.isspace, pieces[place:end])) or (
            word in ("", "-") and end > place + 1 and not "".join(pieces[end + 1 : end + 2]).strip()
        ):
            words[-1:] = ["not" if word == "-" else word, _parse(pieces[place + 1 : end], depth + 1), ""]
        else:
            words[-1] = word + "".join(pieces[place : end + 1])
        place = (end or place) + 1
    if not is_balanced and any(word in ("and", "or", "not") for word in words):
        raise UserError("search.open_bracket")
    return [word for word in words if (Term.of(word).tokens if isinstance(word, str) else word.parts)]


def _closing(pieces: Sequence[str], opening: int) -> int | None:
    depth = 0
    for place in range(opening, len(pieces)):
        depth += (pieces[place] == "(") - (pieces[place] == ")")
        if not depth:
            return place
    return None


def _term(word: str) -> Query | Term:
    if word.startswith("-") and Term.of(word[1:]).tokens:
        return Query("none", (_starred(word[1:]),))
    return _starred(word)


def _starred(word: str) -> Term:
    is_prefix = word.endswith("*") and word[-2:-1].isalnum()
    return Term.of(word[:-1] if is_prefix else word, is_prefix=is_prefix)
