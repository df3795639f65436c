"""Find what a reader does not want to see of a text: a page's leftover markup, and bylines.

The rules for key phrases in `markup.py` may take too much, as a lost phrase costs little. These hide words from
people, so in doubt they leave the text alone: *ST康美, a<b, 张**, an address, an @name and quoted code all stay.
"""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extraction.folding import fold
from extraction.patterns import lazy_pattern
from extraction.text.genres import CREDIT, DATELINE

EDGE_LINES = 3
"""At either end of a text, where a line of credits may stand."""
LONGEST_CREDIT = 60

_BLOCKS = "p|br|hr|div|li|ul|ol|tr|table|h[1-6]|section|article|blockquote|center|figure|figcaption"
_INLINE = "span|font|img|strong|em|sup|sub|tbody|thead|td|th|video|iframe|o:p"
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
_MARKUP = lazy_pattern(
    r"(?=[`<&*!\[#展收])(?:"  # the first characters, which spare most places the rest
    r"(?P<code>```[^`]*```|`[^`\n]+`|(?:</?script|<\w+\s[^<>]{0,300}?\bon[a-z]+=).*)"
    r"|<!--(?:(?!<!--)[\s\S]){0,500}?-->"
    rf"|(?P<block></?(?:{_BLOCKS})(?:{_ATTRIBUTE})*\s*/?>)|</?(?:{_INLINE})(?:{_ATTRIBUTE})*\s*/?>"
    rf"|<[abiu](?:{_ATTRIBUTE})+\s*>|<(?P<letter>[abiu])>(?=.{{0,300}}</(?P=letter)>)|</[abiu]>"
    r"|(?P<entity>&(?:[a-z]{2,8}|#\d{2,6}|#x[\da-f]{2,5});)"
    r"|!\[[^\[\]\n]{0,100}\]\([!-'*-~]+\)|\[(?P<link>[^\[\]\n]{1,100})\]\((?:https?:)?/[!-'*-~]*\)"
    r"|^#{1,6} (?!.*#)|(?:展开|收起)全文[cd]\s*$)",
    re.IGNORECASE | re.MULTILINE,
)
# After a letter, stars mask a name or a number. Before one they may, as in **市**区, unless the text has bold type.
_BOLD = lazy_pattern(
    r"\*(?<![\w*]\*)\*(?!\*)(?:[^*\n]|\*{4}(?!\*)){1,300}?\*\*(?!\*)(?P<unsure>(?<=\w\*\*)(?=\w))?"
)
_STARS = lazy_pattern(r"\*\*")
_ASIDE = r"[(（【\[][^()（）【】\[\]\n]{1,40}[)）】\]]"
_SENDER = r"[^\W据據从從我你他她的了是看到]{0,16}?"
"""A medium and a place, without the words that would make a sentence of them."""
_OPENING = lazy_pattern(rf"{_SENDER}{DATELINE}(?=[\s(（:：]|$)(?: *(?=[(（]){_ASIDE})?[ :：]*")
_AT_AN_END = lazy_pattern(rf"\A\s*{_ASIDE}|{_ASIDE}\s*\Z")
_PROSE = lazy_pattern(r"[,。?!;“]|\w{13}|原标题|(?:记者|通讯员|编辑|作者) ?[: ] ?\w{5}")
"""Matches in a folded line that says more than who wrote the text, as a question in an interview does."""
_LINE = lazy_pattern(r"\S.*")


class Piece(NamedTuple):
    """A stretch of a text that is not shown. One may lie within another."""

    start: int
    end: int
    instead: str = ""
    """A line's end for a tag that made one, or the character that an entity spells."""


def find_clutter(text: str) -> list[Piece]:
    """List the pieces in the order of the text. They never take all of it."""
    markup = list(_markup(text))
    for pieces in ([*markup, *_bylines(_blanked(text, markup))], markup):
        pieces.sort(key=lambda piece: (piece.start, -piece.end))
        if not pieces or without(text, pieces).strip():
            return pieces
    return []


def without(text: str, pieces: Iterable[Piece], start: int = 0, end: int | None = None) -> str:
    """Give a text, or a stretch of it, as it is shown."""
    shown, done, end = list[str](), start, len(text) if end is None else end
    for piece in pieces:
        if piece.end > done and piece.start < end:
            if piece.start >= done:
                shown += text[done : piece.start], piece.instead
            done = piece.end
    return "".join(shown) + text[done:end]


def readable(text: str) -> str:
    """Give a text without its clutter, from its first word on."""
    return without(text, find_clutter(text)).lstrip()


def _markup(text: str) -> Iterator[Piece]:
    code = []
    for found in _MARKUP.finditer(text):
        if found["code"]:
            code.append(Piece(*found.span()))
        elif found["link"]:
            yield from (Piece(found.start(), found.start("link")), Piece(found.end("link"), found.end()))
        elif not found["entity"]:
            yield Piece(*found.span(), "\n" if found["block"] else "")
        elif len(character := html.unescape(found[0])) == 1:
            yield Piece(*found.span(), character)
    bolds = list(_BOLD.finditer(_blanked(text, code)))
    if any(bold["unsure"] is None for bold in bolds):
        yield from (Piece(*stars.span()) for bold in bolds for stars in _STARS.finditer(text, *bold.span()))


def _blanked(text: str, pieces: Iterable[Piece]) -> str:
    """Put blanks over the pieces, so that all else stays in its place."""
    blanks = (
        Piece(start, end, ("\n" if instead == "\n" else " ") * (end - start))
        for start, end, instead in sorted(pieces)
    )
    return without(text, blanks)


def _bylines(text: str) -> Iterator[Piece]:
    """Find a dateline, and credits that have a line or a bracket to themselves, at either end of the text."""
    lines = list(_LINE.finditer(text))
    for line in dict.fromkeys(lines[:EDGE_LINES] + lines[-EDGE_LINES:]):
        start, end = line.span()
        if _is_credit(line[0].strip()) and CREDIT.search(fold(line[0][:14])):
            yield Piece(start, end)
        elif line in lines[:EDGE_LINES] and (dateline := _OPENING.match(text, start, end)):
            yield Piece(*dateline.span())
        for aside in _AT_AN_END.finditer(line[0]):
            if _is_credit(aside[0]) and (aside.start() or line is lines[0]):
                yield Piece(start + aside.start(), start + aside.end())


def _is_credit(words: str) -> bool:
    if len(words) > LONGEST_CREDIT:
        return False
    folded = fold(words)
    return bool(CREDIT.search(folded)) and not _PROSE.search(folded)
