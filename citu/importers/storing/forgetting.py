"""Forget a source that is erased, and leave the documents that it shared as other files give them."""

import sqlite3
from pathlib import PurePosixPath
from urllib.parse import unquote

from citu.importers.storing.known_files import WITHIN
from citu.store import versions
from citu.store.sources import Given


def forget(database: sqlite3.Connection, place: str) -> None:
    """Forget the known files at a place, unless they have rows that a source at or around their place gives."""
    found = database.execute(f"SELECT number FROM known_files WHERE {WITHIN}", (place,)).fetchall()
    for (file,) in found:
        database.execute(
            """DELETE FROM known_rows WHERE file = ?1 AND NOT EXISTS (
                   SELECT 1 FROM source_documents AS given JOIN sources ON sources.number = source
                   WHERE given.document = known_rows.document AND removal IS NOT 'erasing'
                   AND instr((SELECT place FROM known_files WHERE number = ?1), sources.place) = 1)""",
            (file,),
        )
    database.execute("DELETE FROM known_files WHERE number NOT IN (SELECT file FROM known_rows)")


def disown(database: sqlite3.Connection, document: int, source: Given) -> None:
    """Rid a shared document of the source's name, and of what only the source said."""
    said = database.execute(
        """SELECT given.digest, source, place FROM source_documents AS given JOIN sources ON number = source
           WHERE document = ? AND (source = ? OR removal IS NOT 'erasing') ORDER BY source""",
        (document, source.number),
    ).fetchall()
    others = {digest: place for digest, giver, place in said if giver != source.number}
    own = {digest for digest, *_ in said} - others.keys()
    id, digest, name, origin = database.execute(
        "SELECT id, digest, source, origin FROM documents WHERE number = ?", (document,)
    ).fetchone()
    kept = database.execute("SELECT number, digest FROM versions WHERE document = ? ORDER BY 1", (document,))
    if digest in own and (theirs := [number for number, version in kept.fetchall() if version in others]):
        versions.restore(database, id, theirs[-1])
    database.executemany(
        "DELETE FROM versions WHERE document = ? AND digest = ?", [(document, d) for d in own]
    )
    files = database.execute(
        "SELECT place FROM known_rows JOIN known_files ON number = file WHERE document = ? ORDER BY file",
        (document,),
    )
    places = [place for (place,) in files if place.startswith(tuple(others.values()))]
    if places and origin.startswith(source.place) and origin not in places:
        heir = places[0]
        database.execute(
            "UPDATE documents SET origin = ?, key = '=' || number, source = ? WHERE number = ?",
            (heir, _file_name(heir) if name == _file_name(origin) else name, document),
        )


def _file_name(place: str) -> str:
    return PurePosixPath(unquote(place.rpartition("#")[2])).name
