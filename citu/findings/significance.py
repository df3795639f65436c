"""Tell a change in a share from the luck of small counts."""

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from citu.atlas.contents import Flags, Ints

Totals = int | Ints

FALSE_DISCOVERIES = 0.05
"""Of the changes called clear, the share that chance alone may account for."""
_DOUBTFUL = 2, 80
"""The G² between which the exact test, which is slow, is needed. Below, no change is clear, and above, each is."""


def strength(before: Ints, before_total: Totals, after: Ints, after_total: Totals) -> NDArray[np.float64]:
    """Dunning's G² for each pair of counts. It grows with the change and with the evidence for it."""

    def likelihood(holding: Ints, total: Totals) -> NDArray[np.float64]:
        share = holding / np.maximum(total, 1)
        return np.asarray(special.xlogy(holding, share) + special.xlogy(total - holding, 1 - share))

    pooled = likelihood(before + after, before_total + after_total)
    return np.maximum(2 * (likelihood(before, before_total) + likelihood(after, after_total) - pooled), 0)


def is_clear(before: Ints, before_total: Totals, after: Ints, after_total: Totals, tried: int = 0) -> Flags:
    """Fisher's exact test, allowing for how many pairs are tried (Benjamini and Hochberg).

    `tried` is their number, if these are only the most promising of them.
    """
    if not len(before):
        return np.zeros(0, bool)
    evidence = strength(before, before_total, after, after_total)
    chance = np.where(evidence > _DOUBTFUL[1], 0.0, 1.0)
    doubtful = (_DOUBTFUL[0] <= evidence) & (evidence <= _DOUBTFUL[1])
    # Most phrases are rare, so few pairs of counts differ.
    pairs = np.array(np.broadcast_arrays(before, before_total, after, after_total))[:, doubtful]
    (some, earlier, others, later), pair = np.unique(pairs, axis=1, return_inverse=True)
    # The tail on the side to which the count leans, doubled. One side's lower tail is the other's upper.
    rises: Flags = others * earlier > some * later
    larger, drawn = np.where(rises, [others, later], [some, earlier])
    tail = stats.hypergeom.sf(larger - 1, earlier + later, some + others, drawn)
    chance[doubtful] = np.clip(2 * tail, 0, 1)[pair.ravel()]
    level = FALSE_DISCOVERIES * len(chance) / max(tried, len(chance))
    return np.asarray(stats.false_discovery_control(chance) <= level)


def leanings(counts: Ints, row_totals: Ints, column_totals: Ints, whole: int) -> Ints:
    """Give 1 for each cell that is higher than chance allows, -1 for each that is lower, and else 0.

    A cell's share of its column is set against its row's share of all other documents, so rows may overlap, and
    so may columns.
    """
    sizes = np.broadcast_to(column_totals, counts.shape).ravel()
    others = whole - sizes
    inside, outside = counts.ravel(), np.clip((row_totals[:, None] - counts).ravel(), 0, others)
    clear = is_clear(outside, others, inside, sizes)
    return np.asarray(clear * np.sign(inside * others - outside * sizes)).reshape(counts.shape)
