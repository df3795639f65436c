"""The PAT-tree as a suffix array, as Ong and Chen's section D.2 allows.

A suffix ends with its chunk, so a few rounds of NumPy's sort order them all. A library for suffix arrays
reads on through the breaks, and sorts each byte of a character.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.loops.sorting import changes, sorted_pairs

_LONG = 32
"""Characters that few suffixes share."""


class SuffixIndex(NamedTuple):
    suffixes: Ints
    """Rank → position, for each semi-infinite string (section D.1) in sorted order. Equal ones go by position."""
    common: Ints
    """Rank → characters shared with the next rank, up to the end of the chunk."""
    room: Ints
    """Position → characters from there to the end of its chunk."""


def index_suffixes(symbols: Ints, in_chunks: Flags) -> SuffixIndex:
    """Index the chunks of the symbols for which `in_chunks` holds. The last symbol must not be one."""
    room = measure_room(in_chunks[symbols])
    suffixes = _sort_further(*_sort_by_openings(symbols, room))[len(room) - np.count_nonzero(room) :]
    common = np.zeros(len(suffixes), np.int32)
    common[:-1] = common_lengths(symbols, in_chunks, suffixes[:-1], suffixes[1:], _LONG)
    # In the order of the text, a long repeat is read once, and not again from each of its characters.
    ones, ranks = sorted_pairs(suffixes[long := np.flatnonzero(common == _LONG)], long)
    common[ranks] = common_lengths(symbols, in_chunks, ones, suffixes[ranks + 1], len(symbols))
    return SuffixIndex(suffixes, common, room)


def common_lengths(symbols: Ints, in_chunks: Flags, ones: Ints, others: Ints, most: int) -> Ints:
    """Count for each pair of suffixes the characters that they share, up to `most`."""
    common = np.empty(len(ones), np.int32)
    _compare(symbols, in_chunks, ones, others, most, common)
    return common


@compiled
def _compare(symbols: Ints, in_chunks: Flags, ones: Ints, others: Ints, most: int, common: Ints) -> None:
    shared = 0
    for pair in range(len(ones)):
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


def _sort_by_openings(symbols: Ints, room: Ints) -> tuple[Ints, Flags, int]:
    """Sort all positions by as many symbols as fit in one number beside them.

    Gives rank → position, rank → whether it opens a group of those that are still tied, and that many.
    """
    place_bits, symbol_bits = len(symbols).bit_length(), int(symbols.max(initial=1)).bit_length()
    depth = min((64 - place_bits) // symbol_bits, 4)
    keys = np.zeros(len(symbols), np.uint64)
    for offset in range(depth):
        keys <<= symbol_bits
        keys |= np.roll(symbols, -offset) * (room > offset)
    keys <<= place_bits
    keys |= np.arange(len(symbols), dtype=np.uint32)
    keys.sort()
    suffixes = keys.astype(np.int32)
    suffixes &= (1 << place_bits) - 1
    keys >>= place_bits
    has_ended = keys.astype(symbols.dtype) & (1 << symbol_bits) - 1 == 0
    return suffixes, changes(keys) | has_ended, depth


def _sort_further(suffixes: Ints, opens: Flags, depth: int) -> Ints:
    """Order tied suffixes by the ranks of what follows, which doubles the depth (Manber and Myers, 1993)."""
    ranks: Ints = np.arange(len(suffixes), dtype=np.int32)
    rank_at, group = np.empty_like(ranks), ranks * opens
    rank_at[suffixes] = ranks
    np.maximum.accumulate(group, out=group)  # rank → the first rank of its group
    while len(ranks := ranks.compress(~(opens & np.roll(opens, -1)))):
        groups, later = sorted_pairs(group[ranks], rank_at[suffixes[ranks] + depth])
        opens = changes(groups) | changes(group[later])
        suffixes[ranks] = positions = suffixes[later] - depth
        rank_at[positions] = ranks
        group[ranks] = np.maximum.accumulate(ranks * opens)
        depth *= 2
    return suffixes
