"""A PAT-tree whose frequencies follow the removal of phrases (Ong and Chen, section E).

The paper's two flags are one number here: `room`, the undeleted characters from a position on.
0 is its deletion flag, and a pattern still counts wherever the room is at least its length.
Patterns are visited from the longest to the shortest, so each node sleeps until the next length at
which it can be frequent. That keeps long repeats from costing the square of their length.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Ints, compiled
from extraction.text.suffix_index import Nodes, inner_nodes

NONE = -1


class Tree(NamedTuple):
    suffixes: Ints
    room: Ints
    nodes: Nodes
    least_frequency: int
    first_sleeper: Ints
    """Length → a node that wakes at it, or NONE."""
    next_sleeper: Ints
    """Node → another that wakes at the same length, or NONE."""
    skip: Ints
    """Rank → how many ranks from it on are known to be deleted."""


class Patterns(NamedTuple):
    """The frequent patterns of one length."""

    size: Ints
    """How many there are, in an array of one so that it can change."""
    rank: Ints
    """Pattern → its first rank, which orders patterns by their text."""
    frequency: Ints
    """Pattern → its occurrences that no removal has touched."""
    bounds: Ints
    """Pattern → where its occurrences begin in `positions`."""
    positions: Ints
    at: Ints
    """Position → the pattern that starts there, or NONE."""


@compiled
def plant(suffixes: Ints, common: Ints, room: Ints, least_frequency: int) -> Tree:
    """`room` becomes the tree's own, and changes as phrases are removed."""
    nodes = inner_nodes(common, least_frequency)
    longest = nodes.depth.max() if len(nodes.depth) else 0
    sleepers = np.full(longest + 1, NONE, np.int32), np.empty(len(nodes.depth), np.int32)
    tree = Tree(suffixes, room, nodes, least_frequency, *sleepers, np.zeros(len(suffixes) + 1, np.int32))
    for node in range(len(nodes.depth)):
        tree.next_sleeper[node] = tree.first_sleeper[nodes.depth[node]]
        tree.first_sleeper[nodes.depth[node]] = node
    return tree


@compiled
def no_patterns(tree: Tree) -> Patterns:
    most = len(tree.nodes.depth) + 1
    return Patterns(
        np.zeros(1, np.int32),
        np.empty(most, np.int32),
        np.empty(most, np.int32),
        np.zeros(most, np.int32),
        np.empty(len(tree.suffixes), np.int32),
        np.full(len(tree.room), NONE, np.int32),
    )


@compiled
def gather(tree: Tree, length: int, patterns: Patterns) -> None:
    """Refill `patterns` with those of this length. Lengths must come in falling order, each once."""
    suffixes, room, nodes, least_frequency, first_sleeper, next_sleeper, skip = tree
    size, ranks, frequency, bounds, positions, at = patterns
    for position in positions[: bounds[size[0]]]:
        at[position] = NONE
    found = 0
    node = first_sleeper[length]
    while node != NONE:
        end = bounds[found]
        wakes = 0  # the greatest shorter length at which one more occurrence counts
        rank, last = nodes.first[node], nodes.last[node]
        while rank <= last:
            if skip[rank]:
                skip[rank] += skip[rank + skip[rank]]
                rank += skip[rank]
                continue
            space = room[suffixes[rank]]
            if space >= length:
                positions[end] = suffixes[rank]
                end += 1
            elif space == 0:
                skip[rank] = 1
            else:
                wakes = max(wakes, space)
            rank += 1
        if end - bounds[found] >= least_frequency:
            for position in positions[bounds[found] : end]:
                at[position] = found
            ranks[found], frequency[found], bounds[found + 1] = nodes.first[node], end - bounds[found], end
            found += 1
            wakes = length - 1
        following = next_sleeper[node]
        if wakes > nodes.parent_depth[node]:
            next_sleeper[node], first_sleeper[wakes] = first_sleeper[wakes], node
        node = following
    size[0] = found


@compiled
def remove(room: Ints, starts: Ints, length: int, patterns: Patterns, shorter: Patterns) -> int:
    """Delete a pattern's occurrences from left to right, and update the frequencies they touch.

    Those that were still whole are moved to the front of `starts`; the result is their number.
    Room further left than a pattern's length stays too high, which no shorter pattern can notice.
    """
    at, frequency, shorter_at, shorter_frequency = (
        patterns.at,
        patterns.frequency,
        shorter.at,
        shorter.frequency,
    )
    removed = 0
    for start in starts:
        if room[start] < length:
            continue
        for position in range(max(start - length + 1, 0), start + length):
            before, after = room[position], max(start - position, 0)
            if before <= after:
                continue
            if before >= length and at[position] != NONE:
                frequency[at[position]] -= 1
            if before >= length - 1 > after and shorter_at[position] != NONE:
                shorter_frequency[shorter_at[position]] -= 1
            room[position] = after
        starts[removed] = start
        removed += 1
    return removed
