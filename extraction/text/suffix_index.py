"""The PAT-tree as a suffix array, as Ong and Chen's section D.2 allows."""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.loops.prefetching import AHEAD, prefetch
from extraction.loops.sorting import sorted_pairs

_LONG = 32
"""Characters that few suffixes share."""


class SuffixIndex(NamedTuple):
    suffixes: Ints
    """Rank → position, for each semi-infinite string (section D.1) in sorted order."""
    common: Ints
    """Rank → characters shared with the next rank, up to the end of the chunk."""
    room: Ints
    """Position → characters from there to the end of its chunk."""


def index_suffixes(symbols: Ints, in_chunks: Flags, suffixes: Ints) -> SuffixIndex:
    """Index the chunks of the symbols for which `in_chunks` holds. The last symbol must not be one."""
    common = np.zeros(len(suffixes), np.int32)
    common[:-1] = common_lengths(symbols, in_chunks, suffixes[:-1], suffixes[1:], _LONG)
    # In the order of the text, a long repeat is read once, and not again from each of its characters.
    long = np.flatnonzero(common == _LONG)
    ones, ranks = sorted_pairs(suffixes[long], long)
    common[ranks] = common_lengths(symbols, in_chunks, ones, suffixes[ranks + 1], len(symbols))
    return SuffixIndex(suffixes, common, measure_room(in_chunks[symbols]))


def common_lengths(symbols: Ints, in_chunks: Flags, ones: Ints, others: Ints, most: int) -> Ints:
    """Count for each pair of suffixes the characters that they share, up to `most`.

    pydivsufsort's `kasai` would read on through the breaks, and keep other threads waiting.
    """
    common = np.empty(len(ones), np.int32)
    _compare(symbols, in_chunks, ones, others, most, common)
    return common


@compiled
def _compare(symbols: Ints, in_chunks: Flags, ones: Ints, others: Ints, most: int, common: Ints) -> None:
    shared = 0
    for pair in range(len(ones)):
        prefetch(symbols, others[min(pair + AHEAD, len(ones) - 1)])
        one, other = ones[pair], others[pair]
        goes_on = shared > _LONG and one == ones[pair - 1] + 1 and other == others[pair - 1] + 1
        shared = shared - 1 if goes_on else 0
        while (
            shared < most
            and symbols[one + shared] == symbols[other + shared]
            and in_chunks[symbols[one + shared]]
        ):
            shared += 1
        common[pair] = shared


def measure_room(usable: Flags) -> Ints:
    """Position → how many usable positions follow without a gap, itself included."""
    room = np.empty(len(usable), np.int32)
    _count_down(usable, room)
    return room


@compiled
def _count_down(usable: Flags, room: Ints) -> None:
    run = 0
    for position in range(len(usable) - 1, -1, -1):
        room[position] = run = (run + 1) * usable[position]
