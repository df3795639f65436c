"""Hold the documents' columns as arrays of values: the imported ones, the keywords, and the posts' #话题#."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.atlas import ranges
from citu.model import lists
from citu.model.query import Term
from citu.store.documents import digest
from extraction.folding import fold

Ints = NDArray[np.integer[Any]]

LONGEST_VALUE = 100
"""Characters. A longer value is prose: it can be asked for, but is not offered or held whole."""


class Prose(str):
    """Stands for a value that is longer than `LONGEST_VALUE`."""


class Column:
    """The values of one column, of which a document may have any number."""

    def __init__(self, listing: lists.Listing | None = None, *, may_be_prose: bool = True) -> None:
        self.listing = listing or lists.Listing()
        self._key = _short if may_be_prose else str
        self.codes: dict[str, int] = {}
        """Value → its code, counted from 0."""
        self._documents: list[int] = []
        self._values: list[int] = []
        self._joined: defaultdict[str, list[int]] = defaultdict(list)
        """A cell that was parted → its documents. A filter may still ask for it whole."""

    def add(self, document: int, values: Iterable[str]) -> None:
        """Take in a document's values. Documents come in the order of their numbers."""
        for value in values:
            self._documents.append(document)
            self._values.append(self.codes.setdefault(self._key(value), len(self.codes)))

    def add_cell(self, document: int, cell: str) -> None:
        self.add(document, values := self.listing.values(cell))
        if values != [cell]:
            self._joined[self._key(cell)].append(document)

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints]:
        return np.array(self._documents, np.int64), np.array(self._values, np.int64)

    @cached_property
    def labels(self) -> list[str]:
        """Code → its value."""
        return list(self.codes)

    @property
    def is_list(self) -> bool:
        """Whether some document has several values."""
        return bool(np.any(np.diff(self._pairs[0]) == 0))

    def of(self, document: int) -> list[str]:
        """List one document's values."""
        documents, codes = self._pairs
        start, end = np.searchsorted(documents, [document, document + 1])
        return [self.labels[code] for code in codes[start:end].tolist()]

    def holders(self, values: Sequence[str]) -> Ints:
        """Give the documents that have any of these values. One that no document has may be a range, as 10~19."""
        documents, codes = self._pairs
        keys = [self._key(value) for value in values]
        if self.listing.of_hashtags:
            keys += [key.strip("#") for key in keys]
        keys += [value for key in keys if key not in self.codes for value in ranges.within(key, self.codes)]
        whole = np.array([number for key in keys for number in self._joined.get(key, ())], np.int64)
        return np.append(documents[np.isin(codes, [self.codes.get(key, -1) for key in keys])], whole)

    def matching(self, term: Term) -> Ints:
        """Give the documents that have a value which holds the term."""
        documents, codes = self._pairs
        text, ends = self._folded
        places = [match.start() for match in term.pattern.finditer(text)] if term.matches(text) else []
        return documents[np.isin(codes, np.searchsorted(ends, places, "right"))]

    @cached_property
    def _folded(self) -> tuple[str, Ints]:
        """All values as one folded text, and where each ends in it."""
        values = ["" if isinstance(value, Prose) else value for value in self.labels]
        return fold("\0".join(values)), np.cumsum([len(value) + 1 for value in values])

    def spread(self, documents: Ints) -> tuple[Ints, Ints]:
        """Give a pair for each value of each of these documents: its index among them, and the value's code."""
        known, codes = self._pairs
        starts, ends = (np.searchsorted(known, documents, side) for side in ("left", "right"))
        index = np.repeat(np.arange(len(documents)), ends - starts)
        return index, codes[starts[index] + np.arange(len(index)) - np.searchsorted(index, index)]


def read_columns(database: sqlite3.Connection) -> dict[str, Column]:
    """Give a name → the stored column, in the order in which they were first met."""
    query = """SELECT number, columns, category, keywords FROM documents
               WHERE columns != '{}' OR category IS NOT NULL OR keywords != '[]' ORDER BY number"""
    cells: defaultdict[str, dict[int, str | list[str]]] = defaultdict(dict)
    for number, imported, category, keywords in database.execute(query):
        for name, cell in (
            *json.loads(imported).items(),
            ("category", category),
            ("keywords", json.loads(keywords)),
        ):
            if cell:
                cells[name][number] = cell
    return {name: _column(name, found) for name, found in cells.items()}


def _column(name: str, cells: dict[int, str | list[str]]) -> Column:
    column = Column(lists.Listing.of(name, (cell for cell in cells.values() if isinstance(cell, str))))
    for number, cell in cells.items():
        if isinstance(cell, str):
            column.add_cell(number, cell)
        else:
            column.add(number, dict.fromkeys(cell))
    return column


def read_hashtags(database: sqlite3.Connection, last: int) -> Column:
    """Gather the #话题# of the documents up to this number. Only where a sample shows posts are all texts read."""
    column = Column(lists.Listing(of_hashtags=True))
    sample = json.dumps(list(range(last, 0, -max(1, last // lists.JUDGED))))
    texts = "SELECT number, title || char(10) || text AS post FROM documents"
    rows = database.execute(f"{texts} WHERE number IN (SELECT value FROM json_each(?))", (sample,))
    if lists.are_posts([post if "#" in post or "＃" in post else "" for _, post in rows]):
        marked = f"{texts} WHERE instr(post, '#') OR instr(post, '＃') ORDER BY number"
        for number, post in database.execute(marked):
            column.add(number, lists.hashtags(post))
    return column


def _short(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else Prose(f"{value[:LONGEST_VALUE]}…{digest(value)}")
