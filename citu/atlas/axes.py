"""What a selection can be counted by: regions, periods, sources, columns and matches."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from citu.atlas.columns import Column
from citu.atlas.contents import NOWHERE, Contents, Flags, Ints
from citu.atlas.tree import RegionTree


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
        group = np.array([names.setdefault(self.groups.get(one, one), len(names)) for one in values], int)
        return Spread(row, group[code], list(names))


@dataclass(frozen=True)
class ByMatch:
    """Counts by themes, phrases or whatever else finds rows. A row counts for each that finds it."""

    matches: Mapping[str, Flags]
    """A name → row → whether it is found."""

    def spread(self, _contents: Contents, _tree: RegionTree, rows: Ints) -> Spread:
        found = np.array([flags[rows] for flags in self.matches.values()], bool)
        row, code = np.nonzero(found.reshape(len(self.matches), len(rows)).T)
        return Spread(row, code, list(self.matches))


@dataclass(frozen=True)
class ByPeriod:
    """Counts by 2024, 2024-03, 2024-W10 or 2024-03-05, and under None where the date does not say as much."""

    unit: Literal["year", "month", "week", "day"]
    groups: Mapping[str | None, str] = field(default_factory=dict)
    """A period → the name under which it is counted together with others."""

    def spread(self, contents: Contents, _: RegionTree, rows: Ints) -> Spread:
        known = _PERIODS.setdefault(contents, {})
        if self.unit not in known:
            known[self.unit] = _relabelled(contents.day, partial(_period, self.unit))
        codes, periods = known[self.unit].code, known[self.unit].labels
        if not self.groups:
            return Spread(np.arange(len(rows)), codes[rows], periods)
        return _relabelled(codes[rows], lambda code: self.groups.get(periods[code], periods[code]))


_PERIODS: WeakKeyDictionary[Contents, dict[str, Spread]] = WeakKeyDictionary()
"""Unit → the period of every row, which a timeline asks for a dozen times."""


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


Axis = ByColumn | ByPeriod | ByMatch | ByRegion


def iso_date(day: int) -> str | None:
    """Write one of `Contents.day` as the document has it: 2024-03-05, 2024-03, 2024 or None."""
    return f"{day // 10000:04}-{day // 100 % 100:02}-{day % 100:02}".partition("-00")[0] if day else None


def _period(unit: str, day: int) -> str | None:
    known = iso_date(day) or ""
    length = {"year": 4, "month": 7}.get(unit, 10)
    if len(known) < length:
        return None
    return week_of(date.fromisoformat(known)) if unit == "week" else known[:length]


def week_of(day: date) -> str:
    """Name a day's ISO week, as 2024-W10."""
    year, week, _ = day.isocalendar()
    return f"{year:04}-W{week:02}"


def _relabelled(values: Ints, label_of: Callable[[int], Any]) -> Spread:
    lowest = int(values.min(initial=0))
    if int(values.max(initial=0)) - lowest < len(values):  # counting is then much quicker than sorting
        is_present = np.bincount(values - lowest) > 0
        distinct, codes = np.flatnonzero(is_present) + lowest, (is_present.cumsum() - 1)[values - lowest]
    else:
        distinct, codes = np.unique(values, return_inverse=True)
    labels: dict[Any, int] = {}
    merged = np.array([labels.setdefault(label_of(value), len(labels)) for value in distinct.tolist()], int)
    return Spread(np.arange(len(values)), merged[codes], list(labels))
