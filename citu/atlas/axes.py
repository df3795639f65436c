"""What a selection can be counted by: regions, periods, sources, columns and queries."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

import numpy as np

from citu.atlas.columns import Column
from citu.atlas.contents import NOWHERE, Contents, Ints
from citu.atlas.tree import RegionTree
from citu.model.query import Query


class Spread(NamedTuple):
    """Pairs of a row and a label that it counts for. A row may be in several pairs, or in none."""

    row: Ints
    """Pair → the index of its row, among those that were given."""
    code: Ints
    """Pair → the index of its label."""
    labels: Sequence[Any]


@dataclass(frozen=True)
class ByColumn:
    """Counts by a column's values. A document counts for each value that it has."""

    name: str

    def column(self, contents: Contents) -> Column:
        return contents.column(self.name) or Column()

    def spread(self, contents: Contents, _: RegionTree, rows: Ints) -> Spread:
        column = self.column(contents)
        return Spread(*column.spread(contents.document[rows]), column.labels)


@dataclass(frozen=True)
class BySource(ByColumn):
    name: str = "source"

    def column(self, contents: Contents) -> Column:
        return contents.sources


@dataclass(frozen=True)
class ByRange(ByColumn):
    """Counts by groups of a column's values. A value that is in none stands for itself."""

    groups: Mapping[str, str] = field(default_factory=dict)
    """Value → the name of its group."""

    def spread(self, contents: Contents, tree: RegionTree, rows: Ints) -> Spread:
        row, code, values = super().spread(contents, tree, rows)
        names: dict[str, int] = {}
        group = np.array([names.setdefault(self.groups.get(value, value), len(names)) for value in values])
        return Spread(row, group[code], list(names))


@dataclass(frozen=True)
class ByQuery:
    """Counts by the names of these queries. A row counts for each that it matches."""

    queries: Mapping[str, Query]

    def spread(self, contents: Contents, _: RegionTree, rows: Ints) -> Spread:
        found = np.array([contents.finds(query)[rows] for query in self.queries.values()], bool)
        row, code = np.nonzero(found.reshape(len(self.queries), len(rows)).T)
        return Spread(row, code, list(self.queries))


@dataclass(frozen=True)
class ByPeriod:
    """Counts by 2024, 2024-03, 2024-W10 or 2024-03-05, and under None where the date does not say as much."""

    unit: Literal["year", "month", "week", "day"]

    def spread(self, contents: Contents, _: RegionTree, rows: Ints) -> Spread:
        return _relabelled(contents.day[rows], self._period)

    def _period(self, day: int) -> str | None:
        known = iso_date(day) or ""
        length = {"year": 4, "month": 7}.get(self.unit, 10)
        if len(known) < length:
            return None
        if self.unit != "week":
            return known[:length]
        year, week, _ = date.fromisoformat(known).isocalendar()
        return f"{year:04}-W{week:02}"


@dataclass(frozen=True)
class ByRegion:
    """Counts by the ids of these regions, and under None outside them. With none given, by the deepest."""

    ids: Sequence[int] | None = None

    def spread(self, contents: Contents, tree: RegionTree, rows: Ints) -> Spread:
        if self.ids is None:
            return _relabelled(contents.region[rows], lambda id: None if id == NOWHERE else id)
        ids = set(self.ids)
        return _relabelled(
            contents.region[rows], lambda id: next(iter(ids.intersection(tree.lineage(id))), None)
        )


Axis = ByColumn | ByPeriod | ByQuery | ByRegion


def iso_date(day: int) -> str | None:
    """Write one of `Contents.day` as the document has it: 2024-03-05, 2024-03, 2024 or None."""
    return f"{day // 10000:04}-{day // 100 % 100:02}-{day % 100:02}".partition("-00")[0] if day else None


def _relabelled(values: Ints, label_of: Callable[[int], Any]) -> Spread:
    distinct, codes = np.unique(values, return_inverse=True)
    return Spread(np.arange(len(values)), codes, [label_of(value) for value in distinct.tolist()])
