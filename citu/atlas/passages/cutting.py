"""Cut a text into passages or sentences. Each is a start and an end, and only white space lies between them.

A cut depends on the text around it alone, so a document that changes in one place keeps its other passages.
"""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import add

from citu.model.passages import Stretch, Unit
from extraction.patterns import lazy_pattern

LEAST, ENOUGH, MOST = 80, 200, 600
"""Characters. A passage under the first joins a neighbour, and one under the second joins one that it resembles.

Neither does so beyond the third.
"""
SCRAP = 30
"""Characters that say too little to stand alone, even under a heading of their own."""
RESEMBLING = 0.09
"""The cosine of two sets of character pairs. Most unrelated paragraphs stay below it."""
LONGEST_PARAGRAPH, LONGEST_SENTENCE, LONGEST_HEADING = 1000, 300, 40
FULL_LINE = 0.85
"""The share of the page's width from which a line may have been wrapped."""

_CLOSERS = "”’」』）)】\"'"
_LINE = lazy_pattern(r"\S(?:[^\n\r\v\f\x85\u2028\u2029]*\S)?")
_STOP = lazy_pattern(
    rf"(?:[。！？]|[!?](?![!-~])|…(?=…)|(?<=[^\W\d])\.(?=\s|[㐀-鿿])(?<!\b[A-Za-z]\.))[。！？!?….]*[{_CLOSERS}]*"
)
_BREAKS = _STOP, re.compile(r"[；;\n]"), re.compile("[，,、]"), re.compile(r"\s")
"""Where a text that is too long may be cut, the best first."""
_ENDED = lazy_pattern(rf"[。！？!?….；;][{_CLOSERS}]*\Z")
_NUMBER = "[0-9０-９一二三四五六七八九十百]{1,4}"
_ITEM = lazy_pattern(
    rf"#+\s|第{_NUMBER}[章节節条條篇回部编，、]|[一二三四五六七八九十]是|{_NUMBER}(?:[、．)）]|\.(?!\d))|[(（]{_NUMBER}[)）]|[【●◆■▲★•①-⑳]"
)
_LETTER = lazy_pattern(r"\w")
_PAIR = lazy_pattern(r"[A-Za-z]{4,}|[^\W\da-zA-Z]{2,}")


@dataclass
class _Piece:
    start: int
    end: int
    opens: bool
    """Whether it begins with a heading or an item's number."""
    pairs: set[str]

    def __len__(self) -> int:
        return self.end - self.start


def cut(text: str, unit: Unit) -> list[Stretch]:
    """There is always one at least, so that a document with only a title has a place too."""
    if unit == "sentence":
        found = _lettered(text, [part for whole in _paragraphs(text) for part in _sentences(text, *whole)])
    else:
        found = _passages(text)
    return found or [(0, len(text))]


def character_pairs(text: str) -> set[str]:
    """Give what stands in for a text's words, with no dictionary: its pairs of characters and its Latin words."""
    pairs: set[str] = set()
    for run in _PAIR.findall(text):
        pairs.update([run] if run.isascii() else map(add, run, run[1:]))
    return pairs


def _paragraphs(text: str) -> Iterator[Stretch]:
    """Give the lines, and as one those that were wrapped in mid-sentence."""
    lines = list(_LINE.finditer(text))
    # A Chinese character takes three bytes and two columns.
    widths = [len(line[0]) + len(line[0].encode(errors="replace")) for line in lines]
    full = FULL_LINE * sorted(widths)[len(widths) * 3 // 4] if lines else 0
    cut_off = [w >= full and not _ENDED.search(line[0][-4:]) for line, w in zip(lines, widths, strict=True)]
    is_wrapped = 2 * sum(w for w, is_cut in zip(widths, cut_off, strict=True) if is_cut) > sum(widths)
    start = None
    for line, is_cut in zip(lines, cut_off, strict=True):
        start = line.start() if start is None else start
        if line is lines[-1] or not ((is_wrapped and is_cut) or line[0][-1] in "，,、"):
            yield start, line.end()
            start = None


def _sentences(text: str, start: int, end: int, level: int = 0) -> Iterator[Stretch]:
    """Cut at every full stop, and what is still too long at the next best breaks."""
    if level == len(_BREAKS):
        ends = list(range(start + LONGEST_SENTENCE, end, LONGEST_SENTENCE))
    else:
        ends = [found.end() for found in _BREAKS[level].finditer(text, start, end)]
    for first, last in pairwise([start, *ends, end]):
        part = text[first:last]
        first, last = last - len(part.lstrip()), first + len(part.rstrip())
        if last - first > LONGEST_SENTENCE:
            yield from _sentences(text, first, last, level + 1)
        elif last > first:
            yield first, last


def _lettered(text: str, stretches: list[Stretch]) -> list[Stretch]:
    """Join each stretch of mere signs to the one before it, or the first of all to the one after."""
    joined: list[Stretch] = []
    for start, end in stretches:
        if joined and not (_LETTER.search(text, start, end) and _LETTER.search(text, *joined[-1])):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _passages(text: str) -> list[Stretch]:
    pieces: list[_Piece] = []
    is_headed = False
    for whole in _paragraphs(text):
        is_long = whole[1] - whole[0] > LONGEST_PARAGRAPH
        for start, end in _sentences(text, *whole) if is_long else [whole]:
            words = text[start:end]
            is_heading = not is_long and len(words) <= LONGEST_HEADING and not _ENDED.search(words)
            if is_headed and len(pieces[-1]) < ENOUGH:  # a longer run of short lines is a list or a table
                pieces[-1].end = end
                pieces[-1].pairs |= character_pairs(words)
            else:
                opens = (is_heading and words[-1] not in ":：") or bool(_ITEM.match(words))
                pieces.append(_Piece(start, end, opens, character_pairs(words)))
            is_headed = is_heading
    if is_headed and len(pieces) > 1 and len(pieces[-1]) < LEAST:  # a signature heads nothing
        last = pieces.pop()
        pieces[-1].end = last.end
    return [(piece.start, piece.end) for piece in _joined(pieces)]


def _joined(pieces: list[_Piece]) -> list[_Piece]:
    """Join neighbours, the most alike first, as long as any belong together."""
    left = dict(enumerate(pieces))
    before, after = list(range(-1, len(pieces))), list(range(1, len(pieces) + 1))
    offers: list[tuple[float, int, int, int, int]] = []

    def offer(first: int) -> None:
        if first in left and after[first] in left:
            one, other = left[first], left[after[first]]
            if (urge := _urge(one, other)) is not None:
                heapq.heappush(offers, (-urge, other.end - one.start, first, after[first], other.end))

    for index in range(len(pieces)):
        offer(index)
    while offers:
        _, _, first, second, end = heapq.heappop(offers)
        if first in left and second in left and left[second].end == end:
            left[first].end = end
            left[first].pairs |= left.pop(second).pairs
            after[first], before[after[second]] = after[second], first
            offer(before[first])
            offer(first)
    return list(left.values())


def _urge(one: _Piece, other: _Piece) -> float | None:
    """Tell how well two neighbours go together, or give None if they stay apart."""
    shorter = min(len(one), len(other))
    if other.opens:
        return -1.0 if shorter < SCRAP else None
    if shorter >= ENOUGH or (other.end - one.start > MOST and shorter >= LEAST):
        return None
    likeness: float = len(one.pairs & other.pairs) / max(len(one.pairs) * len(other.pairs), 1) ** 0.5
    if other.end - one.start > MOST:
        return likeness - 1
    return likeness if shorter < LEAST or likeness >= RESEMBLING else None
