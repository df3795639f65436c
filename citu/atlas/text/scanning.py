"""Search many texts at once, as arrays in which each term of `model/query.py` is a plain run of numbers.

The texts are folded and lose their quotation marks. A run of white space is one space, and each Latin word and
each number stands between two `EDGE`s. No folded text has the three capitals that serve as marks.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citu.atlas.text.batches import folded_codes, text_of
from citu.model.query import DIGITS, LETTERS, QUOTES, Query, Term, word_class

Units = NDArray[np.uint16]
Numbers = NDArray[np.int64]

BLOCK_CHARACTERS = 1_000_000
FEW_TERMS = 12
"""With more, one pass finds the places at which any of them may begin."""
EDGE, TITLE_END, TEXT_END = "ABC"

_LETTER, _DIGIT, _QUOTE, _SPACE = range(1, 5)
_SPACE_CODE, _QUOTE_CODE, _MIXER = ord(" "), ord('"'), np.uint16(40503)


class Block(NamedTuple):
    numbers: Numbers
    """Text → the number of its document or passage."""
    units: Units
    """Each title and text with the mark of its end, in UTF-16."""


def blocks(rows: Iterable[tuple[int, str, str]]) -> Iterator[Block]:
    """Pack numbers with their titles and texts, which are `bridged`."""
    numbers, parts, size = list[int](), list[str](), 0
    for number, title, text in rows:
        numbers.append(number)
        parts += title, text
        if (size := size + len(title) + len(text) + 2) >= BLOCK_CHARACTERS:
            yield _block(numbers, parts)
            numbers, parts, size = [], [], 0
    if numbers:
        yield _block(numbers, parts)


class Search:
    """Gathers what each of some queries finds in the blocks that it is shown."""

    def __init__(self, queries: Sequence[Query]) -> None:
        self._queries = queries
        self._needles = {term: _needle(term) for query in queries for term in query.terms()}
        self._found = [[np.zeros(0, np.int64)] for _ in queries]

    def scan(self, block: Block, is_wanted: NDArray[np.bool_] | bool = True) -> None:
        """`is_wanted` is text → whether it may be found."""
        units, starts_of = block.units, _starts(block.units, list(self._needles.values()))
        ends = cache(lambda: np.flatnonzero(units == ord(TEXT_END)))

        def holders(term: Term) -> NDArray[np.bool_]:
            holds, needle = np.zeros(len(block.numbers), bool), self._needles[term]
            starts = starts_of(needle) if needle else np.zeros(0, np.intp)
            for offset in reversed(range(len(needle) if len(starts) else 0)):
                starts = starts[units.take(starts + offset, mode="clip") == needle[offset]]
            if len(starts):
                holds[np.searchsorted(ends(), starts)] = True
            return holds

        def matches(part: Query | Term) -> NDArray[np.bool_]:
            if isinstance(part, Term):
                return holders(part)
            found = np.full(len(block.numbers), part.needs == "all")
            for inner in part.parts:
                found = found & matches(inner) if part.needs == "all" else found | matches(inner)
            return ~found if part.needs == "none" else found

        for query, found in zip(self._queries, self._found, strict=True):
            found.append(block.numbers[matches(query) & is_wanted])

    def found(self) -> list[Numbers]:
        """Give each query's numbers."""
        return list(map(np.concatenate, self._found))


def find(rows: Iterable[tuple[int, str, str]], queries: Sequence[Query]) -> list[Numbers]:
    """Give for each query the numbers of the rows that match. They are as `blocks` takes them."""
    search = Search(queries)
    for block in blocks(rows):
        search.scan(block)
    return search.found()


def _block(numbers: list[int], parts: list[str]) -> Block:
    codes = folded_codes("\0".join([*parts, ""]))
    ends = np.cumsum(np.fromiter(map(len, parts), np.int64, len(parts)) + 1) - 1
    codes[ends[::2]], codes[ends[1::2]] = ord(TITLE_END), ord(TEXT_END)
    kinds = _kinds().take(codes, mode="clip")
    codes[kinds == _SPACE], codes[kinds == _QUOTE] = _SPACE_CODE, _QUOTE_CODE
    kinds[kinds > _DIGIT] = 0
    before = np.append(np.uint8(0), kinds[:-1])
    changes = np.flatnonzero(kinds != before)
    edges = np.repeat(changes, (kinds[changes] > 0).astype(int) + (before[changes] > 0))
    codes = np.insert(codes, edges, ord(EDGE))
    codes = codes[codes != _QUOTE_CODE]
    codes = codes[np.append(True, (codes[1:] != _SPACE_CODE) | (codes[:-1] != _SPACE_CODE))]
    units = codes.astype("<u2") if codes.max() <= 0xFFFF else _units(text_of(codes))
    return Block(np.array(numbers, "<i8"), units)


@cache
def _kinds() -> NDArray[np.uint8]:
    """Give code → its kind. The last stands for all higher ones, which are of none."""
    characters = "".join(map(chr, range(0x3100)))
    kinds = np.zeros(len(characters), np.uint8)
    for kind, members in ((_LETTER, LETTERS), (_DIGIT, DIGITS), (_QUOTE, QUOTES), (_SPACE, r"\s")):
        kinds[[found.start() for found in re.finditer(f"[{members}]", characters)]] = kind
    return kinds


def _units(text: str) -> Units:
    return np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")


def _needle(term: Term) -> list[int]:
    text = "".join(f"{EDGE}{token}{EDGE}" if word_class(token) else token for token in term.tokens)
    return list(_units(text[:-1] if term.is_prefix else text).tolist())


def _starts(units: Units, needles: Sequence[list[int]]) -> Callable[[list[int]], NDArray[np.intp]]:
    """Give a needle → some places, among which are all at which it begins."""

    def by_one_unit(needle: list[int]) -> NDArray[np.intp]:
        offset = int(needle[0] == ord(EDGE))
        return np.flatnonzero(units == needle[offset]) - offset

    def pair_of(needle: list[int]) -> int:
        return (needle[0] * int(_MIXER) + needle[1]) % 2**16

    if len(needles) <= FEW_TERMS:
        return by_one_unit
    pairs, is_sought = units[:-1] * _MIXER + units[1:], np.zeros(2**16, bool)
    is_sought[[pair_of(needle) for needle in needles if needle[1:]]] = True
    places = np.flatnonzero(is_sought.take(pairs))
    places = places[np.argsort(pairs[places], kind="stable")]
    bounds = np.append(0, np.cumsum(np.bincount(pairs[places], minlength=2**16)))

    def by_pair(needle: list[int]) -> NDArray[np.intp]:
        return places[slice(*bounds[pair_of(needle) :][:2])] if needle[1:] else by_one_unit(needle)

    return by_pair
