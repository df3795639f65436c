"""Resolve a selection, and count it. Every list, table, timeline and export starts here."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from citu.atlas.axes import Axis, ByColumn, ByMatch, ByRegion, BySource, iso_date
from citu.atlas.contents import NOWHERE, Contents, Flags, Ints
from citu.atlas.tree import RegionTree
from citu.model.query import Query
from citu.model.selection import Selection
from citu.model.views import Count


def resolve(contents: Contents, tree: RegionTree, selection: Selection) -> "Selected":
    passing = np.ones(len(contents.document), bool)
    in_period = passing.copy()
    if (query := Query.parse(selection.query)).parts:
        passing &= contents.finds(query)
    if selection.sources:
        passing &= np.isin(contents.document, BySource().column(contents).holders(selection.sources))
    for name, values in selection.columns.items():
        passing &= np.isin(contents.document, ByColumn(name).column(contents).holders(values))
    if selection.since:
        in_period &= _first_day(contents.day) >= _first_day(_day(selection.since))
    if selection.until:
        in_period &= (contents.day > 0) & (_last_day(contents.day) <= _last_day(_day(selection.until)))
    return Selected(contents, tree, np.flatnonzero(passing), in_period).within(selection.region)


@dataclass(frozen=True, eq=False)
class Selected:
    """The rows of `Contents` that a selection takes.

    A text counts once: by its original or, where only reprints pass the query, the sources and the columns, by the
    first of those. It lies in that one's period alone, so that periods add up. All other rows are its reprints.
    """

    contents: Contents
    tree: RegionTree
    passing: Ints
    """The rows that pass all but the dates."""
    in_period: Flags
    """Row → whether it passes the dates."""

    @cached_property
    def rows(self) -> Ints:
        """All selected rows, reprints included."""
        return self.passing[self.in_period[self.passing]]

    @cached_property
    def counted(self) -> Ints:
        """The selected rows that count: one for each text."""
        return self.passing[self._counting(self.passing, [])]

    @cached_property
    def count(self) -> Count:
        unmapped = np.count_nonzero(self.contents.region[self.counted] == NOWHERE)
        unit = self.contents.unit
        documents = 0 if unit == "document" else len(self.documents(self.counted))
        return Count(len(self.counted), len(self.rows) - len(self.counted), int(unmapped), unit, documents)

    def numbers(self, rows: Ints | None = None) -> list[int]:
        """List the numbers of these rows, or of all that are selected, as `Atlas.records` takes them."""
        rows = self.rows if rows is None else rows
        return list(
            self.contents.number[rows[np.unique(self.contents.turn[rows], return_index=True)[1]]].tolist()
        )

    def documents(self, rows: Ints | None = None) -> list[int]:
        """List the documents of these rows, or of all that are selected, in the order of their adding."""
        return list(np.unique(self.contents.document[self.rows if rows is None else rows]).tolist())

    def newest_first(self) -> list[int]:
        """List the rows' numbers: those not on the map yet, then by date, then in the order of their adding."""
        contents, rows = self.contents, self.rows
        order = np.lexsort((contents.turn[rows], -contents.day[rows], contents.region[rows] != NOWHERE))
        return list(contents.number[rows[order]].tolist())

    def dates(self) -> tuple[str | None, str | None]:
        """Give the first and the last date, each as exact as its document has it."""
        days = self.contents.day[self.rows]
        days = days[days > 0]
        return (iso_date(int(days.min())), iso_date(int(days.max()))) if len(days) else (None, None)

    def dots(self, limit: int | None = None) -> list[tuple[float, float, int]]:
        """List x, y and the deepest region of each dot with a selected row. Beyond the limit, an even sample."""
        rows = self.on_map().rows
        rows = rows[np.unique(self.contents.dot[rows], return_index=True)[1]]
        rows = rows[:: -(-len(rows) // limit) if limit and len(rows) else 1]
        x, y = self.contents.points[rows].astype(float).round(3).T.tolist()
        return list(zip(x, y, self.contents.region[rows].tolist(), strict=True))

    def where(self, wanted: Flags) -> "Selected":
        """Narrow it to the rows that are marked."""
        return replace(self, passing=self.passing[wanted[self.passing]])

    def having(self, column: ByColumn) -> "Selected":
        """Narrow it to the rows that have a value in a column."""
        valued = column.spread(self.contents, self.tree, self.passing).row
        return replace(self, passing=self.passing[np.bincount(valued, minlength=len(self.passing)) > 0])

    def only(self, rows: Ints) -> "Selected":
        """Narrow it to some of its `passing` rows, given in their order."""
        return replace(self, passing=rows)

    def with_values(self, axis: ByColumn, values: Sequence[str]) -> "Selected":
        """Narrow it to the rows that have any of these values."""
        return self.where(np.isin(self.contents.document, axis.column(self.contents).holders(values)))

    def within(self, region: int | None) -> "Selected":
        if region is None:
            return self
        ids = [*self.tree.lineage(region)[-1:], *self.tree.below(region)]
        return self.only(self.passing[np.isin(self.contents.region[self.passing], ids)])

    def on_map(self) -> "Selected":
        return self.where(self.contents.region != NOWHERE)

    def split(self, newcomers: Sequence[int]) -> tuple["Selected", "Selected"]:
        """Give the documents other than these, and the texts that only these have brought.

        A text that was there is not new, whichever of its copies the build takes for the original.
        """
        others = self.where(~np.isin(self.contents.document, newcomers))
        return others, self.where(~np.isin(self.contents.dot, self.contents.dot[others.rows]))

    def count_by(self, *axes: Axis) -> Counter[tuple[Any, ...]]:
        """Count the texts in each cell of a table: a label from each axis → its count. Empty cells are left out.

        A cell has the count that selecting it would give.
        """
        rows, codes, labels = self.passing, list[Ints](), []
        for axis in axes:
            spread = axis.spread(self.contents, self.tree, rows)
            rows, codes = rows[spread.row], [*(earlier[spread.row] for earlier in codes), spread.code]
            labels.append(spread.labels)
        values = [
            code for axis, code in zip(axes, codes, strict=True) if isinstance(axis, ByColumn | ByMatch)
        ]
        counting = self._counting(rows, values)
        joined = np.ravel_multi_index(
            [code[counting] for code in codes], shape := [len(n) or 1 for n in labels]
        )
        if math.prod(shape) <= len(joined):
            counts = np.bincount(joined)
            filled, counts = np.flatnonzero(counts), counts[counts > 0]
        else:
            filled, counts = np.unique(joined, return_counts=True)
        table: Counter[tuple[Any, ...]] = Counter()
        for count, *cell in zip(
            counts.tolist(), *(code.tolist() for code in np.unravel_index(filled, shape)), strict=True
        ):
            table[tuple(names[code] for names, code in zip(labels, cell, strict=True))] += count
        return table

    def commonest(self, axis: ByColumn, most: int) -> list[tuple[str, int]]:
        """Give the head of `count_by(axis)`, which is quick however many values the column has."""
        spread = axis.spread(self.contents, self.tree, self.passing)
        counts = np.bincount(spread.code[self._counting(self.passing[spread.row], [spread.code])])
        codes = np.argsort(-counts, kind="stable")[:most].tolist()
        return [(spread.labels[code], int(counts[code])) for code in codes if counts[code]]

    def overlaps(self, parts: Sequence["Selected"]) -> Ints:
        """Count, for each two parts of this selection, the texts that count in both."""
        dots, held = self.contents.dot, np.zeros((len(parts), len(self.contents.dot)), bool)
        place = np.unique(dots, return_inverse=True)[1]
        for flags, part in zip(held, parts, strict=True):
            flags[place[part.counted]] = True
        bits = np.packbits(held[:, held.any(axis=0)], axis=1)
        return np.array([np.bitwise_count(bits & one).sum(axis=1) for one in bits])

    def by_region(self) -> Counter[int]:
        """Count the texts in each region that has any, at every level."""
        return self.tree.roll_up({id: count for (id,), count in self.count_by(ByRegion()).items()})

    def _counting(self, rows: Ints, values: list[Ints]) -> Ints:
        """Give the indices of the rows that count, for each combination of values apart."""
        # Only rows that share a dot, or that come several times, can repeat another.
        is_doubtful, is_again = self.contents.is_shared[rows], rows[1:] == rows[:-1]
        is_doubtful[1:] |= is_again
        is_doubtful[:-1] |= is_again
        doubtful = np.flatnonzero(is_doubtful)
        keys = _joined([self.contents.dot[rows[doubtful]], *(codes[doubtful] for codes in values)])
        is_doubtful[doubtful[np.unique(keys, return_index=True)[1]]] = False
        return np.flatnonzero(~is_doubtful & self.in_period[rows])


def _joined(codes: list[Ints]) -> Ints:
    """Give one number for each combination of codes. Only the first array may have negative ones."""
    joined = codes[0].astype(np.int64)
    for code in codes[1:]:
        joined = joined * (code.max(initial=0) + 1) + code
    return joined


def _day(period: str) -> Ints:
    return np.array(int(period.replace("-", "").ljust(8, "0")))


def _first_day(day: Ints) -> Ints:
    return np.asarray(day + 100 * (day % 10000 == 0) + (day % 100 == 0))


def _last_day(day: Ints) -> Ints:
    """Every month is taken to end on its 31st."""
    return np.asarray(day + 1200 * (day % 10000 == 0) + 31 * (day % 100 == 0))
