"""The text of an OFD file (GB/T 33190), the fixed layout in which Chinese offices issue their papers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise, repeat
from typing import TYPE_CHECKING

from citu.importers.files import limits
from citu.importers.files.file import File, Item
from citu.importers.files.packages import DAMAGE, Package, beside
from citu.importers.files.problems import LOCKED, Problem, Refusal
from citu.importers.texts.headlines import titled
from citu.importers.texts.printed import GUTTER, Line, joined
from citu.importers.texts.typesetting import paragraphs
from citu.model.messages import Message
from crawler import Reason

if TYPE_CHECKING:
    from lxml.etree import _Element

Placed = tuple[float, Line]
"""A run of characters, after the distance of its baseline from the top of the page."""


def read_ofd(file: File) -> Iterator[Item]:
    try:
        package = Package(file.data, limits.Allowance(len(file.data)))
        if "Encryptions.xml" in package:
            raise Refusal(LOCKED)
        text = paragraphs([_lines(page) for page in _pages(package)])
    except (*DAMAGE, IndexError):
        raise Refusal(Problem(Message("formats.no_ofd"))) from None
    yield titled(text, file.stem) if text else Problem(Message("files.scan"), Reason.SCANNED)


def _pages(package: Package) -> Iterator["_Element"]:
    roots = dict.fromkeys(beside("", root.text or "") for root in package.xml("OFD.xml").iter("{*}DocRoot"))
    paths = (
        beside(root, page.get("BaseLoc", "")) for root in roots for page in package.xml(root).iter("{*}Page")
    )
    characters = 0
    for page in map(package.xml, dict.fromkeys(paths)):
        characters += sum(len(code.text or "") for code in page.iter("{*}TextCode"))
        if problem := limits.length_problem(characters):
            raise Refusal(problem)
        yield page


def _lines(page: "_Element") -> list[Line]:
    """Gather the runs into lines by where they stand: a file may draw each font, or each character, by itself."""
    placed = (
        run for shape in page.iter("{*}TextObject") if shape.get("Visible") != "false" for run in _runs(shape)
    )
    rows: list[tuple[float, list[Line]]] = []
    for baseline, run in sorted(placed, key=lambda found: found[0]):
        if not rows or baseline - rows[-1][0] > run.size / 2:
            rows.append((baseline, []))
        rows[-1][1].append(run)
    return [_line(sorted(dict.fromkeys(runs), key=lambda run: run.left)) for _, runs in rows]


def _line(runs: list[Line]) -> Line:
    groups = [[runs[0]]]
    for run in runs[1:]:
        if run.left - groups[-1][-1].right >= GUTTER * run.size:
            groups.append([])
        groups[-1].append(run)
    return joined([replace(group[0], text=_words(group), right=group[-1].right) for group in groups])


def _words(runs: list[Line]) -> str:
    """Join runs, with a space where one stands apart from the last between Latin words."""
    pieces = [runs[0].text]
    for last, run in pairwise(runs):
        is_apart = (last.text[-1] + run.text[0]).isascii() and run.left - last.right > run.size / 3
        pieces.append(" " * is_apart + run.text)
    return " ".join("".join(pieces).split())


def _runs(shape: "_Element") -> Iterator[Placed]:
    left, top = map(float, shape.get("Boundary", "0 0").split()[:2])
    wide, _, _, high, across, down = map(float, shape.get("CTM", "1 0 0 1 0 0").split())
    size = float(shape.get("Size", 4))
    x = y = 0.0
    for code in shape.iter("{*}TextCode"):
        x, y = float(code.get("X", x)), float(code.get("Y", y))
        text, begin, start = code.text or "", 0, x
        steps = zip(text, _steps(code.get("DeltaX")), _steps(code.get("DeltaY")), strict=False)
        for at, (character, step, drop) in enumerate(steps, 1):
            width = size / 2 if character.isascii() else size
            if at == len(text) or abs(drop or 0) > size / 2 or (step or 0) >= width + GUTTER * size:
                if text[begin:at].strip():
                    edges = left + across + wide * start, left + across + wide * (x + width)
                    yield top + down + high * y, Line(text[begin:at], *edges, size * abs(wide))
                begin, start = at, x + (step or 0)
            x, y = x + (width if step is None else step), y + (drop or 0)


def _steps(written: str | None) -> Iterator[float | None]:
    """Give the distance from each character to the next, and then None. "g 3 5" stands for "5 5 5"."""
    tokens = iter((written or "").split())
    listed = (
        (int(next(tokens, "")), float(next(tokens, ""))) if token == "g" else (1, float(token))
        for token in tokens
    )
    return chain(chain.from_iterable(repeat(step, count) for count, step in listed), repeat(None))
