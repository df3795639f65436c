"""Find the periods in which a phrase bursts, by the two-state automaton for batches.

See section 4 of Kleinberg, "Bursty and Hierarchical Structure in Streams" (2002).
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import special

from citu.atlas.contents import Flags, Ints
from citu.findings import significance
from citu.findings.views import Burst

SCALE = 2.0
"""Kleinberg's s: in a burst, a phrase has this many times its usual share."""


def bursts_in(phrases: Sequence[str], counts: Ints, totals: Ints, periods: Sequence[str]) -> list[Burst]:
    """List the bursts that are beyond chance, the strongest first. `counts` is phrases × periods."""
    whole = int(totals.sum())
    if not whole or not len(phrases):
        return []
    counts = np.minimum(counts, totals)
    usual = counts.sum(axis=1, keepdims=True) / whole
    # Above a half, twice the share would be impossible.
    raised = np.minimum(SCALE * usual, (1 + usual) / 2)
    gains = _likelihood(counts, totals, raised) - _likelihood(counts, totals, usual)
    edges = np.diff(_states(gains, np.log(len(periods))), axis=1, prepend=0, append=0)
    (phrase, start), (_, end) = np.nonzero(edges > 0), np.nonzero(edges < 0)

    def summed(cells: NDArray[np.number]) -> NDArray[np.number]:
        running = np.cumsum(np.pad(np.broadcast_to(cells, counts.shape), ((0, 0), (1, 0))), axis=1)
        return np.asarray(running[phrase, end] - running[phrase, start])

    inside, size, weight = summed(counts).astype(int), summed(totals).astype(int), summed(gains)
    outside = counts.sum(axis=1)[phrase] - inside
    # Each phrase had a chance to burst in each period.
    clear = significance.is_clear(outside, whole - size, inside, size, tried=counts.size)
    return [
        Burst(phrases[phrase[i]], periods[start[i]], periods[end[i] - 1], int(inside[i]), float(weight[i]))
        for i in np.argsort(-weight, kind="stable")
        if clear[i]
    ]


def _likelihood(counts: Ints, totals: Ints, share: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(special.xlogy(counts, share) + special.xlogy(totals - counts, 1 - share))


def _states(gains: NDArray[np.float64], entry: float) -> Flags:
    """Tell for each phrase and period whether it bursts, on the path that gains most after paying for each entry."""
    # Period → phrase → by how much the best path that bursts there leads the best that does not.
    leads, lead = [], np.full(len(gains), -np.inf)
    for gain in gains.T:
        lead = gain + np.clip(lead, -entry, 0)
        leads.append(lead)
    states, following = [], np.zeros(len(gains), bool)
    for lead in reversed(leads):
        following = lead > np.where(following, -entry, 0)
        states.append(following)
    return np.array(states[::-1]).T
