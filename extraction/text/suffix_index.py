"""The PAT-tree as a suffix array, as Ong and Chen's section D.2 allows."""

from typing import NamedTuple

import numpy as np
from pydivsufsort import divsufsort, kasai

from extraction.arrays import Ints, compiled


class SuffixIndex(NamedTuple):
    suffixes: Ints
    """Rank → position, for each semi-infinite string (section D.1) in sorted order."""
    common: Ints
    """Rank → characters shared with the next rank, up to the end of the chunk."""
    room: Ints
    """Position → characters from there to the end of its chunk."""


class Nodes(NamedTuple):
    """Inner nodes of the PAT-tree. Ranks `first` to `last` share `depth` characters.

    A node stands for the patterns longer than its parent's depth and no longer than its own.
    """

    first: Ints
    last: Ints
    depth: Ints
    parent_depth: Ints


def index_suffixes(chunks: Ints) -> SuffixIndex:
    """Index an array of symbols in which 0 ends a chunk."""
    room = measure_room(chunks != 0)
    if not room.any():  # pydivsufsort refuses empty input
        return SuffixIndex(np.empty(0, np.int32), np.empty(0, np.int32), room)
    places = np.flatnonzero(room | np.roll(room, 1)).astype(
        np.int32
    )  # of several breaks in a row, one will do
    chunks = chunks[places]
    suffixes = divsufsort(chunks)
    common = kasai(chunks, suffixes)
    breaks = np.count_nonzero(chunks == 0)  # they sort first
    suffixes, common = places[suffixes[breaks:]], common[breaks:].astype(np.int32)
    np.minimum(common, room[suffixes], out=common)  # `kasai` runs on through the breaks
    return SuffixIndex(suffixes, common, room)


@compiled
def measure_room(usable: np.ndarray) -> Ints:
    """Position → how many usable positions follow without a gap, itself included."""
    room = np.empty(len(usable), np.int32)
    run = 0
    for position in range(len(usable) - 1, -1, -1):
        run = run + 1 if usable[position] else 0
        room[position] = run
    return room


@compiled
def inner_nodes(common: Ints, least_frequency: int) -> Nodes:
    """The nodes with at least that many leaves, children before parents."""
    nodes = np.empty((4, len(common)), np.int32)  # pages that stay untouched cost nothing
    open_first, open_depth = np.zeros(len(common) + 1, np.int32), np.zeros(len(common) + 1, np.int32)
    top = found = 0
    for rank in range(len(common)):
        first = rank
        while open_depth[top] > common[rank]:
            first = open_first[top]
            if rank - first + 1 >= least_frequency:
                nodes[0, found], nodes[1, found], nodes[2, found] = first, rank, open_depth[top]
                nodes[3, found] = max(open_depth[top - 1], common[rank])
                found += 1
            top -= 1
        if open_depth[top] < common[rank]:
            top += 1
            open_first[top], open_depth[top] = first, common[rank]
    return Nodes(nodes[0, :found], nodes[1, :found], nodes[2, :found], nodes[3, :found])
