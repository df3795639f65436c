"""Tell a change in a share from the luck of small counts."""

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from extraction.arrays import Flags, Ints

FALSE_DISCOVERIES = 0.05
"""Of the changes called clear, the share that chance alone may account for."""


def strength(before: Ints, before_total: int, after: Ints, after_total: int) -> NDArray[np.float64]:
    """Dunning's G² for each pair of counts. It grows with the change and with the evidence for it."""

    def likelihood(holding: Ints, total: int) -> NDArray[np.float64]:
        share = holding / total
        return np.asarray(special.xlogy(holding, share) + special.xlogy(total - holding, 1 - share))

    pooled = likelihood(before + after, before_total + after_total)
    return np.maximum(2 * (likelihood(before, before_total) + likelihood(after, after_total) - pooled), 0)


def is_clear(before: Ints, before_total: int, after: Ints, after_total: int) -> Flags:
    """Fisher's exact test, allowing for how many pairs are tried (Benjamini and Hochberg)."""
    if not len(before):
        return np.zeros(0, bool)
    # Most phrases are rare, so few pairs of counts differ.
    (some, others), pair = np.unique([before, after], axis=1, return_inverse=True)
    drawn = stats.hypergeom(before_total + after_total, some + others, after_total)
    # The tail on the side to which the count leans, doubled.
    rises = others * before_total > some * after_total
    tail = np.where(rises, drawn.sf(others - 1), drawn.cdf(others))
    chance = np.clip(2 * tail, 0, 1)[pair.ravel()]
    return np.asarray(stats.false_discovery_control(chance) <= FALSE_DISCOVERIES)
