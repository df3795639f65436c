"""Hold what selections are made and counted by as arrays, read once for a build and a state of the documents."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.atlas.columns import Column, Prose
from citu.atlas.exclusions import applied_edits, excluded_by, excluded_passages
from citu.atlas.facts import Facts
from citu.atlas.passages.reading import Passages
from citu.atlas.tables import Tables
from citu.atlas.text import index, scanning
from citu.model.lists import OTHER_NAMES
from citu.model.passages import DOCUMENT_BITS
from citu.model.query import Query, Term, bridged
from citu.store import revisions

# Not those of `extraction`, which would load numba for a search.
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

NOWHERE = -1
"""The region of a document that is not on the map yet."""
MOST_READ = 4000
"""Documents that are read for many phrases in less time than the index takes."""
REMEMBERED = 500

_ROW = [("number", "i8"), ("dot", "i8"), ("is_reprint", "?"), ("region", "i4"), ("x", "f4"), ("y", "f4")]


class Contents:
    """All that is not excluded, as rows: each place on the map, and each document that has none yet.

    Rows that share a `dot` are one text and its reprints. On a map of passages a document has a row for each,
    also before it is on the map. Originals come before reprints, and each in the order of their documents.
    """

    def __init__(self, tables: Tables, last: int, facts: Facts) -> None:
        self.tables, self._facts = tables, facts
        places = _places(tables)
        with tables.connect() as database:
            # With no order and no bound, SQLite reads an index, and not the pages of the texts.
            (listed,) = database.execute("SELECT json_group_array(number) FROM documents").fetchone()
            stored = np.sort(np.array(json.loads(listed), np.int64))
            stored = stored[stored <= last]
            known = np.fromiter(
                (number for (number,) in database.execute("SELECT * FROM built.excluded")), np.int64
            )
            made, passages = applied_edits(database), Passages(database, database)
            self.unit = passages.unit
            new = stored[~np.isin(stored, np.append(places["number"], known) & DOCUMENT_BITS)]
            out = np.append(known, np.fromiter(excluded_by(database, made, new.tolist()), np.int64))
            present = stored[~np.isin(stored, out)]
            if self.unit != "document":
                present = np.fromiter(
                    (number for number, _ in passages.stretches(present.tolist())), np.int64
                )
            waiting = present[~np.isin(present, np.append(places["number"], out))]
            if self.unit != "document":
                later = np.fromiter(excluded_passages(passages, made, waiting.tolist()), np.int64)
                out, waiting = np.append(out, later), waiting[~np.isin(waiting, later)]
        self.excluded = frozenset(out.tolist())
        """The numbers of documents and of passages."""
        unmapped = np.zeros(len(waiting), _ROW)
        unmapped["number"], unmapped["dot"], unmapped["region"] = waiting, ~np.arange(len(waiting)), NOWHERE
        rows = np.concatenate([places[np.isin(places["number"], present)], unmapped])
        by_number = np.argsort(present)
        turn = by_number[np.searchsorted(present, rows["number"], sorter=by_number)]
        order = np.lexsort((turn, rows["is_reprint"]))
        rows = rows[order]
        self.number: Ints = rows["number"].copy()
        """Row → the number of its document or passage."""
        self.document: Ints = self.number if self.unit == "document" else self.number & DOCUMENT_BITS
        """Row → its document's number."""
        self.turn: Ints = self.number if self.unit == "document" else turn[order]
        """Row → a number that puts it in the order of the documents' adding, and then of their texts."""
        self.dot: Ints = rows["dot"].copy()
        """Row → its row in the build's vectors. It is negative, and its own, where there is none."""
        self.region: Ints = rows["region"].copy()
        """Row → its deepest region."""
        self.points = np.column_stack([rows["x"], rows["y"]])
        self.matches = lru_cache(maxsize=128)(self._matches)
        """Query → row → whether it matches. Clicks ask the same again and again."""
        self._found: dict[Query, NDArray[np.uint8] | None] = {}
        """What `finds_each` last gave, as bits. Most selections lead with the same phrases."""

    def has(self, number: int) -> bool:
        """Tell whether a passage or a document has a row."""
        return number in self.number or number in self.document

    def _matches(self, query: Query) -> Flags:
        with self.tables.connect() as database:
            (found,) = Passages(database, database).find(self.tables.project, [query])
        return np.isin(self.number, found)

    @cached_property
    def day(self) -> Ints:
        """Row → its document's date as in 20240305, with 00 for what the date does not say, or else 0."""
        return self._facts.day[self.document]

    @cached_property
    def is_shared(self) -> Flags:
        """Row → whether another row has its dot."""
        dots = np.maximum(self.dot, -1) + 1
        return np.asarray((np.bincount(dots) > 1)[dots] & (dots > 0))

    @property
    def sources(self) -> Column:
        return self._facts.sources

    @property
    def columns(self) -> dict[str, Column]:
        """Name → the column: the stored ones in the order in which they were first met, then the posts' #话题#."""
        return self._facts.columns

    def column(self, name: str) -> Column | None:
        """Find a column by its name, or by what users call it. With & before it, a selection can name it twice."""
        if name.startswith("&") and name not in self._facts.stored:
            return self.column(name[1:])
        return self._facts.stored.get(name) or self.columns.get(OTHER_NAMES.get(name, name))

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
        return {name: column for name, column in self._facts.stored.items() if column.listing.is_searched}

    def finds(self, query: Query | Term) -> Flags:
        """Give row → whether a search finds it. Each term may stand in its text, its authors or its keywords."""
        if isinstance(query, Term):
            return self.matches(Query("all", (query,))) | np.isin(self.document, self._credited(query))
        if not len(self._credited(query)):
            return self.matches(query)
        found = [self.finds(part) for part in query.parts]
        return np.asarray(
            np.all(found, 0) if query.needs == "all" else np.any(found, 0) == (query.needs == "any")
        )

    def finds_each(self, queries: Sequence[Query]) -> Iterator[Flags]:
        """Give what `finds` would for each of many queries that are made by `any_of`, in far less time."""
        known = {query: self._found.get(query) for query in queries}
        if unknown := [query for query, bits in known.items() if bits is None]:
            with self.tables.connect() as database:
                found = Passages(database, database).find(self.tables.project, unknown)
            for query, numbers in zip(unknown, found, strict=True):
                credited = self._credited(query)
                flags = np.isin(self.number, numbers)
                known[query] = np.packbits(
                    flags | np.isin(self.document, credited) if len(credited) else flags
                )
        self._found = known | dict(islice(self._found.items(), REMEMBERED))
        return (np.unpackbits(np.asarray(known[query]), count=len(self.dot)).view(bool) for query in queries)

    def holders(self, rows: Ints, queries: Sequence[Query]) -> list[Ints]:
        """Give those of the rows that `finds_each` would mark. Reading a few thousand beats asking the index."""
        if self.unit != "document" or (len(rows) > MOST_READ and not index.backlog(self.tables.project)):
            return [rows[flags[rows]] for flags in self.finds_each(queries)]
        numbers = self.number[rows]
        with self.tables.connect() as database:
            texts = (text.split("\n", 1) for text in Passages(database, database).texts(numbers.tolist()))
            found = scanning.find(
                ((at, bridged(title), bridged(text)) for at, (title, text) in enumerate(texts)), queries
            )
        held = []
        for query, indices in zip(queries, found, strict=True):
            flags = np.isin(numbers, self._credited(query))
            flags[indices] = True
            held.append(rows[flags])
        return held

    def _credited(self, query: Query | Term) -> Ints:
        """Give the documents whose authors or keywords hold any of the terms."""
        found = (column.matching(term) for column in self.searched.values() for term in query.terms())
        return np.concatenate([np.zeros(0, np.int64), *found])


def contents_of(tables: Tables) -> Contents:
    """Give the contents as they are now. They are read again only once documents have come or changed."""
    with tables.connect() as database:
        reach = revisions.latest(database)
        witness = revisions.witness(database, reach)
    return _contents(tables, reach, witness)


@lru_cache(maxsize=2)
def _contents(tables: Tables, reach: revisions.Reach, witness: str) -> Contents:
    return Contents(tables, reach.document, _facts(tables.project, reach, witness))


@lru_cache(maxsize=2)
def _facts(project: Path, reach: revisions.Reach, _witness: str) -> Facts:
    return Facts(project, reach.document)


@lru_cache(maxsize=2)
def _places(tables: Tables) -> NDArray[np.void]:
    with tables.connect() as database:
        query = "SELECT document, vector, duplicate_of IS NOT NULL, region, x, y FROM built.places"
        rows = database.execute(query)
        rows.row_factory = None
        return np.fromiter(rows, _ROW)
