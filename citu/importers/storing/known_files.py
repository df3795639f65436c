"""Remember each added file with its rows and answers, and find those that a file may be a later state of."""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Iterable
from typing import NamedTuple

from citu.importers.files.batch import UPLOADED, Found, path_of
from citu.importers.files.file import ReadSettings
from citu.model.document import Document
from citu.store import documents

NAMESAKES, SHARERS = 10, 100
"""The most files that one is compared with: the last of its name, and those with most of its texts."""
WITHIN = "(place = ?1 OR place > ?1 || '#' AND place < ?1 || '$' OR place > ?1 || '/' AND place < ?1 || '0')"
"""Holds for the known files at a place: the file itself, an archive's members, or what lies in a folder."""
_FIELDS = ("source", "date", "url", "title", "category", "keywords", "columns", "text")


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


class KnownRow(NamedTuple):
    number: int
    """Of its document."""
    digest: str
    said: Document
    """What the file said, with the id that it gave. The user may have restored another version since."""
    is_own: bool
    """False if another file brought the document first."""


def mark(document: Document) -> int:
    content = (document.text or document.title).encode("utf-16-le", "surrogatepass")
    return int.from_bytes(hashlib.sha256(content).digest()[:8], signed=True)


def answers(database: sqlite3.Connection, found: Found) -> ReadSettings:
    """Recall how the last file in this place was read, or better one with these very bytes."""
    row = database.execute(
        """SELECT * FROM known_files WHERE place = ?1 OR digest = ?2
           ORDER BY digest = ?2 DESC, place = ?1 DESC, number DESC LIMIT 1""",
        (found.place, found.digest),
    ).fetchone()
    return _known(row).answers if row else ReadSettings()


def candidates(database: sqlite3.Connection, found: Found, marks: Collection[int]) -> list[KnownFile]:
    """List the files that this one may be a later state or a copy of, the likeliest first."""
    shared = dict(
        database.execute(
            """SELECT file, count(DISTINCT mark) FROM known_rows WHERE mark IN (SELECT value FROM json_each(?))
               GROUP BY file ORDER BY 2 DESC, file DESC LIMIT ?""",
            (json.dumps(list(marks)), SHARERS),
        ).fetchall()
    )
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


def marks(database: sqlite3.Connection, file: KnownFile) -> list[int]:
    return [
        mark for (mark,) in database.execute("SELECT mark FROM known_rows WHERE file = ?", (file.number,))
    ]


def rows(database: sqlite3.Connection, file: KnownFile) -> list[KnownRow]:
    """List a file's rows in their order, and then those that have left it."""
    said = ", ".join(f"iif(v.number, v.{name}, d.{name}) AS {name}" for name in _FIELDS)
    found = database.execute(
        f"""SELECT r.document, r.digest, given AS id, NULL AS vanished, {said},
                   file = (SELECT min(file) FROM known_rows WHERE document = r.document) AS is_own
            FROM known_rows AS r JOIN documents AS d ON d.number = r.document
            LEFT JOIN versions AS v ON v.document = r.document AND v.digest = r.digest
            WHERE file = ? ORDER BY position IS NULL, position""",
        (file.number,),
    )
    return [KnownRow(row["document"], row["digest"], documents.from_row(row), row["is_own"]) for row in found]


def remember(
    database: sqlite3.Connection,
    number: int | None,
    found: Found,
    settings: ReadSettings,
    listed: Iterable[tuple[int, Document, str | None]],
) -> None:
    """Note a file, under its number if it has one.

    `listed` gives each row's document number, the row, and the digest of what it said unless that was just stored.
    """
    number = database.execute(
        "REPLACE INTO known_files VALUES (?, ?, ?, ?, ?)",
        (number, found.place, _name(found.place), found.digest, json.dumps(vars(settings))),
    ).lastrowid
    database.execute("UPDATE known_rows SET position = NULL WHERE file = ?", (number,))
    database.executemany(
        """REPLACE INTO known_rows
           VALUES (?1, ?2, ?3, ?4, ?5, ifnull(?6, (SELECT digest FROM documents WHERE number = ?2)))""",
        (
            (number, document, at, mark(row), row.id, digest)
            for at, (document, row, digest) in enumerate(listed)
        ),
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
