"""Work out how a selection runs through time: by period, and as an earlier part against a later one."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import accumulate

from citu.exports.scope import ExportScope
from citu.findings.comparison import compare
from citu.findings.periods import periods
from citu.findings.tables import RowSet, totals_by
from citu.findings.views import Comparison, Series, Unit
from citu.model.selection import Selection

LATER = 1 / 3
"""The share of the dated documents that count as the later part."""
THIN, ENOUGH = 0.05, 20
"""A period is thin below this share of a usual one. One document in three would tower over the true shares."""
STRAYS = 0.02
"""The share of the documents that may be left out with the thin periods at each end."""


@dataclass(frozen=True)
class Course:
    """Every figure is of the selection alone, where a `Timeline` also tells of the documents around it."""

    unit: Unit
    periods: tuple[str, ...]
    totals: tuple[int, ...]
    selection: Selection
    """Narrowed to the periods."""
    least: float
    """The total below which a period's shares are not drawn."""
    regions: dict[int | None, Series]
    themes: list[Series]
    split: int
    """The first period of the later part."""
    comparison: Comparison

    def shares(self, series: Series) -> list[float]:
        return [
            share * (total >= self.least) for share, total in zip(series.shares, self.totals, strict=True)
        ]

    @property
    def whole(self) -> str:
        return span(self.periods[0], self.periods[-1])

    @property
    def earlier(self) -> str:
        return span(self.periods[0], self.periods[self.split - 1])

    @property
    def later(self) -> str:
        return span(self.periods[self.split], self.periods[-1])


def course_of(scope: ExportScope) -> Course | None:
    """Give None unless the documents on the map lie in two periods or more."""
    atlas, selection, selected = scope.atlas, scope.selection, scope.selected.on_map()
    found = periods(selected)
    counts = totals_by(selected, found.axis)
    names, least = _filled(found.names, counts)
    if len(names) < 2:
        return None
    totals = tuple(counts[name] for name in names)
    regions, themes = (
        rows.count(selected, found.axis, names, totals)
        for rows in (RowSet.of_regions(atlas, selection.region), RowSet.of_themes(atlas, selected))
    )
    before = [0, *accumulate(totals)]
    split = min(range(1, len(names)), key=lambda place: abs(1 - before[place] / before[-1] - LATER))
    return Course(
        unit=found.axis.unit,
        periods=names,
        totals=totals,
        selection=_during(selection, names),
        least=least,
        regions={series.region: series for series in regions},
        themes=[series for series in themes if series.total],
        split=split,
        comparison=compare(atlas, _during(selection, names[:split]), _during(selection, names[split:])),
    )


def _filled(names: tuple[str, ...], counts: Counter[str]) -> tuple[tuple[str, ...], float]:
    """Give the periods without the thin ones at either end, and the count below which a period is thin."""
    if not names:
        return names, 0
    # The size of the period in which the average document lies.
    least = THIN * sum(count**2 for count in counts.values()) / counts.total()
    for _ in ("start", "end"):
        dropped = accumulate(counts[name] for name in names)
        first = next(
            place
            for place, (name, gone) in enumerate(zip(names, dropped, strict=True))
            if counts[name] >= least or gone > STRAYS * counts.total()
        )
        names = names[first:][::-1]
    return names, min(least, ENOUGH)


def _during(selection: Selection, names: tuple[str, ...]) -> Selection:
    since = max(_ends(names[0])[0], selection.since or "")
    # As an end, 2024 comes after 2024-03, and the ~ sorts it so.
    until = min(_ends(names[-1])[1], selection.until or "9999", key=lambda end: f"{end}~")
    return replace(selection, since=since, until=until)


def span(first: str, last: str) -> str:
    """Join two dates or periods, each as exact as the vaguer of them. Weeks are told by their days."""
    first, last = _ends(first)[0], _ends(last)[1]
    first, last = first[: len(last)], last[: len(first)]
    return (
        first if first == last else f"{first}–{last}" if len(first) == len(last) == 4 else f"{first} – {last}"
    )


def _ends(period: str) -> tuple[str, str]:
    """Give a period's ends as a selection takes them, which knows no weeks."""
    if "W" not in period:
        return period, period
    monday = date.fromisoformat(period)
    return monday.isoformat(), (monday + timedelta(days=6)).isoformat()
