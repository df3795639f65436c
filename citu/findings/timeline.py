"""Count a selection through time: in all, and for its regions, the themes and some phrases."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from citu.atlas import Atlas
from citu.findings.bursts import bursts_in
from citu.findings.periods import periods_around
from citu.findings.tables import RowSet, totals_by
from citu.findings.views import Timeline, UnitWish
from citu.model.selection import Selection


def timeline(
    atlas: Atlas,
    selection: Selection | None = None,
    unit: UnitWish = None,
    phrases: Sequence[str] | None = (),
) -> Timeline:
    """Count the selection. None for `phrases` takes its leading ones."""
    selection = selection or Selection()
    selected, around = (
        atlas.select(selection),
        atlas.select(replace(selection, query="", themes=(), unthemed=False)),
    )
    span = periods_around(atlas, selection, unit)
    counts, totals = (
        tuple(map(totals_by(some, span.axis).__getitem__, span.names)) for some in (selected, around)
    )
    regions, themes, asked = (
        tuple(rows.count(selected, span.axis, span.names, totals))
        for rows in (
            RowSet.of_regions(atlas, selection.region),
            RowSet.of_themes(atlas, selected),
            RowSet.of_phrases(atlas, selected, phrases),
        )
    )
    watched = {selection.query: counts} if selection.query else {}
    watched |= {series.label: series.counts for series in asked}
    watched_counts = np.array(list(watched.values()), int).reshape(len(watched), len(totals))
    first, _ = atlas.select(replace(selection, since=None, until=None, region=None)).dates()
    return Timeline(
        unit=span.axis.unit,
        units=span.units,
        periods=span.names,
        counts=counts,
        totals=totals,
        regions=tuple(series for series in regions if any(series.counts)),
        themes=themes,
        phrases=asked,
        bursts=tuple(bursts_in(list(watched), watched_counts, np.array(totals, int), span.names)),
        undated=selected.count.documents - sum(counts),
        count=selected.count,
        first_seen=first and first[:7],
    )
