"""Let short texts settle in the region whose own words they use, and find those that fit none.

Latent vectors keep what many documents share. That loses the one word which says what a short text is about.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.grid import Floats, Ints
from somap.latent import Space
from somap.products import Blocks, placed, times

SHORT = 250
"""The most features in a text that may move: about a paragraph's. Longer ones gain nothing by it."""
ROUNDS = 5
NEIGHBOURLY = 0.3
"""How much a text follows its nearest neighbours, beside its own words."""
STRAY = 0.2
"""A text fits no region if it is less like the best than this share of what is usual."""


@dataclass(frozen=True)
class Wording:
    """What the top level's regions say, by which later texts can settle without the earlier ones."""

    regions: Ints
    sums: sparse.csr_array
    """Those regions × the basis's features: their documents' vectors, summed."""
    usual: float
    """How like its region a short text is. It is 0 until there has been one."""

    def of(self, regions: Ints) -> sparse.csr_array:
        """Give the sums of any regions."""
        return sparse.csr_array(regions[:, None] == self.regions, dtype=np.float32) @ self.sums


def add_wording(space: Space, part: Ints, regions: Ints, known: Wording | None) -> sparse.csr_array:
    """Give each part's sums, with the documents that were read added to those known of its region."""
    read, shape = part[space.first_read :] + 1, (len(regions), len(space.basis.features))
    sums = known.of(regions) if known else sparse.csr_array(shape, dtype=np.float32)
    for rows, block in placed(space.features):
        sums += sum_by(read[rows], len(regions) + 1, block)[1:][:, space.basis.features]
    return sums


def settle(
    space: Space, part: Ints, free: np.ndarray, regions: Ints, known: Wording | None
) -> tuple[Ints, Ints, float]:
    """Give each document's part, the strays, and `Wording.usual`. `regions` are the parts' ids.

    Only `free` documents move, and none of part -1.
    """
    part, usual = part.copy(), known.usual if known else 0.0
    is_short, rows = np.zeros(len(part), bool), []
    for read, block in () if space.is_embedded else placed(space.features):
        chosen = (np.diff(block.indptr) <= SHORT) & (part[space.first_read :][read] >= 0)
        is_short[space.first_read :][read] = chosen
        rows.append(block[chosen][:, space.basis.features])
    if not len(short := np.flatnonzero(is_short)):
        return part, short, usual
    parts, may_move, sums = len(regions), free[short], add_wording(space, part, regions, known).toarray()
    neighbours = space.graph()[short][:, short]
    neighbours /= np.maximum(neighbours.sum(axis=1), 1)[:, None]
    squares = np.concatenate([block.power(2).sum(axis=1) for block in rows])
    for _ in range(ROUNDS):
        likeness = _likeness(rows, squares, part[short], sums)
        wishes = ((1 - NEIGHBOURLY) * likeness + NEIGHBOURLY * (neighbours @ likeness)).argmax(axis=1)
        moving = np.flatnonzero(may_move & (wishes != part[short]))
        moved = part.copy()
        moved[short[moving]] = wishes[moving]
        if not len(moving) or len(np.unique(moved)) < len(np.unique(part)):
            break
        for read, block in placed(rows):
            own = moving[(moving >= read.start) & (moving < read.stop)]
            movers = block[own - read.start]
            sums += (sum_by(wishes[own], parts, movers) - sum_by(part[short[own]], parts, movers)).toarray()
        part = moved
    best = likeness.max(axis=1)
    usual = usual or float(np.median(best))
    return part, short[may_move & (best < STRAY * usual)], usual


def _likeness(rows: Blocks, squares: Floats, part: Ints, sums: Floats) -> Floats:
    """Document, part → how far it reaches towards the part's others. Its own words would hold it where it is."""
    turned = np.ascontiguousarray(sums.T)
    dots = np.vstack([times(block, turned) for block in rows])
    lengths, own = (sums**2).sum(axis=1), (np.arange(len(part)), part)
    rest = lengths[part] - 2 * dots[own] + squares
    without = np.where(rest > 1e-3, (dots[own] - squares) / np.sqrt(np.maximum(rest, 1e-3)), 0)
    dots /= np.sqrt(np.maximum(lengths, 1e-9))
    dots[own] = without
    return np.asarray(dots)
