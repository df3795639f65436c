"""Hold what selections are made and counted by as arrays, read once for a build and a state of the documents."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.atlas.columns import Column, Prose, read_columns, read_hashtags
from citu.atlas.exclusions import applied_edits, excluded_by
from citu.atlas.tables import Tables
from citu.atlas.text.finding import find, find_each
from citu.model.lists import HASHTAGS, OTHER_NAMES
from citu.model.query import Query, Term
from citu.store import revisions

# Not those of `extraction`, which would load numba for a search.
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

NOWHERE = -1
"""The region of a document that is not on the map yet."""

_ROW = [("document", "i8"), ("dot", "i8"), ("is_reprint", "?"), ("region", "i4"), ("x", "f4"), ("y", "f4")]


class Contents:
    """All that is not excluded, as rows: each place on the map, and each document that has none yet.

    Rows that share a `dot` are one text and its reprints. Nothing assumes that a document has only one row, so
    a dot may as well be a passage. Originals come before reprints, and each in the order of their documents.
    """

    def __init__(self, tables: Tables, reach: revisions.Reach) -> None:
        self.tables, self._last = tables, reach.document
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
        self.number: Ints = self.document
        """Row → its own number, which on a map of documents is its document's."""
        self.dot: Ints = rows["dot"].copy()
        """Row → its row in the build's vectors. It is negative, and its own, where there is none."""
        self.region: Ints = rows["region"].copy()
        """Row → its deepest region."""
        self.points = np.column_stack([rows["x"], rows["y"]])
        self.matches = lru_cache(maxsize=128)(self._matches)
        """Query → row → whether it matches. Clicks ask the same again and again."""

    def _matches(self, query: Query) -> Flags:
        with self.tables.connect() as database:
            return np.isin(self.document, find(self.tables.project, database, query))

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
        with self.tables.connect() as database:
            for number, source, day in database.execute(query, (self._last,)):
                days[number] = day
                sources.add(number, [source])
        return days[self.document], sources

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Name → the column: the stored ones in the order in which they were first met, then the posts' #话题#."""
        with self.tables.connect() as database:
            hashtags = read_hashtags(database, self._last)
        return self._stored | (
            {HASHTAGS: hashtags} if hashtags.codes and HASHTAGS not in self._stored else {}
        )

    @cached_property
    def _stored(self) -> dict[str, Column]:
        with self.tables.connect() as database:
            return read_columns(database)

    def column(self, name: str) -> Column | None:
        """Find a column by its name, or by what users call it."""
        return self._stored.get(name) or self.columns.get(OTHER_NAMES.get(name, name))

    def values_of(self, document: int) -> dict[str, list[str]]:
        """Give a column's name → the document's values there that a filter offers."""
        found = {
            name: [value for value in column.of(document) if not isinstance(value, Prose)]
            for name, column in self.columns.items()
        }
        return {name: values for name, values in found.items() if values}

    @property
    def searched(self) -> dict[str, Column]:
        """The columns of authors and keywords."""
        return {name: column for name, column in self._stored.items() if column.listing.is_searched}

    def finds(self, query: Query | Term) -> Flags:
        """Give row → whether a search finds it. Each term may stand in its text, its authors or its keywords."""
        if isinstance(query, Term):
            return self.matches(Query("all", (query,))) | np.isin(self.document, self._credited(query))
        if not any(len(self._credited(term)) for term in query.terms()):
            return self.matches(query)
        found = [self.finds(part) for part in query.parts]
        return np.asarray(
            np.all(found, 0) if query.needs == "all" else np.any(found, 0) == (query.needs == "any")
        )

    def finds_each(self, queries: Sequence[Query]) -> Iterator[Flags]:
        """Give what `finds` would for each of many queries that are made by `any_of`, in far less time."""
        with self.tables.connect() as database:
            found = find_each(self.tables.project, database, queries)
        for query, numbers in zip(queries, found, strict=True):
            credited = map(self._credited, query.terms())
            yield np.isin(self.document, np.concatenate([np.fromiter(numbers, np.int64), *credited]))

    def _credited(self, term: Term) -> Ints:
        return np.concatenate(
            [np.zeros(0, np.int64), *(column.matching(term) for column in self.searched.values())]
        )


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
