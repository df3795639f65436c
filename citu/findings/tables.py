"""Count a selection in a table: regions, themes or phrases, by a column's values, the sources or periods."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from citu.atlas import Atlas, ranges
from citu.atlas.axes import Axis, ByColumn, ByMatch, ByPeriod, ByRange, ByRegion, BySource
from citu.atlas.columns import Prose
from citu.atlas.selected import Selected
from citu.atlas.text.finding import any_of
from citu.findings import significance
from citu.findings.phrase_list import ranked
from citu.findings.views import Rows, Series, Table, Unit
from citu.model.errors import UserError
from citu.model.query import Query, Term, spelled
from citu.model.selection import Selection

COLUMN = "columns."
"""Put before a column's name, as in exports, it tells a column called `year` from the years of the dates."""
MOST_VALUES = 60
"""Columns that a reader can take in by scrolling."""
STRAY = 0.01
"""The share at each end of a span that may be strays: one page of 1970 should not flatten the rest."""
LEADING_PHRASES = 20
MOST_PHRASES = 100


@dataclass(frozen=True)
class RowSet:
    """The rows of a table, and the axis that counts by them."""

    axis: ByRegion | ByMatch
    labels: dict[Any, str]
    """The axis's name for each row → its label."""
    queries: dict[Any, str]

    @classmethod
    def of_regions(cls, atlas: Atlas, within: int | None) -> "RowSet":
        labels = {region.id: region.label for region in atlas.regions_with(atlas.tree.parts(within))}
        return cls(ByRegion(list(labels)), labels, {})

    @classmethod
    def of_themes(cls, atlas: Atlas, selected: Selected) -> "RowSet":
        queries = atlas.themes()
        axis = ByMatch({name: selected.contents.finds(Query.parse(query)) for name, query in queries.items()})
        return cls(axis, {name: name for name in queries}, queries)

    @classmethod
    def of_phrases(cls, atlas: Atlas, selected: Selected, phrases: Sequence[str] | None) -> "RowSet":
        """Make a row for each phrase, with those that the user has merged into it. None takes the leading ones."""
        if phrases is None:
            rows, leading = (
                np.arange(len(selected.contents.dot)),
                ranked(atlas, selected, LEADING_PHRASES, None),
            )
            matches = {one.phrase: np.isin(rows, part.passing) for one, part in leading.items()}
        else:
            wanted = [phrase for phrase in dict.fromkeys(map(str.strip, phrases)) if Term.of(phrase).tokens]
            if len(wanted) > MOST_PHRASES:
                raise UserError("tables.too_many_phrases", most=MOST_PHRASES)
            queries = [any_of(atlas.merged_with(phrase)) for phrase in wanted]
            matches = dict(zip(wanted, selected.contents.finds_each(queries) if wanted else (), strict=True))
        spellings = {phrase: spelled(atlas.merged_with(phrase)) for phrase in matches}
        return cls(ByMatch(matches), {phrase: phrase for phrase in matches}, spellings)

    def region(self, key: Any) -> int | None:
        return key if isinstance(self.axis, ByRegion) else None

    def count(
        self, selected: Selected, axis: Axis, values: Sequence[str], totals: Sequence[int]
    ) -> list[Series]:
        """Count each row under these values of an axis. A share is of the value's total."""
        cells, wholes = selected.count_by(self.axis, axis), selected.count_by(self.axis)
        series = []
        for key, label in self.labels.items():
            counts = tuple(cells[key, value] for value in values)
            shares = tuple(count and count / total for count, total in zip(counts, totals, strict=True))
            series.append(
                Series(self.region(key), label, self.queries.get(key, ""), counts, shares, wholes[(key,)])
            )
        if isinstance(self.axis, ByRegion):
            return sorted((one for one in series if one.total), key=lambda one: -one.total)
        return series


