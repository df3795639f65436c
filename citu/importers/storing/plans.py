"""Say which stored document each row of a file is, in a few bytes for each, and store the rows accordingly."""

import sqlite3
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from citu.importers.files import limits
from citu.importers.files.batch import Batch, Documents
from citu.importers.storing import known_files
from citu.importers.storing.known_files import KnownFile, KnownRows, Listed
from citu.store import documents, watching


class Plan:
    def __init__(self, batch: Batch, rows: Documents, *, redates: bool = False) -> None:
        self.batch, self.rows = batch, rows
        """The batch's other rows are there as they are."""
        self.answers = batch.settings
        """How the stored rows show that the file was read. If the batch was read otherwise, it is read again."""
        self.file: KnownFile | None = None
        """The known file that this is a later state of."""
        self.joined: list[int] = []
        """The documents that the first row keeps as earlier versions: a text's other lines, or raw tags."""
        self.numbers = array("I", [0]) * len(rows)
        """Row → the stored document that it is, or 0."""
        self.links = 0
        self._files, self._replaces = array("I", [0]) * len(rows), bytearray(len(rows))
        self._is_linked = bytearray()
        """Document → whether a row is it."""
        self._redates = redates
        """Whether the user has just chosen the date's column. Only then may a document lose its date."""

    def link(self, at: int, old: KnownRows, was: int, *, replaces: bool) -> None:
        """Take a row for one of a known file's, unless either has been taken for another."""
        number = old.numbers[was]
        if number >= len(self._is_linked):
            self._is_linked += bytes(2 * number + 1 - len(self._is_linked))
        if not (self.numbers[at] or self._is_linked[number]):
            self.numbers[at], self._files[at], self._replaces[at] = number, old.file, replaces
            self._is_linked[number] = True
            self.links += 1

    def store(self, database: sqlite3.Connection, held: int) -> Counter[str]:
        """Carry it out in a project that holds so many documents, and count the rows by what became of them."""
        batch = self.batch
        if excess := limits.corpus_problem(held + len(self.rows) - self.links):
            batch.problems.append(excess)
            return Counter()
        changes = Counter(unchanged=len(batch.documents) - len(self.rows))
        if self.rows:
            stored = self._stored(database, changes)
            known_files.remember(
                database, self.file and self.file.number, batch.found, batch.settings, stored
            )
        for number in self.joined:
            known_files.forget(database, number)
            documents.fold(database, number, into=self.numbers[0])
        return changes

    def _stored(self, database: sqlite3.Connection, changes: Counter[str]) -> Iterator[Listed]:
        """Store each row as it is asked for."""
        place, name = self.batch.found.place, PurePosixPath(self.batch.found.file.name).name
        newest = database.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'documents'").fetchone()[
            0
        ]
        for at, row in enumerate(watching.counted(self.rows, len(self.rows))):
            number, mark, as_in, change = self.numbers[at], self.rows.marks[at], None, "added"
            if not number:
                id, key = row.id or f"{mark % 2**64:016x}", f"{newest or 0}+{at}"
                number = self.numbers[at] = documents.insert(
                    database, place, key, row, id, row.source or name
                )
            elif self._replaces[at]:
                date = row.date
                if not (date or self._redates):
                    date = known_files.said(database, self._files[at], number).date
                document = replace(row, source=row.source or name, date=date)
                _, change = documents.put(database, *documents.address(database, number), document)
            else:
                as_in, change = self._files[at], "unchanged"
            changes[change] += 1
            yield Listed(number, mark, row.id, as_in)
