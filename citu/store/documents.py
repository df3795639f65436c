"""Store documents under ids that stay, and read them back."""

import hashlib
import json
import sqlite3
from codecs import utf_16_le_encode
from collections.abc import Iterator, Sequence
from typing import Literal

from citu.model.document import Document
from citu.store import versions
from citu.store.edits import REMOVED_DOCUMENTS

Change = Literal["added", "changed", "unchanged"]
_as_json = json.JSONEncoder(ensure_ascii=False).encode
_CONTENT = "source, date, url, title, category, keywords, columns, text, digest"
_INSERT = f"INSERT INTO documents (id, origin, key, {_CONTENT}) VALUES ({', '.join('?' * 12)})"


def digest(*parts: object) -> str:
    """Texts are taken in UTF-16, which for Chinese is a plain copy. Their lengths keep them apart."""
    texts = [part for part in parts if isinstance(part, str)]
    shape = repr([[len(part)] if isinstance(part, str) else part for part in parts])
    return hashlib.sha256(utf_16_le_encode("".join([shape, *texts]), "surrogatepass")[0]).hexdigest()[:16]


def put(
    database: sqlite3.Connection, origin: str, key: str, document: Document, *, keep_version: bool = True
) -> tuple[int, Change]:
    """Add the document, or replace the one stored under this origin and key. Gives its number.

    What it replaces is kept as an earlier version, unless the caller holds that text itself.
    """
    stored = database.execute(
        "SELECT number, digest FROM documents WHERE origin = ? AND key = ?", (origin, key)
    ).fetchone()
    if stored is None:
        return insert(database, origin, key, document, document.id or digest(key), document.source), "added"
    content = _content(document, document.source)
    if stored["digest"] == content[-1]:
        return stored["number"], "unchanged"
    if keep_version:
        versions.keep(database, stored["number"])
    update = f"UPDATE documents SET ({_CONTENT}) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?"
    database.execute(update, (*content, stored["number"]))
    return stored["number"], "changed"


def insert(
    database: sqlite3.Connection, origin: str, key: str, document: Document, id: str, source: str
) -> int:
    """Add a document whose key is new, with this source and, if that is free, this id. Gives its number."""
    row = origin, key, *_content(document, source)
    try:
        return database.execute(_INSERT, (id, *row)).lastrowid or 0
    except sqlite3.IntegrityError:
        return database.execute(_INSERT, (_free_id(database, id), *row)).lastrowid or 0


def _content(document: Document, source: str) -> tuple[str | None, ...]:
    keywords = _as_json(document.keywords) if document.keywords else "[]"
    columns = _as_json(dict(document.columns)) if document.columns else "{}"
    fields = (
        source,
        document.date,
        document.url,
        document.title,
        document.category,
        keywords,
        columns,
        document.text,
    )
    return *fields, digest(*fields)


def copy_to(database: sqlite3.Connection, other: sqlite3.Connection, numbers: Sequence[int]) -> None:
    """Copy these documents to another project, under the same numbers and ids."""
    query = "SELECT * FROM documents WHERE number IN (SELECT value FROM json_each(?))"
    rows = database.execute(query, (_as_json(numbers),))
    other.executemany(f"INSERT INTO documents VALUES ({', '.join('?' * len(rows.description))})", rows)


def has_origin(database: sqlite3.Connection, origin: str) -> bool:
    return database.execute("SELECT 1 FROM documents WHERE origin = ?", (origin,)).fetchone() is not None


def address(database: sqlite3.Connection, number: int) -> tuple[str, str]:
    """Give the origin and key under which `put` replaces this document."""
    origin, key = database.execute("SELECT origin, key FROM documents WHERE number = ?", (number,)).fetchone()
    return origin, key


def fold(database: sqlite3.Connection, number: int, *, into: int) -> None:
    """Delete a document that has become part of another, which keeps all that it said as earlier versions."""
    versions.keep(database, number)
    database.execute("UPDATE OR REPLACE versions SET document = ? WHERE document = ?", (into, number))
    database.execute("DELETE FROM documents WHERE number = ?", (number,))


def count(database: sqlite3.Connection) -> int:
    """Count the documents, without those of removed sources."""
    query = f"SELECT count(*) FROM documents WHERE number NOT IN ({REMOVED_DOCUMENTS})"
    return int(database.execute(query).fetchone()[0])


def count_vanished(database: sqlite3.Connection) -> int:
    query = (
        f"SELECT count(*) FROM documents WHERE vanished IS NOT NULL AND number NOT IN ({REMOVED_DOCUMENTS})"
    )
    return int(database.execute(query).fetchone()[0])


def read_all(database: sqlite3.Connection) -> Iterator[tuple[int, Document]]:
    """Every document with its number, oldest first."""
    for row in database.execute("SELECT * FROM documents ORDER BY number"):
        yield row["number"], from_row(row)


def read_digests(database: sqlite3.Connection) -> tuple[list[int], list[str]]:
    """Give every document's number and digest, by date. Those without one come last."""
    rows = database.execute(
        "SELECT number, digest FROM documents ORDER BY iif(date > '', date, '9999'), number"
    )
    rows.row_factory = None
    listed = rows.fetchall()
    return [row[0] for row in listed], [row[1] for row in listed]


def read_text(database: sqlite3.Connection, number: int) -> str:
    """Give a document's `full_text`."""
    query = "SELECT text, title FROM documents WHERE number = ?"
    return Document(*database.execute(query, (number,)).fetchone()).full_text


def read_keywords(database: sqlite3.Connection, numbers: Sequence[int]) -> dict[int, list[str]]:
    """Give each of these documents that has keywords → those that its authors gave it."""
    query = """SELECT number, keywords FROM documents
               WHERE number IN (SELECT value FROM json_each(?)) AND keywords != '[]'"""
    return {
        number: json.loads(keywords) for number, keywords in database.execute(query, (_as_json(numbers),))
    }


def from_row(row: sqlite3.Row) -> Document:
    return Document(
        text=row["text"],
        title=row["title"],
        id=row["id"],
        url=row["url"],
        date=row["date"],
        source=row["source"],
        keywords=() if (keywords := row["keywords"]) == "[]" else tuple(json.loads(keywords)),
        category=row["category"],
        columns={} if (columns := row["columns"]) == "{}" else json.loads(columns),
        vanished=row["vanished"],
    )


def _free_id(database: sqlite3.Connection, wish: str) -> str:
    candidate = wish
    while database.execute("SELECT 1 FROM documents WHERE id = ?", (candidate,)).fetchone():
        newest = database.execute("SELECT max(number) FROM documents").fetchone()[0]
        candidate = f"{candidate}~{newest + 1}"
    return candidate
