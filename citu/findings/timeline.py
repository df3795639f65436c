"""Count a selection's documents by month and region."""

from collections import Counter
from dataclasses import replace

import numpy as np

from citu.atlas import Atlas
from citu.atlas.axes import ByPeriod, ByRegion
from citu.atlas.selected import Selected
from citu.findings.views import Series, Timeline
from citu.model.selection import Selection

MOST_PERIODS = 180
"""More bars than this cannot be told apart."""
STRAY = 0.01
"""The share at each end that may be left out of too long a span: one page of 1970 should not flatten it."""


def timeline(atlas: Atlas, selection: Selection) -> Timeline:
    selected, around = atlas.select(selection), atlas.select(replace(selection, query=""))
    # The axis follows only the filters, so that it also shows the months before a phrase or a topic appears.
    axis, periods = _axis(atlas.select(replace(selection, query="", region=None)))
    regions = atlas.regions_with(atlas.tree.parts(selection.region))
    table = selected.count_by(ByRegion([region.id for region in regions]), axis)
    series = (Series(r.id, r.label, tuple(table[r.id, period] for period in periods)) for r in regions)
    counts, totals = (_by(axis, some) for some in (selected, around))
    first, _ = atlas.select(replace(selection, since=None, until=None, region=None)).dates()
    return Timeline(
        periods=periods,
        counts=tuple(counts[period] for period in periods),
        totals=tuple(totals[period] for period in periods),
        regions=tuple(sorted((one for one in series if any(one.counts)), key=lambda one: -sum(one.counts))),
        undated=selected.count.documents - sum(counts[period] for period in periods),
        count=selected.count,
        first_seen=first and first[:7],
    )


def _by(axis: ByPeriod, selected: Selected) -> Counter[str]:
    return Counter({period: count for (period,), count in selected.count_by(axis).items() if period})


def _axis(selected: Selected) -> tuple[ByPeriod, tuple[str, ...]]:
    """Choose months or years, and name them without gaps."""
    months, years = _by(ByPeriod("month"), selected), _by(ByPeriod("year"), selected)
    span = _span({12 * int(month[:4]) + int(month[5:]) - 1: count for month, count in months.items()})
    if 2 * months.total() >= years.total() and len(span) <= MOST_PERIODS:
        return ByPeriod("month"), tuple(f"{month // 12:04}-{month % 12 + 1:02}" for month in span)
    span = _span({int(year): count for year, count in years.items()})[-MOST_PERIODS:]
    return ByPeriod("year"), tuple(f"{year:04}" for year in span)


def _span(counts: dict[int, int]) -> range:
    known = np.repeat(np.array(list(counts), int), list(counts.values()))
    if not len(known):
        return range(0)
    if np.ptp(known) >= MOST_PERIODS:
        first, last = np.quantile(known, [STRAY, 1 - STRAY], method="nearest")
        room = max(0, MOST_PERIODS - 1 - (last - first)) // 2
        known = known[(first - room <= known) & (known <= last + room)]
    return range(known.min(), known.max() + 1)
