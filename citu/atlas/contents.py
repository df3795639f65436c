"""Hold what selections are made and counted by as arrays, read once for a build and a state of the documents."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.atlas.exclusions import applied_edits, excluded_by
from citu.atlas.tables import Tables
from citu.atlas.text.finding import find
from citu.model.document import column_values
from citu.model.query import Query
from citu.store import revisions
from citu.store.documents import digest

# Not those of `extraction`, which would load numba for a search.
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

NOWHERE = -1
"""The region of a document that is not on the map yet."""
LONGEST_VALUE = 100
"""Characters. A longer cell is prose: it can be asked for, but is not offered or held whole."""

_ROW = [("document", "i8"), ("dot", "i8"), ("is_reprint", "?"), ("region", "i4"), ("x", "f4"), ("y", "f4")]


class Prose(str):
    """Stands for a cell that is longer than `LONGEST_VALUE`."""


class Column:
    """The values of one column, of which a document may have any number."""

    def __init__(self, *, may_be_prose: bool = True) -> None:
        self._key = _short if may_be_prose else str
        self.codes: dict[str, int] = {}
        """Value → its code, counted from 0."""
        self._documents: list[int] = []
        self._values: list[int] = []

    def add(self, document: int, values: Iterable[str]) -> None:
        """Take in a document's values. Documents come in the order of their numbers."""
        for value in values:
            self._documents.append(document)
            self._values.append(self.codes.setdefault(self._key(value), len(self.codes)))

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints]:
        return np.array(self._documents, np.int64), np.array(self._values, np.int64)

    def holders(self, values: Sequence[str]) -> Ints:
        """Give the documents that have any of these values."""
        documents, codes = self._pairs
        return documents[np.isin(codes, [self.codes.get(self._key(value), -1) for value in values])]

    def spread(self, documents: Ints) -> tuple[Ints, Ints]:
        """Give a pair for each value of each of these documents: its index among them, and the value's code."""
        known, codes = self._pairs
        starts, ends = (np.searchsorted(known, documents, side) for side in ("left", "right"))
        index = np.repeat(np.arange(len(documents)), ends - starts)
        return index, codes[starts[index] + np.arange(len(index)) - np.searchsorted(index, index)]


class Contents:
    """All that is not excluded, as rows: each place on the map, and each document that has none yet.

    Rows that share a `dot` are one text and its reprints. Nothing assumes that a document has only one row, so
    a dot may as well be a passage. Originals come before reprints, and each in the order of their documents.
    """

    def __init__(self, tables: Tables, reach: revisions.Reach) -> None:
        self._tables, self._last = tables, reach.document
        places = _places(tables)
        with tables.connect() as database:
            numbers = database.execute("SELECT number FROM documents WHERE number <= ?", (self._last,))
            stored = np.fromiter((number for (number,) in numbers), np.int64)
            known = [number for (number,) in database.execute("SELECT document FROM built.excluded")]
            waiting = np.setdiff1d(stored, np.append(places["document"], known))
            later = excluded_by(database, applied_edits(database), waiting.tolist())
        self.excluded = frozenset(later.union(known))
        waiting = np.setdiff1d(waiting, list(later))
        unmapped = np.zeros(len(waiting), _ROW)
        unmapped["document"], unmapped["dot"], unmapped["region"] = waiting, -waiting, NOWHERE
        rows = np.concatenate([places[np.isin(places["document"], stored)], unmapped])
        rows = rows[np.lexsort((rows["document"], rows["is_reprint"]))]
        self.document: Ints = rows["document"].copy()
        """Row → its document's number."""
        self.dot: Ints = rows["dot"].copy()
        """Row → its row in the build's vectors. It is negative, and its own, where there is none."""
        self.region: Ints = rows["region"].copy()
        """Row → its deepest region."""
        self.points = np.column_stack([rows["x"], rows["y"]])
        self.matches = lru_cache(maxsize=8)(self._matches)
        """Query → row → whether it matches. Clicks ask the same again and again."""

    def _matches(self, query: Query) -> Flags:
        with self._tables.connect() as database:
            return np.isin(self.document, find(self._tables.project, database, query))

    @property
    def day(self) -> Ints:
        """Row → its document's date as in 20240305, with 00 for what the date does not say, or else 0."""
        return self._facts[0]

    @property
    def sources(self) -> Column:
        return self._facts[1]

    @cached_property
    def _facts(self) -> tuple[Ints, Column]:
        days, sources = np.zeros(self._last + 1, np.int32), Column(may_be_prose=False)
        query = """SELECT number, source, ifnull(CAST(substr(replace(date, '-', '') || '0000', 1, 8) AS INTEGER), 0)
                   FROM documents WHERE number <= ? ORDER BY number"""
        with self._tables.connect() as database:
            for number, source, day in database.execute(query, (self._last,)):
                days[number] = day
                sources.add(number, [source])
        return days[self.document], sources

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Name → the imported column, in the order in which they were first met."""
        columns: defaultdict[str, Column] = defaultdict(Column)
        query = """SELECT number, columns, category, keywords FROM documents
                   WHERE columns != '{}' OR category IS NOT NULL OR keywords != '[]' ORDER BY number"""
        with self._tables.connect() as database:
            for number, cells, category, keywords in database.execute(query):
                for name, values in column_values(json.loads(cells), category, json.loads(keywords)).items():
                    columns[name].add(number, values)
        return dict(columns)


def contents_of(tables: Tables) -> Contents:
    """Give the contents as they are now. They are read again only once documents have come or changed."""
    with tables.connect() as database:
        reach = revisions.latest(database)
        witness = revisions.witness(database, reach)
    return _contents(tables, reach, witness)


@lru_cache(maxsize=2)
def _contents(tables: Tables, reach: revisions.Reach, _witness: str) -> Contents:
    return Contents(tables, reach)


@lru_cache(maxsize=2)
def _places(tables: Tables) -> NDArray[np.void]:
    with tables.connect() as database:
        query = "SELECT document, vector, duplicate_of IS NOT NULL, region, x, y FROM built.places"
        return np.fromiter(map(tuple, database.execute(query)), _ROW)


def _short(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else Prose(f"{value[:LONGEST_VALUE]}…{digest(value)}")
