"""Mark stretches of an array, and choose among those that overlap."""

import numpy as np

from extraction.arrays import Flags, Ints, compiled


def spread(starts: Ints, lengths: Ints) -> Ints:
    """List the places in each stretch, one stretch after another."""
    skipped = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return np.asarray(skipped + np.arange(len(skipped)))


def cover(size: int, starts: Ints, lengths: Ints) -> Flags:
    """Tell for each of `size` places whether it lies in one of the stretches."""
    inside = np.zeros(size, bool)
    inside[spread(starts, lengths)] = True
    return inside


def leftmost_longest(starts: Ints, lengths: Ints) -> Flags:
    """Tell which stretches are taken when reading from the left. They come by start, and then by length."""
    taken = np.zeros(len(starts), bool)
    _take(np.ascontiguousarray(starts, np.int32), np.ascontiguousarray(lengths, np.int32), taken)
    return taken


@compiled
def _take(starts: Ints, lengths: Ints, taken: Flags) -> None:
    end = 0
    for stretch in range(len(starts)):
        is_longest = stretch + 1 == len(starts) or starts[stretch + 1] != starts[stretch]
        if is_longest and starts[stretch] >= end:
            end = starts[stretch] + lengths[stretch]
            taken[stretch] = True