def table(
    atlas: Atlas,
    by: str,
    selection: Selection | None = None,
    rows: Rows = "regions",
    phrases: Sequence[str] = (),
    most: int = MOST_VALUES,
    *,
    pooled: bool = False,
) -> Table:
    """Count the selection. Without `phrases`, rows of phrases are its leading ones.

    With `pooled`, the nearly empty periods at either end are one column, such as 1983~2016.
    """
    selection = selection or Selection()
    selected = atlas.select(selection)
    rows = "phrases" if phrases else rows
    row_set = _row_set(atlas, selected, selection.region, rows, phrases)
    count = selected.count
    if rows == "regions":  # so that their shares add up
        selected = selected.on_map()
    axis = _axis(selected, by)
    totals = totals_by(selected, axis)
    if isinstance(axis, ByColumn) and len(totals) > most and _is_numeric(axis, totals):
        axis = ByRange(axis.name, ranges.ranges(totals))
        totals = totals_by(selected, axis)
    elif isinstance(axis, ByPeriod) and pooled:
        axis = ByPeriod(axis.unit, _ends(totals))
        totals = totals_by(selected, axis)
    values = _values(axis, totals, most)
    sizes = tuple(totals[value] for value in values)
    series = row_set.count(selected, axis, values, sizes)
    # Chance is judged among the documents that have a value.
    if isinstance(axis, ByPeriod):
        known = totals.total()
        held = Counter[Any]()
        for (key, period), n in selected.count_by(row_set.axis, axis).items():
            held[key] += n if period else 0
    else:
        valued = selected.having(axis)
        known = valued.count.documents
        held = Counter({key: n for (key,), n in valued.count_by(row_set.axis).items()})
    counts = np.array([one.counts for one in series], int).reshape(len(series), len(values))
    row_totals = np.array([held[one.label if one.region is None else one.region] for one in series], int)
    leanings = significance.leanings(counts, row_totals, np.array(sizes, int), known)
    return Table(
        by=axis.unit if isinstance(axis, ByPeriod) else axis.name,
        kind="period" if isinstance(axis, ByPeriod) else "source" if isinstance(axis, BySource) else "column",
        rows_are=rows,
        values=values,
        totals=sizes,
        rows=tuple(series),
        leanings=tuple(map(tuple, leanings.tolist())),
        count=count,
        counted=selected.count.documents,
        missing=selected.count.documents - known,
        more_values=len(totals) - len(values),
    )


def choices(atlas: Atlas) -> list[str]:
    """List what a table can be counted by, the likeliest to be wanted first: time, or else a column of few values."""
    everything = atlas.select()
    offered = (item for item in everything.contents.columns.items() if not item[1].is_running)
    sizes = {COLUMN + name: len(column.codes) for name, column in offered}
    sizes["source"] = len(everything.contents.sources.codes)
    columns = sorted(sizes, key=lambda by: (sizes[by] < 2, sizes[by] > MOST_VALUES))
    if not everything.contents.day.any():
        return columns
    # The longest unit that still gives a few columns.
    best = next((unit for unit in get_args(Unit) if len(totals_by(everything, ByPeriod(unit))) > 2), None)
    units = sorted(get_args(Unit), key=lambda unit: unit != best)
    return [*units, *columns] if best else [*columns, *units]


def totals_by(selected: Selected, axis: Axis) -> Counter[str]:
    """Count the selection under each value of an axis, but for prose and the lack of a value."""
    counts = selected.count_by(axis).items()
    return Counter({value: n for (value,), n in counts if value and not isinstance(value, Prose)})


def _row_set(
    atlas: Atlas, selected: Selected, region: int | None, rows: Rows, phrases: Sequence[str]
) -> RowSet:
    if rows not in get_args(Rows):
        raise UserError("tables.no_such_rows", given=rows, kinds=list(get_args(Rows)))
    if rows == "themes":
        return RowSet.of_themes(atlas, selected)
    if not atlas.made and not phrases:
        raise UserError("map.none")
    if rows == "regions":
        return RowSet.of_regions(atlas, region)
    return RowSet.of_phrases(atlas, selected, phrases or None)


def _axis(selected: Selected, by: str) -> ByColumn | ByPeriod:
    contents = selected.contents
    if by == "source":
        return BySource()
    for unit in get_args(Unit):
        if by == unit and (contents.day.any() or by not in contents.columns):
            return ByPeriod(unit)
    for name in (by.removeprefix(COLUMN), by):
        if column := contents.column(name):
            return ByColumn(next(own for own, one in contents.columns.items() if one is column))
    names = list(dict.fromkeys([*contents.columns, "source", *get_args(Unit)]))
    raise UserError("tables.no_column", name=by.removeprefix(COLUMN), choices=names)


def _is_numeric(axis: ByColumn, totals: Counter[str]) -> bool:
    """Tell whether nearly all values are numbers. A few may be such as 暂无."""
    numbers = sum(ranges.number(value) is not None for value in totals)
    return not isinstance(axis, BySource) and numbers >= 0.9 * len(totals)


def _ends(totals: Counter[str]) -> dict[str | None, str]:
    """Give each period of a thin beginning or end → the name of that stretch."""
    groups: dict[str | None, str] = {}
    for periods in (sorted(totals), sorted(totals, reverse=True)):
        thin = sorted(
            periods[
                : np.searchsorted(
                    np.cumsum([totals[one] for one in periods]), STRAY * totals.total(), "right"
                )
            ]
        )
        if thin[1:]:
            groups |= dict.fromkeys(thin, f"{thin[0]}~{thin[-1]}")
    return groups


def _values(axis: Axis, totals: Counter[str], most: int) -> tuple[str, ...]:
    """Choose the latest periods or the commonest values. Periods and numbers are then put in their own order."""
    if isinstance(axis, ByPeriod):
        return tuple(sorted(totals)[-most:])
    chosen = sorted(totals, key=lambda value: (-totals[value], value))[:most]
    amounts = {value: n for value in chosen if (n := ranges.number(value.partition("~")[0])) is not None}
    if 2 * len(amounts) > len(chosen):
        chosen.sort(key=lambda value: amounts.get(value, np.inf))
    return tuple(chosen)
