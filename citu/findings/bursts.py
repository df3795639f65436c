"""Find the periods in which a phrase bursts, by the two-state automaton for batches.

See section 4 of Kleinberg, "Bursty and Hierarchical Structure in Streams" (2002).
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import special

from citu.atlas import Atlas
from citu.atlas.contents import Flags, Ints
from citu.atlas.holdings import sample_of
from citu.findings import significance
from citu.findings.key_phrases import CALENDAR, LEAST_KEYED, distinct
from citu.findings.periods import periods_around
from citu.findings.tables import RowSet
from citu.findings.views import Burst, Unit
from citu.model.selection import Selection

SCALE = 2.0
"""Kleinberg's s: in a burst, a phrase has this many times its usual share."""
LISTED = 20
MOST_TRIED, MOST_CELLS = 4_000, 200_000
"""Phrases, and phrases × periods. The more periods there are, the fewer of the leading phrases are tried."""


def leading_bursts(atlas: Atlas, selection: Selection | None = None, unit: Unit | None = None) -> list[Burst]:
    """List the strongest bursts among the key phrases of a selection: one for a phrase, the strongest first."""
    selected = atlas.select(selection)
    span, sample = periods_around(atlas, selection or Selection(), unit), sample_of(atlas, selected)
    spread = span.axis.spread(selected.contents, selected.tree, sample.rows)
    place = {name: index for index, name in enumerate(span.names)}
    period = np.array([place.get(label, -1) for label in spread.labels], int)[spread.code]
    leading = np.argsort(-sample.keyed, kind="stable")[: min(MOST_TRIED, MOST_CELLS // max(1, len(place)))]
    tried = [
        i for i in leading[sample.keyed[leading] >= LEAST_KEYED] if not CALENDAR.fullmatch(sample.phrases[i])
    ]
    period, held = period[period >= 0], sample.held[:, tried][period >= 0].tocsc()
    column = np.repeat(np.arange(len(tried)), np.diff(held.indptr))
    counts = np.bincount(column * len(place) + period[held.indices], minlength=len(tried) * len(place))
    phrases = {sample.phrases[i]: index for index, i in enumerate(tried)}
    totals = np.bincount(period, minlength=len(place))
    strongest: dict[str, Burst] = {}
    for burst in bursts_in(list(phrases), counts.reshape(len(tried), len(place)), totals, span.names):
        strongest.setdefault(burst.phrase, burst)
    ranked = list(strongest.values())
    holders = (
        (name, held.indices[held.indptr[phrases[name]] : held.indptr[phrases[name] + 1]])
        for name in strongest
    )
    listed = [ranked[index] for index in islice(distinct(holders), LISTED)]
    if len(sample.rows) == selected.count.documents:
        return listed
    rows = RowSet.of_phrases(atlas, selected, [burst.phrase for burst in listed])
    cells = selected.count_by(rows.axis, span.axis)
    return [
        replace(
            burst,
            count=sum(cells[burst.phrase, name] for name in span.names if burst.first <= name <= burst.last),
        )
        for burst in listed
    ]


def bursts_in(phrases: Sequence[str], counts: Ints, totals: Ints, names: Sequence[str]) -> list[Burst]:
    """List the bursts that are beyond chance, the strongest first. `counts` is phrases × periods."""
    whole = int(totals.sum())
    if not whole or not len(phrases):
        return []
    counts = np.minimum(counts, totals)
    usual = counts.sum(axis=1, keepdims=True) / whole
    # Above a half, twice the share would be impossible.
    raised = np.minimum(SCALE * usual, (1 + usual) / 2)
    gains = _likelihood(counts, totals, raised) - _likelihood(counts, totals, usual)
    edges = np.diff(_states(gains, np.log(len(names))), axis=1, prepend=0, append=0)
    (phrase, start), (_, end) = np.nonzero(edges > 0), np.nonzero(edges < 0)

    def summed(cells: NDArray[np.number]) -> NDArray[np.number]:
        running = np.cumsum(np.pad(np.broadcast_to(cells, counts.shape), ((0, 0), (1, 0))), axis=1)
        return np.asarray(running[phrase, end] - running[phrase, start])

    inside, size, weight = summed(counts).astype(int), summed(totals).astype(int), summed(gains)
    outside = counts.sum(axis=1)[phrase] - inside
    # Each phrase had a chance to burst in each period.
    clear = significance.is_clear(outside, whole - size, inside, size, tried=counts.size)
    return [
        Burst(phrases[phrase[i]], names[start[i]], names[end[i] - 1], int(inside[i]), float(weight[i]))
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
