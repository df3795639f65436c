"""Count words or candidates in each document, and in all."""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Ints, compiled


class Counts(NamedTuple):
    """Each array goes by item."""

    frequency: Ints
    documents: Ints
    repeated: Ints
    """Its uses in the documents that have several."""


def count_items(item: Ints, bounds: Ints, items: int) -> tuple[Counts, Ints]:
    """Count uses, which `bounds` parts by document. Also give for each how often its document has its item."""
    counts = np.zeros((items, 4), np.int32)  # one row, so that an item costs one trip to memory
    here = np.empty_like(item)
    _count(item, bounds, counts, here)
    return Counts(*counts.T[1:]), here


@compiled
def _count(item: Ints, bounds: Ints, counts: Ints, here: Ints) -> None:
    for document in range(len(bounds) - 1):
        uses = range(bounds[document], bounds[document + 1])
        for use in uses:
            counts[item[use], 0] += 1
        for use in uses:
            here[use] = counts[item[use], 0]
        for use in uses:
            own = item[use]
            counts[own, 1] += 1
            counts[own, 2] += counts[own, 0] > 0
            counts[own, 3] += here[use] > 1
            counts[own, 0] = 0
