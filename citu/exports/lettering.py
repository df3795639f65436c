"""Fit each region's label into the region, so that no two labels meet. Lengths are in points."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import rjieba
import shapely
from shapely.geometry.base import BaseGeometry

from citu.exports.cells import printable
from extraction.words.line_breaks import line_breaks

SIZES = (15.0, 13.5, 12.0, 11.0, 10.0, 9.0, 8.0)
"""Of a label's first line. The smallest can still be read when the picture is as wide as a page."""
LEADING = 1.3
_LESSER = 0.8
"""The other phrases' size beside the first's."""
_COUNT_SIZE = 7.0
_MARGIN = 1.5
_TRIES = 24
"""Places tried along each side of a region."""
LONG = 5.0
"""Ems. A longer name is wrapped if need be, in lines of at least about half as much."""
_WIDEST = 16.0
"""Ems of a line."""
_UNBROKEN = re.compile(r"[(\[（《“‘「]*(?:[A-Za-z0-9]{1,12}|.)[)\]）》”’」，。、；：！？,.;:!?%]{0,2} ?")
"""A word or a character, with the marks that may not end or begin a line."""


@dataclass(frozen=True)
class Line:
    text: str
    size: float
    quiet: bool = False


@dataclass(frozen=True)
class Label:
    lines: tuple[Line, ...]
    box: shapely.Polygon


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def width(text: str) -> float:
    """In ems, and on the wide side for any usual font: the reader of an SVG file brings their own."""
    return sum(map(_advance, text))


def _advance(character: str) -> float:
    if character in "MWmw@%" or not character.isascii():
        return 1.0 if unicodedata.east_asian_width(character) in "WF" else 1.05
    return 0.8 if character.isupper() or character in "#&+<=>^~" else 0.4 if character in " ,." else 0.64


def shortened(text: str, ems: float) -> str:
    if width(text) <= ems:
        return text
    return text[: int(np.searchsorted(np.cumsum([_advance(c) for c in text]), ems - 1.05))] + "…"


def wrapped(text: str, ems: float) -> list[str]:
    """Break a text into lines of at most this width, between its words."""
    return _lines(_pieces(one_line(text)), ems)


def _lines(pieces: Sequence[str], ems: float) -> list[str]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and width(lines[-1] + piece.rstrip()) > ems:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _pieces(text: str) -> list[str]:
    """Cut a text wherever a line may break: not inside a Chinese word either, unless that is long."""
    inside = {
        place
        for _, start, end in rjieba.tokenize(text)
        if end - start <= 4
        for place in range(start + 1, end)
    }
    starts = [piece.start() for piece in _UNBROKEN.finditer(text) if piece.start() not in inside]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def label(land: BaseGeometry, anchor: shapely.Point, phrases: Sequence[str], count: int) -> Label | None:
    """Fit as many phrases as can be, as large as suits the land, on few lines, and near the anchor."""
    largest = max(np.sqrt(land.area) / 7, SIZES[-2])
    lead, *others = map(one_line, phrases)
    settings = _settings(lead)
    return _first_fit(
        land,
        anchor,
        (
            (
                *(Line(text, size) for text in setting),
                *(Line(text, size * _LESSER) for text in others[:kept]),
                Line(f"{count:,}", _COUNT_SIZE, quiet=True),
            )
            for kept in range(len(others), -1, -1)
            for size in SIZES
            if size <= largest and (not kept or size > SIZES[-1])
            for setting in settings
        ),
    )


def _settings(name: str) -> list[list[str]]:
    """List the ways to set a name in lines of about one length, the fewest lines first."""
    whole, settings = width(name), dict[int, list[str]]()
    if whole <= LONG:
        return [[name]]
    pieces = [name[start:end] for start, end in pairwise([0, *line_breaks(name), len(name)])]
    if max(map(width, pieces)) > _WIDEST:  # no name or word is that long
        pieces = _pieces(name)
    for ems in (min(whole, _WIDEST), *np.arange(min(whole, _WIDEST) // 1, LONG / 2, -1)):
        lines = _lines(pieces, ems)
        settings[len(lines)] = lines
    return [lines for lines in settings.values() if len(lines) <= 1 + np.sqrt(whole)]


def marker(land: BaseGeometry, anchor: shapely.Point, text: str) -> Label | None:
    """What refers a land with no room for words to the key."""
    return _first_fit(land, anchor, ((Line(text, size),) for size in (8.0, 6.0)))


def _first_fit(
    land: BaseGeometry, anchor: shapely.Point, choices: Iterator[tuple[Line, ...]]
) -> Label | None:
    if land.is_empty:
        return None
    shapely.prepare(land)
    left, top, right, bottom = land.bounds
    grid = np.meshgrid(np.linspace(left, right, _TRIES), np.linspace(top, bottom, _TRIES))
    x, y = np.append(anchor.x, grid[0]), np.append(anchor.y, grid[1])
    nearest = np.argsort(np.hypot(x - anchor.x, y - anchor.y), kind="stable")
    x, y = x[nearest], y[nearest]
    for lines in choices:
        half_width = max(width(line.text) * line.size for line in lines) / 2 + _MARGIN
        half_height = sum(line.size for line in lines) * LEADING / 2 + _MARGIN
        if 4 * half_width * half_height > land.area:
            continue
        boxes = shapely.box(x - half_width, y - half_height, x + half_width, y + half_height)
        if len(fitting := boxes[shapely.contains(land, boxes)]):
            return Label(lines, fitting[0])
    return None
