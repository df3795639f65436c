"""Fit each region's label into the region, so that no two labels meet. Lengths are in points."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from citu.exports.cells import printable

SIZES = (15.0, 13.5, 12.0, 11.0, 10.0, 9.0, 8.0)
"""Of a label's first line. The smallest can still be read when the picture is as wide as a page."""
LEADING = 1.3
_LESSER = 0.8
"""The other phrases' size beside the first's."""
_COUNT_SIZE = 7.0
_MARGIN = 1.5
_TRIES = 24
"""Places tried along each side of a region."""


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


def label(land: BaseGeometry, anchor: shapely.Point, phrases: Sequence[str], count: int) -> Label | None:
    """As many phrases as fit, as large as suits the land, as near the anchor as can be."""
    largest = max(np.sqrt(land.area) / 7, SIZES[-2])
    return _first_fit(
        land,
        anchor,
        (
            (
                *(Line(one_line(text), size * (_LESSER if rank else 1)) for rank, text in enumerate(kept)),
                Line(f"{count:,}", _COUNT_SIZE, quiet=True),
            )
            for kept in (phrases[:number] for number in range(len(phrases), 0, -1))
            for size in SIZES
            if size <= largest and (len(kept) == 1 or size > SIZES[-1])
        ),
    )


def marker(land: BaseGeometry, anchor: shapely.Point, text: str) -> Label | None:
    """What refers a land with no room for words to the key."""
    return _first_fit(land, anchor, ((Line(text, size),) for size in (8.0, 6.0)))


def _first_fit(
    land: BaseGeometry, anchor: shapely.Point, choices: Iterator[tuple[Line, ...]]
) -> Label | None:
    shapely.prepare(land)
    left, top, right, bottom = land.bounds
    grid = np.meshgrid(np.linspace(left, right, _TRIES), np.linspace(top, bottom, _TRIES))
    x, y = np.append(anchor.x, grid[0]), np.append(anchor.y, grid[1])
    nearest = np.argsort(np.hypot(x - anchor.x, y - anchor.y), kind="stable")
    x, y = x[nearest], y[nearest]
    for lines in choices:
        half_width = max(width(line.text) * line.size for line in lines) / 2 + _MARGIN
        half_height = sum(line.size for line in lines) * LEADING / 2 + _MARGIN
        boxes = shapely.box(x - half_width, y - half_height, x + half_width, y + half_height)
        if len(fitting := boxes[shapely.contains(land, boxes)]):
            return Label(lines, fitting[0])
    return None
