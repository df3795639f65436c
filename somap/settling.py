"""Let short texts settle in the region whose own words they use, and find those that fit none.

Latent vectors keep what many documents share. That loses the one word which says what a short text is about.
"""

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.grid import Floats, Ints
from somap.latent import Space
from somap.products import times

SHORT = 250
"""The most features in a text that may move: about a paragraph's. Longer ones gain nothing by it."""
ROUNDS = 5
NEIGHBOURLY = 0.3
"""How much a text follows its nearest neighbours, beside its own words."""
STRAY = 0.2
"""A text fits no region if it is less like the best than this share of what is usual."""


def settle(space: Space, part: Ints, free: np.ndarray) -> tuple[Ints, Ints]:
    """Give each document's part, and list the strays. Only `free` documents move, and none of part -1."""
    features, part = space.features, part.copy()
    short = np.flatnonzero((np.diff(features.indptr) <= SHORT) & (part >= 0))
    if not free[short].any() or space.is_embedded:
        return part, short[:0]
    parts, rows, may_move = part.max() + 1, features[short][:, space.basis.features], free[short]
    sums = sum_by(part + 1, parts + 1, features)[1:][:, space.basis.features].toarray()
    neighbours = space.graph()[short][:, short]
    neighbours /= np.maximum(neighbours.sum(axis=1), 1)[:, None]
    squares = rows.power(2).sum(axis=1)
    for _ in range(ROUNDS):
        likeness = _likeness(rows, squares, part[short], sums)
        wishes = ((1 - NEIGHBOURLY) * likeness + NEIGHBOURLY * (neighbours @ likeness)).argmax(axis=1)
        moving = np.flatnonzero(may_move & (wishes != part[short]))
        moved = part.copy()
        moved[short[moving]] = wishes[moving]
        if not len(moving) or len(np.unique(moved)) < len(np.unique(part)):
            break
        sums += (
            sum_by(wishes[moving], parts, rows[moving]) - sum_by(part[short[moving]], parts, rows[moving])
        ).toarray()
        part = moved
    best = likeness.max(axis=1)
    return part, short[may_move & (best < STRAY * np.median(best))]


def _likeness(rows: sparse.csr_array, squares: Floats, part: Ints, sums: Floats) -> Floats:
    """Document, part → how far it reaches towards the part's others. Its own words would hold it where it is."""
    dots, lengths, own = times(rows, sums.T), (sums**2).sum(axis=1), (np.arange(len(part)), part)
    rest = lengths[part] - 2 * dots[own] + squares
    without = np.where(rest > 1e-3, (dots[own] - squares) / np.sqrt(np.maximum(rest, 1e-3)), 0)
    dots /= np.sqrt(np.maximum(lengths, 1e-9))
    dots[own] = without
    return np.asarray(dots)
