"""Tell a change in a share from the luck of small counts."""

import numpy as np
from numpy.typing import NDArray
from scipy import special

from citu.atlas.contents import Flags, Ints

Totals = int | Ints
Floats = NDArray[np.float64]

FALSE_DISCOVERIES = 0.05
"""Of the changes called clear, the share that chance alone may account for."""


def strength(before: Ints, before_total: Totals, after: Ints, after_total: Totals) -> Floats:
    """Dunning's G² for each pair of counts. It grows with the change and with the evidence for it."""

    def likelihood(holding: Ints, total: Totals) -> Floats:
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
    some, earlier, others, later = np.array(np.broadcast_arrays(before, before_total, after, after_total))
    # The tail on the side to which the count leans, doubled. One side's lower tail is the other's upper.
    rises: Flags = others * earlier > some * later
    cells = np.where(
        rises, [others, later - others, some, earlier - some], [some, earlier - some, others, later - others]
    )
    chance = np.minimum(2 * _upper_tail(*cells.astype(float)), 1)
    ordered = np.sort(chance)
    passing = ordered <= FALSE_DISCOVERIES * np.arange(1, len(chance) + 1) / max(tried, len(chance))
    return np.asarray(chance <= ordered[passing].max(initial=-1))


def _upper_tail(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """Give the chance of `a` or more in the table [[a, b], [c, d]], where it is no less than expected.

    SciPy's hypergeometric distribution takes a hundred times as long, which would be most of a click's time.
    """
    margins = sum(special.gammaln(n + 1) for n in (a + b, c + d, a + c, b + d))
    term = np.exp(margins - sum(special.gammaln(n + 1) for n in (a, b, c, d, a + b + c + d)))
    tail, going, step = term.copy(), np.arange(len(term)), 0
    while len(going):
        term = term * (b[going] - step) * (c[going] - step) / ((a[going] + step + 1) * (d[going] + step + 1))
        tail[going] += term
        # Beyond the level of the test, the exact figure does not matter.
        matters = (term > 1e-9 * tail[going]) & (tail[going] <= FALSE_DISCOVERIES)
        going, term, step = going[matters], term[matters], step + 1
    return np.asarray(tail)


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
