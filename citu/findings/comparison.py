"""Set two selections side by side: the shares of their regions and themes, and their phrases."""

import numpy as np

from citu.atlas import Atlas
from citu.atlas.axes import ByPeriod
from citu.atlas.holdings import sample_of
from citu.atlas.selected import Selected
from citu.findings import significance
from citu.findings.completing import may_be_fragment
from citu.findings.facets import facets
from citu.findings.periods import periods
from citu.findings.phrase_changes import phrase_changes
from citu.findings.phrase_list import ranked
from citu.findings.tables import COLUMN, RowSet, totals_by
from citu.findings.views import Comparison, Facet, RegionChange, Unit
from citu.model.selection import Selection

_ENDS: dict[Unit, Unit] = {"day": "day", "week": "day", "month": "month", "year": "month"}
"""A timeline's unit → that in which the ends of a period are offered."""


def compare(atlas: Atlas, before: Selection, after: Selection) -> Comparison:
    within = before.region if before.region == after.region else None
    return compare_selected(atlas, atlas.select(before).on_map(), atlas.select(after).on_map(), within)


def compare_selected(
    atlas: Atlas, before: Selected, after: Selected, within: int | None = None
) -> Comparison:
    regions, themes = (
        _changes(rows, before, after)
        for rows in (RowSet.of_regions(atlas, within), RowSet.of_themes(atlas, before))
    )
    phrases = phrase_changes(atlas, before, after)
    return Comparison(before.count.documents, after.count.documents, regions, phrases, themes)


def _changes(rows: RowSet, before: Selected, after: Selected) -> tuple[RegionChange, ...]:
    earlier, later = before.count.documents, after.count.documents
    if not earlier or not later:
        return ()
    then, now = (
        [counts[(key,)] for key in rows.labels]
        for counts in (before.count_by(rows.axis), after.count_by(rows.axis))
    )
    clear = significance.is_clear(np.array(then), earlier, np.array(now), later).tolist()
    changes = (
        RegionChange(rows.region(key), label, old, new, old / earlier, new / later, is_clear)
        for (key, label), old, new, is_clear in zip(rows.labels.items(), then, now, clear, strict=True)
        if old or new
    )
    return tuple(sorted(changes, key=lambda change: change.before_share - change.after_share))


def comparable(atlas: Atlas) -> tuple[list[str], dict[str, tuple[str, Facet]]]:
    """List the periods that hold documents, and give each `by` that has several values → its name and these."""
    everything, offered = atlas.select(), facets(atlas)
    span = periods(everything)
    ends = [*totals_by(everything, ByPeriod(_ENDS[span.axis.unit]))]
    if span.axis.unit == "year":  # some dates may say no more
        ends += totals_by(everything, span.axis).keys() - {end[:4] for end in ends}
    named = {
        COLUMN + name: (name, facet)
        for name, facet in offered.columns.items()
        if not everything.contents.columns[name].is_running
    }
    named["source"] = "source", offered.sources
    several = sorted(
        (item for item in named.items() if item[1][1].values[1:]), key=lambda item: len(item[1][1].values)
    )
    return sorted(ends), dict(several)


def warm_up(atlas: Atlas) -> None:
    """Read what the first table or comparison would otherwise have to: columns, phrases and the dictionary."""
    everything = atlas.select()
    comparable(atlas)
    sample_of(atlas, everything)
    ranked(atlas, everything, 1, None)
    may_be_fragment("词图")
