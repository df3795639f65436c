"""Find each document's nearest neighbours in time that grows little faster than their number."""

from typing import NamedTuple

import numpy as np

from somap.batch import directions, unit, winners
from somap.cores import for_each
from somap.grid import Floats, Ints

EXACT_UP_TO = 12_000
CELL = 600
"""Beyond that, documents are sorted into cells of about this many."""
PROBES = 10
"""The nearest cells, in which each document looks for its neighbours."""
BLOCK, OFFERED = 256, 4096
"""So many documents are compared with so many others at once, which fits in the processor's cache."""


class _Best(NamedTuple):
    """For each document, the best found so far, in order."""

    which: Ints
    closeness: Floats

    @classmethod
    def none(cls, documents: int, count: int) -> "_Best":
        return cls(np.zeros((documents, count), np.int32), np.full((documents, count), -np.inf, np.float32))

    def search(self, vectors: Floats, asking: Ints, offered: Floats, names: Ints) -> None:
        def search_block(start: int) -> None:
            block, count = asking[start : start + BLOCK], self.which.shape[1]
            askers, which, closeness = vectors[block], self.which[block], self.closeness[block]
            for first in range(0, len(names), OFFERED):
                found = np.hstack([closeness, askers @ offered[first : first + OFFERED].T])
                best = np.argpartition(found, -count)[:, -count:]
                stayed = np.take_along_axis(which, best.clip(max=count - 1), 1)
                which = np.where(best < count, stayed, names[first + (best - count).clip(0)])
                closeness = np.take_along_axis(found, best, 1)
            order = np.argsort(-closeness, kind="stable")
            self.which[block], self.closeness[block] = (
                np.take_along_axis(a, order, 1) for a in (which, closeness)
            )

        for_each(search_block, range(0, len(asking), BLOCK))


def nearest_neighbours(vectors: Floats, count: int, seed: int, first: int = 0) -> Ints:
    """Give each document the `count` most like it, best first, itself included. Vectors have unit length.

    Those before the `first` do not ask, and get only themselves.
    """
    everything, best = np.arange(len(vectors)), _Best.none(len(vectors), count)
    asking = everything[first:]
    if len(asking) * len(vectors) <= EXACT_UP_TO**2 or len(asking) <= CELL:
        best.search(vectors, asking, vectors, everything)
    else:
        cells = _cells(vectors, everything, np.random.default_rng(seed))
        centres = np.vstack([unit(vectors[cell].sum(axis=0)) for cell in cells])
        probes = _Best.none(len(vectors), min(PROBES, len(cells)))
        probes.search(vectors, asking, centres, np.arange(len(cells)))
        probed = probes.which[first:].ravel()
        order = first + np.argsort(probed, kind="stable") // probes.which.shape[1]
        for cell, askers in zip(cells, np.split(order, np.cumsum(np.bincount(probed))), strict=False):
            best.search(vectors, askers, vectors[cell], cell)
    return np.where(np.isfinite(best.closeness), best.which, everything[:, None].astype(np.int32))


def _cells(vectors: Floats, members: Ints, chance: np.random.Generator) -> list[Ints]:
    """Split by k-means, and split again whatever is still large."""
    if len(members) <= 2 * CELL:
        return [members]
    parts = min(len(members) // CELL + 1, 48)
    sample = vectors[chance.choice(members, min(len(members), 100 * parts), replace=False)]
    centres = sample[:parts]
    for _ in range(6):
        centres = directions(winners(centres, sample), parts, sample)
    part = winners(centres, vectors[members])
    if np.bincount(part).max() > 0.95 * len(members):  # they are all alike, so any split will do
        part = np.arange(len(members)) % parts
    return [cell for number in np.unique(part) for cell in _cells(vectors, members[part == number], chance)]
