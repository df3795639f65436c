"""Choose among stretches of text that overlap."""

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.text.symbols import Spans


def first_come(spans: Spans) -> Flags:
    """Tell for each span whether it wins its place, as no earlier winner overlaps it."""
    starts, ends = (
        np.ascontiguousarray(part, np.int32) for part in (spans.start, spans.start + spans.length)
    )
    won = np.zeros(len(spans), bool)
    _claim(starts, ends, np.zeros(ends.max(initial=0), bool), won)
    return won


def leftmost_longest(spans: Spans) -> Flags:
    """Tell which spans one takes who reads from the left. They come by position, and then by length."""
    won = spans.start != np.r_[spans.start[1:], -1]
    won[won] = first_come(spans[won])
    return np.asarray(won)


@compiled
def _claim(starts: Ints, ends: Ints, taken: Flags, won: Flags) -> None:
    for span in range(len(starts)):
        for position in range(starts[span], ends[span]):
            if taken[position]:
                break
        else:
            won[span] = True
            for position in range(starts[span], ends[span]):
                taken[position] = True
