"""Remember each added file with its rows and answers, and find those that a file may be a later state of."""

import json
import sqlite3
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from citu.importers.files.batch import UPLOADED, Found, path_of
from citu.importers.files.file import ReadSettings
from citu.model.document import Document
from citu.store import documents

NAMESAKES, SHARERS = 10, 100
"""The most files that one is compared with: the last of its name, and those with most of its texts."""
WITHIN = "(place = ?1 OR place > ?1 || '#' AND place < ?1 || '$' OR place > ?1 || '/' AND place < ?1 || '0')"
"""Holds for the known files at a place: the file itself, an archive's members, or what lies in a folder."""
_FIELDS = ("source", "date", "url", "title", "category", "keywords", "columns", "text")
_SAID = f"""SELECT given AS id, NULL AS vanished,
                {", ".join(f"iif(v.number, v.{name}, d.{name}) AS {name}" for name in _FIELDS)}
            FROM known_rows AS r JOIN documents AS d ON d.number = r.document
            LEFT JOIN versions AS v ON v.document = r.document AND v.digest = r.digest
            WHERE file = ? AND r.document = ?"""
_MARKED = "json_each(?) CROSS JOIN known_rows INDEXED BY known_rows_by_mark ON mark = value"
_MARKS_AT_ONCE = 100_000


class KnownFile(NamedTuple):
    number: int
    place: str
    name: str
    digest: str
    answers: ReadSettings

    def is_namesake(self, found: Found) -> bool:
        """Tell whether the found file has taken this one's place. An upload has only its name to go by."""
        is_uploaded = self.place.startswith(UPLOADED) or found.place.startswith(UPLOADED)
        return self.place == found.place or (is_uploaded and self.name == _name(found.place))

    def may_be_moved(self, found: Found) -> bool:
        """Tell whether it has the found file's name and, being stored by format 1, no digest to be known by."""
        return not self.digest and self.name == _name(found.place)

    def is_gone(self) -> bool:
        try:
            return (path := path_of(self.place)) is not None and not path.exists()
        except OSError:
            return False


class KnownRows(Sequence[Document]):
    """What a file's rows said, with the ids that it gave: in their order, and then those that have left it.

    Each is read when it is asked for. The user may have restored another version of its document since.
    """

    def __init__(self, database: sqlite3.Connection, file: int) -> None:
        self._database, self.file = database, file
        self.numbers = array("q")
        """Row → its document."""
        self.is_own = bytearray()
        """Row → false if another file brought the document first."""
        for number, is_own in database.execute(
            """SELECT document, file = (SELECT min(file) FROM known_rows WHERE document = r.document)
               FROM known_rows AS r WHERE file = ? ORDER BY position IS NULL, position""",
            (file,),
        ):
            self.numbers.append(number)
            self.is_own.append(is_own)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, at: Any) -> Any:
        return said(self._database, self.file, self.numbers[at])


class Listed(NamedTuple):
    """A row that a file has now."""

    document: int
    mark: int
    given: str
    as_in: int | None
    """The known file whose row it is, unless what it says has just been stored."""


def said(database: sqlite3.Connection, file: int, document: int) -> Document:
    return documents.from_row(database.execute(_SAID, (file, document)).fetchone())


def answers(database: sqlite3.Connection, found: Found) -> ReadSettings:
    """Recall how the last file in this place was read, or better one with these very bytes."""
    row = database.execute(
        """SELECT * FROM known_files WHERE place = ?1 OR digest = ?2
           ORDER BY digest = ?2 DESC, place = ?1 DESC, number DESC LIMIT 1""",
        (found.place, found.digest),
    ).fetchone()
    return _known(row).answers if row else ReadSettings()


