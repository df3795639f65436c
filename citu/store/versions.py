"""Keep what a document said before it was replaced, and put it back on request."""

import json
import sqlite3

from citu.model.document import Document, Version
from citu.model.errors import UserError

_CONTENT = "digest, source, date, url, title, category, keywords, columns, text"


def keep(database: sqlite3.Connection, document: int) -> None:
    """Copy the document's present content, which is about to be replaced. Equal contents are kept once."""
    database.execute(
        f"""REPLACE INTO versions (document, replaced, {_CONTENT})
            SELECT number, strftime('%Y-%m-%dT%H:%M:%SZ'), {_CONTENT} FROM documents WHERE number = ?""",
        (document,),
    )


def read(database: sqlite3.Connection, id: str) -> list[Version]:
    """List a document's other contents, the last replaced first."""
    rows = database.execute(
        """SELECT versions.* FROM versions JOIN documents ON documents.number = document
           WHERE id = ? AND versions.digest != documents.digest ORDER BY versions.number DESC""",
        (id,),
    )
    return [
        Version(
            row["number"],
            row["replaced"],
            Document(
                id=id,
                keywords=tuple(json.loads(row["keywords"])),
                columns=json.loads(row["columns"]),
                **{name: row[name] for name in ("text", "title", "url", "date", "source", "category")},
            ),
        )
        for row in rows
    ]


def restore(database: sqlite3.Connection, id: str, version: int) -> None:
    """Make an earlier version the document's content. The content that it replaces becomes a version."""
    row = database.execute(
        """SELECT document, versions.digest FROM versions JOIN documents ON documents.number = document
           WHERE id = ? AND versions.number = ?""",
        (id, version),
    ).fetchone()
    if row is None:
        raise UserError("store.no_version", id=id, version=version)
    keep(database, row["document"])
    database.execute(
        f"""UPDATE documents SET ({_CONTENT}) = (SELECT {_CONTENT} FROM versions WHERE document = ?1 AND digest = ?2)
            WHERE number = ?1""",
        tuple(row),
    )
