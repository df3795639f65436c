"""Mark stretches of an array, and choose among those that overlap."""

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.loops.sorting import changes


def spread(starts: Ints, lengths: Ints) -> Ints:
    """List the places in each stretch, one stretch after another."""
    skipped = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return np.asarray(skipped + np.arange(len(skipped)))


def cover(size: int, starts: Ints, lengths: Ints) -> Flags:
    """Tell for each of `size` places whether it lies in one of the stretches."""
    inside = np.zeros(size, bool)
    inside[spread(starts, lengths)] = True
    return inside


def first_come(starts: Ints, lengths: Ints) -> Flags:
    """Tell for each stretch whether it wins its place, as no earlier winner overlaps it."""
    starts, ends = (np.ascontiguousarray(part, np.int32) for part in (starts, starts + lengths))
    won = np.zeros(len(starts), bool)
    _claim(starts, ends, np.zeros(ends.max(initial=0), bool), won)
    return won


def leftmost_longest(starts: Ints, lengths: Ints) -> Flags:
    """Tell which stretches are taken when reading from the left. They come by start, and then by length."""
    taken = np.roll(changes(starts), -1)
    taken[taken] = first_come(starts.compress(taken), lengths.compress(taken))
    return taken


@compiled
def _claim(starts: Ints, ends: Ints, taken: Flags, won: Flags) -> None:
    for stretch in range(len(starts)):
        for place in range(starts[stretch], ends[stretch]):
            if taken[place]:
                break
        else:
            won[stretch] = True
            for place in range(starts[stretch], ends[stretch]):
                taken[place] = True
