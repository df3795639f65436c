"""Read a build's passages from the documents as they are now."""

import json
import sqlite3
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from citu.atlas.passages.numbering import numbered
from citu.atlas.tables import to_json
from citu.atlas.text.finding import find_each
from citu.model.document import Document
from citu.model.messages import Message
from citu.model.passages import Stretch, Unit, document_of, is_passage
from citu.model.query import Query, bridged
from citu.store import documents, watching

if TYPE_CHECKING:  # it loads NumPy
    from citu.atlas.text.scanning import Numbers

BATCH = 2000
"""Passages whose documents are held at once, so that a book is not read again for each of its own."""
LONG_READING = 1000
"""Texts. Fewer are a detail of some other work, and do not move its progress bar."""

Item = TypeVar("Item")


def reported(texts: Iterable[Item], total: int) -> Iterator[Item]:
    """Report the reading of many texts."""
    if total >= LONG_READING:
        return watching.counted(texts, total, Message("waits.texts"))
    return watching.counted(texts, sys.maxsize)


class Cut(NamedTuple):
    document: Document
    stretches: dict[int, Stretch]
    """Each passage's number → its start and end, in the order of the text."""


class Passage(NamedTuple):
    number: int
    document: Document
    stretch: Stretch


class Passages:
    """A document that came or changed after the build is cut anew. Its unchanged passages keep their places."""

    def __init__(self, database: sqlite3.Connection, tables: sqlite3.Connection | None) -> None:
        """`tables` has the build's, if there is one yet, and may be the project's `database` with them attached."""
        self.database, self._tables = database, tables

    @cached_property
    def unit(self) -> Unit:
        row = self._tables and self._tables.execute("SELECT unit FROM cuts LIMIT 1").fetchone()
        return row[0] if row else "document"

    def of(self, document: int) -> Cut | None:
        """Read a document with its passages, unless it is gone."""
        row = self.database.execute("SELECT * FROM documents WHERE number = ?", (document,)).fetchone()
        return row and Cut(documents.from_row(row), self._stretches(document, row["digest"], row["text"]))

    def stretches(self, wanted: Sequence[int]) -> Iterator[tuple[int, Stretch]]:
        """List the passages of these documents, in order."""
        query = (
            "SELECT number, digest FROM json_each(?) AS wanted CROSS JOIN documents ON number = wanted.value"
        )
        for document, digest in self.database.execute(query, (to_json(wanted),)):
            yield from self._stretches(document, digest).items()

    def _stretches(self, document: int, digest: str, text: str | None = None) -> dict[int, Stretch]:
        if self.unit == "document" or not self._tables:
            return {}
        query = "SELECT passages FROM cuts WHERE document = ? AND digest = ?"
        if stored := self._tables.execute(query, (document, digest)).fetchone():
            return _parsed(stored[0])
        if text is None:
            (text,) = self.database.execute(
                "SELECT text FROM documents WHERE number = ?", (document,)
            ).fetchone()
        return numbered(document, text, self.unit)

    def read(self, numbers: Sequence[int]) -> Iterator[Passage]:
        """Read these passages, in this order and without those that are gone. They may be of another unit's map."""
        for first in range(0, len(numbers), BATCH):
            batch = numbers[first : first + BATCH]
            cuts = {document: self.of(document) for document in set(map(document_of, batch))}
            others: dict[int, dict[int, Stretch]] = {}
            for number in batch:
                if (cut := cuts[document := document_of(number)]) is None:
                    continue
                if number not in cut.stretches and document not in others:
                    text = cut.document.text
                    others[document] = numbered(document, text, "passage") | numbered(
                        document, text, "sentence"
                    )
                if stretch := cut.stretches.get(number) or others[document].get(number):
                    yield Passage(number, cut.document, stretch)

    def texts(self, numbers: Sequence[int]) -> Iterator[str]:
        """Read documents or passages as a build does: the title as the first line, then the text."""
        if numbers and is_passage(numbers[0]):
            wholes = (passage.document.part(*passage.stretch) for passage in self.read(numbers))
        else:
            query = (
                "SELECT text, title FROM json_each(?) AS wanted CROSS JOIN documents ON number = wanted.value"
            )
            wholes = (Document(*row) for row in self.database.execute(query, (to_json(numbers),)))
        return (whole.full_text for whole in reported(wholes, len(numbers)))

    def find(self, project: Path, queries: Sequence[Query]) -> list["Numbers"]:
        """Give for each query the documents that match or, on a map of passages, those. The first has the title."""
        if self.unit == "document":
            return find_each(project, self.database, queries)
        import numpy as np

        from citu.atlas.text import scanning

        terms = tuple(term for query in queries for term in query.terms())
        holders = set(find_each(project, self.database, [Query("any", terms)])[0].tolist())
        found = scanning.find(self._searched(sorted(holders)), queries)
        # A query that only rules things out matches all of a document that has none of its terms.
        if ruling_out := [index for index, query in enumerate(queries) if query.matches("")]:
            rest = {number for (number,) in self.database.execute("SELECT number FROM documents")} - holders
            others = np.fromiter((number for number, _ in self.stretches(sorted(rest))), np.int64)
            for index in ruling_out:
                found[index] = np.append(found[index], others)
        return found

    def _searched(self, wanted: Sequence[int]) -> Iterator[tuple[int, str, str]]:
        for document in watching.counted(wanted, len(wanted), Message("waits.searching")):
            if cut := self.of(document):
                title, text = bridged(cut.document.title), bridged(cut.document.text)
                for number, (start, end) in cut.stretches.items():
                    yield number, title, text[start:end]
                    title = ""

    def covered(self, named: Collection[int], among: Iterable[int]) -> set[int]:
        """Give those among some passages that lie, for the most part, in the named documents or passages."""
        named, among = set(named), set(among)
        found = {number for number in among if number in named or document_of(number) in named}
        inside: dict[int, bytearray] = {}  # a document → whether each of its characters is named
        for number, document, (start, end) in self.read(
            sorted(filter(is_passage, named - among), key=document_of)
        ):
            if document_of(number) not in inside:
                inside[document_of(number)] = bytearray(len(document.text))
            inside[document_of(number)][start:end] = b"\1" * (end - start)
        near = [number for number in among - found if is_passage(number) and document_of(number) in inside]
        return found.union(
            number
            for number, _, (start, end) in self.read(sorted(near, key=document_of))
            if 2 * inside[document_of(number)].count(1, start, end) > end - start
        )


@lru_cache(maxsize=8)
def _parsed(stored: str) -> dict[int, Stretch]:
    """Read one row of `cuts`. A book's is long, and every click asks for it."""
    return {number: (start, end) for number, start, end in json.loads(stored)}
