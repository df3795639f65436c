"""Sort in the two places where the usual way is slow: by two columns, and inside a compiled loop."""

import numpy as np

from extraction.arrays import Flags, Ints, inner


def sorted_pairs(major: Ints, minor: Ints) -> tuple[Ints, Ints]:
    """Sort pairs of numbers from 0 to 2³¹. As one number each, they sort many times as fast as by `lexsort`."""
    keys = np.left_shift(major, 32, dtype=np.int64)
    keys |= minor
    keys.sort()
    minor = keys.astype(np.int32)
    keys >>= 32
    return keys.astype(np.int32), minor


def changes(values: Ints) -> Flags:
    """Tell for each value whether it begins a run of equal ones."""
    begins = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return begins


@inner
def sort_first(values: Ints, count: int) -> None:
    """Sort that many in place by Shell's method, as numba takes seconds to compile its own sort."""
    gap = count
    while gap > 1:
        gap = max((5 * gap - 1) // 11, 1)
        for entry in range(gap, count):
            value, place = values[entry], entry
            while place >= gap and values[place - gap] > value:
                values[place] = values[place - gap]
                place -= gap
            values[place] = value
