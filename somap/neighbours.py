"""Find each document's nearest neighbours in time that grows little faster than their number."""

from typing import NamedTuple

import numba
import numpy as np

from somap.batch import directions, winners
from somap.cores import for_each
from somap.grid import Floats, Ints

EXACT_UP_TO = 12_000
CELL = 600
"""Beyond that, documents are sorted into cells of about this many."""
PROBES = 10
"""The nearest cells, in which each document looks for its neighbours."""
BLOCK = 512


class _Best(NamedTuple):
    """For each document, the best found so far, in order."""

    which: Ints
    closeness: Floats

    @classmethod
    def none(cls, documents: int, count: int) -> "_Best":
        return cls(np.zeros((documents, count), np.int64), np.full((documents, count), -np.inf, np.float32))

    def search(self, vectors: Floats, asking: Ints, offered: Floats, names: Ints) -> None:
        def search_block(start: int) -> None:
            block = asking[start : start + BLOCK]
            _keep_best(vectors[block] @ offered.T, block, names, self.which, self.closeness)

        for_each(search_block, range(0, len(asking), BLOCK))


def nearest_neighbours(vectors: Floats, count: int, seed: int) -> Ints:
    """Document → the `count` most like it, best first, itself included. Vectors have unit length."""
    everything, best = np.arange(len(vectors)), _Best.none(len(vectors), count)
    if len(vectors) <= EXACT_UP_TO:
        best.search(vectors, everything, vectors, everything)
        return best.which
    cells = _cells(vectors, everything, np.random.default_rng(seed))
    centres = np.vstack([directions(np.zeros_like(cell), 1, vectors[cell]) for cell in cells])
    probes = _Best.none(len(vectors), min(PROBES, len(cells)))
    probes.search(vectors, everything, centres, np.arange(len(cells)))
    order = np.argsort(probes.which.ravel(), kind="stable")
    askers = np.split(
        order // probes.which.shape[1], np.cumsum(np.bincount(probes.which.ravel(), minlength=len(cells)))
    )
    for cell, asking in zip(cells, askers, strict=False):
        best.search(vectors, asking, vectors[cell], cell)
    return np.where(np.isfinite(best.closeness), best.which, everything[:, None])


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


@numba.njit(cache=True, nogil=True)
def _keep_best(found: Floats, asking: Ints, names: Ints, which: Ints, closeness: Floats) -> None:
    last = which.shape[1] - 1
    for row, document in enumerate(asking):
        worst = closeness[document, last]
        for column, value in enumerate(found[row]):
            if value > worst:
                place = last
                while place and closeness[document, place - 1] < value:
                    closeness[document, place] = closeness[document, place - 1]
                    which[document, place] = which[document, place - 1]
                    place -= 1
                closeness[document, place], which[document, place] = value, names[column]
                worst = closeness[document, last]
