"""The lines of a printed page, and the order in which to read them where it has columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_high

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff“”‘’—…"
"""Characters between which a line breaks without a space."""
MIN_MEASURE = 10
"""Ems. No column of prose is narrower, so shorter lines are headings, items or cells."""
GUTTER = 0.9
"""Ems. A narrower gap parts neither columns nor cells."""
MAX_COLUMNS = 8

_STOP = re.compile(r"[，。；]|[a-z][,.](?: |$)")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    left: float
    right: float
    size: float
    """The height of its type, in the unit of `left` and `right`."""
    parts: tuple["Line", ...] = ()
    """What stands between its wide gaps, if it has any."""

    @property
    def pieces(self) -> tuple["Line", ...]:
        return self.parts or (self,)


def joined(pieces: list[Line]) -> Line:
    first = pieces[0]
    text = " ".join(piece.text for piece in pieces)
    return Line(text, first.left, pieces[-1].right, first.size, tuple(pieces)) if pieces[1:] else first


def in_reading_order(lines: list[Line], columns: int = MAX_COLUMNS) -> list[Line]:
    """Put each column after the one to its left, where the file draws the page row by row.

    A line that crosses the gutter, such as a heading, ends the columns above it. Tables keep their rows.
    """
    pieces = [piece for line in lines for piece in line.pieces]
    starts = Counter(round(b.left - b.size / 2) for a, b in pairwise(pieces) if b.left > a.right)
    for gutter in sorted(start for start, _ in starts.most_common(columns - 1)):
        ordered: list[Line] = []
        for is_crossed, group in groupby(lines, lambda line: _crosses(line, gutter)):  # noqa: B023
            run = list(group)
            sides = None if is_crossed else _columns(run, gutter)
            ordered += (
                [line for side in sides for line in in_reading_order(side, columns // 2)] if sides else run
            )
        lines = ordered
    return lines


def _crosses(line: Line, gutter: float) -> bool:
    return any(piece.left < gutter < piece.right for piece in line.pieces)


def _columns(run: list[Line], gutter: float) -> tuple[list[Line], list[Line]] | None:
    """Part the lines at the gutter, if they go back and forth across it and both sides are running text."""
    turns = sum(a != b for a, b in pairwise(piece.left < gutter for line in run for piece in line.pieces))
    if turns < 5:
        return None
    left = [joined(own) for line in run if (own := [p for p in line.pieces if p.left < gutter])]
    right = [joined(own) for line in run if (own := [p for p in line.pieces if p.left >= gutter])]
    before, after = [line.pieces[-1] for line in left], [line.pieces[0] for line in right]
    nearest = max(before, key=lambda line: line.right), min(after, key=lambda line: line.left)
    beside = (
        [line for line in side if line.left < near.right and line.right > near.left]
        for side, near in zip((before, after), nearest, strict=True)
    )
    return (left, right) if all(column and _is_prose(column) for column in beside) else None


def _is_prose(column: list[Line]) -> bool:
    """Tell whether many lines fill the measure and break off in mid-sentence, as a table's cells do not."""
    margin = median_high(sorted(line.right for line in column)[len(column) // 2 :])
    full = [
        line
        for line in column
        if line.right - line.left >= (MIN_MEASURE - 2) * line.size
        and margin - line.right <= (line.right - line.left) / 6
        and not line.text.endswith(("。", "；", "."))
    ]
    text = "\n".join(line.text for line in column)
    has_sentences = (
        re.search(r"[。！？]|[a-z]\.\s", text + "\n") and len(_STOP.findall(text)) >= len(column) / 5
    )
    return 3 * len(full) >= len(column) and bool(has_sentences)
