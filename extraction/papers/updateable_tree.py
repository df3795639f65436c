"""A PAT-tree whose frequencies follow the removal of phrases (Ong and Chen, section E).

The paper's two flags are one number here: `room`, the undeleted characters from a position on.
0 is its deletion flag, and a pattern still counts wherever the room is at least its length.
Patterns are visited from the longest to the shortest, so each node sleeps until the next length at
which it can be frequent. That keeps long repeats from costing the square of their length.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Ints, Records, compiled, inner
from extraction.loops.prefetching import AHEAD, prefetch

NONE = 0
"""Nodes are numbered from 1. Of two that hold patterns of one length, the earlier has the earlier text."""
_NODE = np.dtype([(name, np.int32) for name in ("first", "last", "parent_depth", "next_sleeper")], align=True)
"""Ranks `first` to `last` share the patterns that are longer than the parent's depth, up to the node's own."""
_PATTERN = np.dtype([(name, np.int32) for name in ("frequency", "example", "left", "right")], align=True)
"""Its occurrences that no removal has touched, the position of one, and the nodes of its longest parts."""


class Tree(NamedTuple):
    suffixes: Ints
    room: Ints
    nodes: Records
    """The inner nodes that have enough leaves to be frequent."""
    least_frequency: int
    first_sleeper: Ints
    """Length → a node that wakes at it, or NONE. Each names the next."""
    skip: Ints
    """Rank → how many ranks from it on are known to be deleted."""
    positions: Ints
    """Where `occurrences` leaves its result."""


class Patterns(NamedTuple):
    """The frequent patterns of one length. What is left here of longer ones is never read."""

    nodes: Ints
    """A list of their nodes."""
    of: Records
    """Node → its pattern."""
    at: Ints
    """Position → the node whose pattern starts there."""


def plant(suffixes: Ints, common: Ints, room: Ints, least_frequency: int) -> Tree:
    """Make the tree. `room` becomes its own, and changes as phrases are removed."""
    nodes = np.empty(len(common) + 1, _NODE)  # pages that stay untouched cost nothing
    first_sleeper, *stack = np.zeros((3, common.max(initial=0) + 1), np.int32)
    last = _find_nodes(common, least_frequency, nodes, first_sleeper, *stack)
    skip, positions = np.zeros(len(suffixes) + 1, np.int32), np.empty(len(suffixes), np.int64)
    return Tree(suffixes, room, nodes[: last + 1], least_frequency, first_sleeper, skip, positions)


@compiled
def _find_nodes(
    common: Ints,
    least_frequency: int,
    nodes: Records,
    first_sleeper: Ints,
    open_first: Ints,
    open_depth: Ints,
) -> int:
    """List children before their parents, each asleep until its own depth, and give the last one's number."""
    top = found = 0
    for rank in range(len(common)):
        first = rank
        while open_depth[top] > common[rank]:
            first, depth = open_first[top], open_depth[top]
            top -= 1
            if rank - first + 1 >= least_frequency:
                found += 1
                node = nodes[found]
                node.first, node.last, node.parent_depth = first, rank, max(open_depth[top], common[rank])
                node.next_sleeper, first_sleeper[depth] = first_sleeper[depth], found
        if open_depth[top] < common[rank]:
            top += 1
            open_first[top], open_depth[top] = first, common[rank]
    return found


def no_patterns(tree: Tree) -> Patterns:
    most = len(tree.nodes)
    return Patterns(np.empty(most, np.int64), np.zeros(most, _PATTERN), np.zeros(len(tree.room), np.int32))


@inner
def descend(tree: Tree, length: int, patterns: Patterns, count: int, shorter: Patterns) -> int:
    """Refill `shorter` with the patterns one character shorter, link `patterns` to them, and give their number.

    Lengths must come in falling order, each once, from `len(tree.first_sleeper)` on.
    """
    nodes, first_sleeper, positions = tree.nodes, tree.first_sleeper, tree.positions
    found, number = 0, np.int64(first_sleeper[length - 1])
    while number != NONE:
        frequency, wakes = occurrences(tree, number, length - 1)
        if frequency >= tree.least_frequency:
            for entry in range(frequency):
                shorter.at[positions[entry]] = number
            shorter.nodes[found], pattern = number, shorter.of[number]
            pattern.frequency, pattern.example = frequency, positions[0]
            found, wakes = found + 1, length - 2
        node = nodes[number]
        following = node.next_sleeper
        if wakes > node.parent_depth:
            node.next_sleeper, first_sleeper[wakes] = first_sleeper[wakes], number
        number = following
    for entry in range(count):
        pattern = patterns.of[patterns.nodes[entry]]
        if pattern.frequency >= tree.least_frequency:
            if tree.room[pattern.example] < length:
                occurrences(tree, patterns.nodes[entry], length)
                pattern.example = positions[0]
            pattern.left, pattern.right = shorter.at[pattern.example], shorter.at[pattern.example + 1]
    return found


@inner
def occurrences(tree: Tree, node: np.int64, length: int) -> tuple[int, int]:
    """List the whole occurrences of a node's pattern in `tree.positions`.

    Gives their number, and the greatest shorter length at which one more would count.
    """
    suffixes, room, nodes, _, _, skip, positions = tree
    found = wakes = 0
    rank, last = np.int64(nodes[node].first), nodes[node].last
    while rank <= last:
        if skip[rank]:
            skip[rank] += skip[rank + skip[rank]]
            rank += skip[rank]
            continue
        prefetch(room, suffixes[min(rank + AHEAD, last)])
        space = room[suffixes[rank]]
        if space >= length:
            positions[found] = suffixes[rank]
            found += 1
        elif space == 0:
            skip[rank] = 1
        else:
            wakes = max(wakes, space)
        rank += 1
    return found, wakes


@inner
def remove(room: Ints, start: int, length: int, patterns: Patterns, shorter: Patterns) -> None:
    """Delete an occurrence, and update the frequencies that it touches.

    Room further left than a pattern's length stays too high, which no shorter pattern can notice.
    """
    for position in range(max(start - length + 1, 0), start + length):
        before, after = room[position], max(start - position, 0)
        if before > after:
            if before >= length:
                patterns.of[patterns.at[position]].frequency -= 1
            if before >= length - 1 > after:
                shorter.of[shorter.at[position]].frequency -= 1
            room[position] = after
