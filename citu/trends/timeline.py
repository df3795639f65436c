"""Count a selection's documents by month and region."""

from dataclasses import replace

import numpy as np

from citu.atlas import Atlas
from citu.selection import Selection
from citu.trends.ledger import Ints, Ledger, ledger_of, parts
from citu.trends.views import Series, Timeline

MOST_PERIODS = 180
"""More bars than this cannot be told apart."""
STRAY = 0.01
"""The share at each end that may be left out of too long a span: one page of 1970 should not flatten it."""


def timeline(atlas: Atlas, selection: Selection) -> Timeline:
    ledger = ledger_of(atlas)
    rows = ledger.rows(atlas, selection)
    around = ledger.rows(atlas, replace(selection, query="")) if selection.query else rows
    # The axis follows only the filters, so that it also shows the months before a phrase or a topic appears.
    periods, period_of = _axis(ledger, ledger.rows(atlas, replace(selection, query="", region=None)))
    regions, width = parts(atlas, selection.region), len(periods) + 1
    cells = ledger.share_out(rows, regions) * width + period_of[rows]
    table = np.bincount(cells, minlength=(len(regions) + 1) * width).reshape(-1, width)
    series = [
        Series(region.id, region.label, tuple(counts))
        for region, counts in zip(regions, table[:-1, :-1].tolist(), strict=True)
        if any(counts)
    ]
    *counts, undated = table.sum(axis=0).tolist()
    return Timeline(
        periods=periods,
        counts=tuple(counts),
        totals=tuple(np.bincount(period_of[around], minlength=width)[:-1].tolist()),
        regions=tuple(sorted(series, key=lambda one: -sum(one.counts))),
        undated=undated,
    )


def _axis(ledger: Ledger, rows: Ints) -> tuple[tuple[str, ...], Ints]:
    """The periods of these rows, and for any row its period's index, or the number of periods for none."""
    moment = np.where(ledger.month > 0, 12 * ledger.year + ledger.month - 1, 0)
    span = _span(moment[rows])
    mostly_years = 2 * np.count_nonzero(moment[rows]) < np.count_nonzero(ledger.year[rows])
    if mostly_years or len(span) > MOST_PERIODS:
        moment = ledger.year
        span = _span(moment[rows])[-MOST_PERIODS:]
        names = tuple(f"{year:04}" for year in span)
    else:
        names = tuple(f"{month // 12:04}-{month % 12 + 1:02}" for month in span)
    return names, np.where((span.start <= moment) & (moment < span.stop), moment - span.start, len(span))


def _span(moments: Ints) -> range:
    known = moments[moments > 0]
    if not len(known):
        return range(0)
    if np.ptp(known) >= MOST_PERIODS:
        first, last = np.quantile(known, [STRAY, 1 - STRAY], method="nearest")
        room = max(0, MOST_PERIODS - 1 - (last - first)) // 2
        known = known[(first - room <= known) & (known <= last + room)]
    return range(known.min(), known.max() + 1)