def candidates(database: sqlite3.Connection, found: Found, marks: Iterable[int]) -> list[KnownFile]:
    """List the files that this one may be a later state or a copy of, the likeliest first."""
    counts: Counter[int] = Counter()
    for some in _in_lists(marks):
        query = f"SELECT file, count(DISTINCT mark) FROM {_MARKED} GROUP BY file"
        counts.update(dict(database.execute(query, (some,)).fetchall()))
    shared = dict(sorted(counts.items(), key=lambda pair: pair[::-1], reverse=True)[:SHARERS])
    namesakes = "name = :name" if found.place.startswith(UPLOADED) else "place IN (:place, :uploaded)"
    rows = database.execute(
        f"""SELECT * FROM known_files WHERE number IN (
                SELECT value FROM json_each(:shared)
                UNION SELECT number FROM known_files WHERE place = :place AND digest = :digest
                UNION SELECT * FROM (SELECT number FROM known_files WHERE digest = :digest LIMIT :most)
                UNION SELECT * FROM (SELECT number FROM known_files WHERE name = :name AND digest = '' LIMIT :most)
                UNION SELECT * FROM (SELECT number FROM known_files WHERE {namesakes} ORDER BY 1 DESC LIMIT :most)
            )""",
        {"shared": json.dumps(list(shared)), "place": found.place, "digest": found.digest, "most": NAMESAKES}
        | {"name": _name(found.place), "uploaded": UPLOADED + _name(found.place)},
    )

    def likelihood(file: KnownFile) -> tuple[object, ...]:
        is_here = file.place == found.place
        return (
            file.is_namesake(found),
            file.digest == found.digest,
            shared.get(file.number, 0),
            is_here,
            file.number,
        )

    return sorted(map(_known, rows), key=likelihood, reverse=True)


def any_at(database: sqlite3.Connection, place: str) -> bool:
    return database.execute(f"SELECT 1 FROM known_files WHERE {WITHIN}", (place,)).fetchone() is not None


def count_rows(database: sqlite3.Connection, file: KnownFile) -> int:
    return int(
        database.execute("SELECT count(*) FROM known_rows WHERE file = ?", (file.number,)).fetchone()[0]
    )


def has_any(database: sqlite3.Connection, file: KnownFile, marks: Iterable[int]) -> bool:
    query = f"SELECT 1 FROM {_MARKED} WHERE file = ? LIMIT 1"
    return any(database.execute(query, (some, file.number)).fetchone() for some in _in_lists(marks))


def _in_lists(marks: Iterable[int]) -> Iterator[str]:
    marks = iter(marks)
    while some := set(islice(marks, _MARKS_AT_ONCE)):
        yield json.dumps(sorted(some))


def remember(
    database: sqlite3.Connection,
    number: int | None,
    found: Found,
    settings: ReadSettings,
    rows: Iterable[Listed],
) -> None:
    """Note a file, under its number if it has one."""
    number = database.execute(
        "REPLACE INTO known_files VALUES (?, ?, ?, ?, ?)",
        (number, found.place, _name(found.place), found.digest, json.dumps(vars(settings))),
    ).lastrowid
    database.execute("UPDATE known_rows SET position = NULL WHERE file = ?", (number,))
    database.executemany(
        """REPLACE INTO known_rows VALUES (?1, ?3, ?2, ?4, ?5, ifnull(
               (SELECT digest FROM known_rows WHERE file = ?6 AND document = ?3),
               (SELECT digest FROM documents WHERE number = ?3)))""",
        ((number, position, *row) for position, row in enumerate(rows)),
    )


def forget(database: sqlite3.Connection, document: int) -> None:
    database.execute("DELETE FROM known_rows WHERE document = ?", (document,))


def _known(row: sqlite3.Row) -> KnownFile:
    given = json.loads(row["answers"])
    settings = ReadSettings(
        tuple(given.get("text_column", ())),
        given.get("lines"),
        given.get("date_order"),
        chosen_before=tuple(map(tuple, given.get("chosen_before", ()))),
    )
    return KnownFile(row["number"], row["place"], row["name"], row["digest"], settings)


def _name(place: str) -> str:
    return place[place.partition("#")[0].rfind("/") + 1 :]
