"""Sort the suffixes of the chunks. pydivsufsort sorts bytes, in a time that follows their number."""

import numpy as np
from pydivsufsort import divsufsort

from extraction.arrays import Flags, Ints, compiled

_SHORT = 127
"""The commonest symbols take one byte. Each run of others between them shares a first byte, which makes 255 at most."""
_WIDEST, _SAMPLE = 4, 100_000


def sort_suffixes(symbols: Ints, in_chunks: Flags) -> Ints:
    """Give rank → position, for the symbols for which `in_chunks` holds. All others are a break, and sort first."""
    codes, widths = _spelling(symbols, in_chunks)
    most = len(symbols) * int(widths.max()) + _WIDEST  # pages that stay untouched cost nothing
    spelled, place = np.empty(most, np.uint8), np.empty(most, np.int32)
    size = _spell(symbols, codes, widths, spelled, place)
    return renumbered(divsufsort(spelled[:size]), place) if size else place[:0]  # it refuses empty input


def renumbered(positions: Ints, place: Ints) -> Ints:
    """Give each position's place, and leave out those whose place is -1."""
    kept = np.empty(len(positions), np.int32)
    return kept[: _renumber(positions, place, kept)]


def _spelling(symbols: Ints, in_chunks: Flags) -> tuple[Ints, Ints]:
    """Give each symbol's bytes as a number, and their count. They sort as the symbols do, and a break is 0."""
    uses = np.bincount(symbols[:: len(symbols) // _SAMPLE + 1], minlength=len(in_chunks))[in_chunks]
    is_short = np.zeros(len(uses), bool)
    is_short[np.argsort(-uses, kind="stable")[:_SHORT]] = True
    opens = is_short | np.r_[True, is_short][:-1]
    run = np.cumsum(opens) - 1
    further = np.searchsorted([1, 2**8, 2**16], np.bincount(run))[run]
    codes, widths = np.zeros(len(in_chunks), np.int64), np.ones(len(in_chunks), np.int64)
    codes[in_chunks] = (run + 1 << 8 * further) + np.arange(len(run)) - np.flatnonzero(opens)[run]
    widths[in_chunks] += further
    return codes, widths


@compiled
def _spell(symbols: Ints, codes: Ints, widths: Ints, spelled: Ints, place: Ints) -> int:
    """Write the bytes, each with the position of the suffix that it begins or else -1, and give their number."""
    size = previous = 0
    for position in range(len(symbols)):
        code, width = codes[symbols[position]], widths[symbols[position]]
        for byte in range(_WIDEST):  # writing too many is quicker than asking how many
            spelled[size + byte], place[size + byte] = code << 8 * (_WIDEST - width + byte) >> 24, -1
        place[size] = position if code else -1
        size += width if code or previous else 0  # of several breaks in a row, one will do
        previous = code
    return size


@compiled
def _renumber(positions: Ints, place: Ints, kept: Ints) -> int:
    count = 0
    for entry in range(len(positions)):
        kept[count] = new = place[positions[entry]]
        count += new >= 0
    return count
