"""The PAT-tree as a suffix array, as Ong and Chen's section D.2 allows.

A suffix ends with its chunk, so a few rounds of NumPy's sort order them all. A library for suffix arrays
reads on through the breaks, and sorts each byte of a character.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.loops.sorting import changes, sorted_pairs


class SuffixIndex(NamedTuple):
    suffixes: Ints
    """Rank → position, for each semi-infinite string (section D.1) in sorted order. Equal ones go by position."""
    common: Ints
    """Rank → characters shared with the next rank, up to the end of the chunk."""
    room: Ints
    """Position → characters from there to the end of its chunk."""


def index_suffixes(chunks: Ints) -> SuffixIndex:
    """Index an array of symbols in which 0 ends each chunk."""
    room = measure_room(chunks != 0)
    suffixes = _sort_further(*_sort_by_openings(chunks, room))[np.count_nonzero(room == 0) :]
    following = np.full(len(chunks), len(chunks) - 1, np.int32)
    following[suffixes[:-1]] = suffixes[1:]
    _compare(chunks, following)
    return SuffixIndex(suffixes, following[suffixes], room)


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


def _sort_by_openings(chunks: Ints, room: Ints) -> tuple[Ints, Flags, int]:
    """Sort all positions by as many symbols as fit in one number beside them.

    Gives rank → position, rank → whether it opens a group of those that are still tied, and that many.
    """
    place_bits, symbol_bits = len(chunks).bit_length(), int(chunks.max(initial=1)).bit_length()
    depth = min((64 - place_bits) // symbol_bits, 4)
    keys = np.zeros(len(chunks), np.uint64)
    for offset in range(depth):
        keys <<= symbol_bits
        keys |= np.roll(chunks, -offset) * (room > offset)
    keys <<= place_bits
    keys |= np.arange(len(chunks), dtype=np.uint32)
    keys.sort()
    suffixes = keys.astype(np.int32)
    suffixes &= (1 << place_bits) - 1
    keys >>= place_bits
    has_ended = keys.astype(chunks.dtype) & (1 << symbol_bits) - 1 == 0
    return suffixes, changes(keys) | has_ended, depth


def _sort_further(suffixes: Ints, opens: Flags, depth: int) -> Ints:
    """Order tied suffixes by the ranks of what follows, which doubles the depth (Manber and Myers, 1993)."""
    ranks: Ints = np.arange(len(suffixes), dtype=np.int32)
    rank_at, group = np.empty_like(ranks), ranks * opens
    rank_at[suffixes] = ranks
    np.maximum.accumulate(group, out=group)  # rank → the first rank of its group
    while len(ranks := ranks[~(opens & np.roll(opens, -1))]):
        groups, later = sorted_pairs(group[ranks], rank_at[suffixes[ranks] + depth])
        opens = changes(groups) | changes(group[later])
        suffixes[ranks] = positions = suffixes[later] - depth
        rank_at[positions] = ranks
        group[ranks] = np.maximum.accumulate(ranks * opens)
        depth *= 2
    return suffixes


@compiled
def _compare(chunks: Ints, following: Ints) -> None:
    """Replace each position's next suffix by the characters that the two share (Kasai and others, 2001)."""
    shared = 0
    for position in range(len(chunks)):
        other = following[position]
        while chunks[position + shared] == chunks[other + shared] != 0:
            shared += 1
        following[position] = shared
        shared -= shared > 0
