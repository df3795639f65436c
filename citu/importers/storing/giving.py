"""List a file, folder or upload among the project's sources, with all the documents that it gives."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citu.importers.files.batch import Found
from citu.importers.files.content import Content, blocks_of
from citu.importers.storing import known_files
from citu.store import sources, watching
from citu.store.database import transaction
from citu.store.sources import Given, Kind


class Giving:
    """One reading of a source. It is listed anew, and afterwards takes the place of its earlier readings."""

    def __init__(self, database: sqlite3.Connection, kind: Kind, place: str, digest: str) -> None:
        self._database = database
        insert = """INSERT INTO sources (kind, place, digest, read)
                    VALUES (?, ?, ?, strftime('%Y-%m-%dT%H:%M:%fZ')) RETURNING *"""
        (self._source,) = (Given(*row) for row in database.execute(insert, (kind, place, digest)))
        self.has_question = False
        """Whether an answer may yet make it give documents."""

    def credit(self, found: Found) -> None:
        """Note the documents of a file that has just been stored, also those that were there already."""
        self._database.execute(
            """INSERT OR IGNORE INTO source_documents SELECT ?, document, known_rows.digest
               FROM known_files JOIN known_rows ON file = number
               WHERE place = ? AND known_files.digest = ? AND position IS NOT NULL""",
            (self._source.number, found.place, found.digest),
        )

    def conclude(self) -> bool:
        """Join it with its earlier readings, under the oldest one's number. Give whether it stays listed."""
        database, new = self._database, self._source
        related = database.execute(
            """SELECT * FROM sources WHERE number < ?1 AND kind != 'site' AND removal IS NOT 'erasing' AND (
                   place = ?2 OR number IN (SELECT theirs.source FROM source_documents AS ours
                       JOIN source_documents AS theirs USING (document) WHERE ours.source = ?1)) ORDER BY number""",
            (new.number, new.place),
        ).fetchall()
        same = [old.number for row in related if self._is_same(old := Given(*row))]
        gives = database.execute("SELECT 1 FROM source_documents WHERE source = ?", (new.number,)).fetchone()
        if not (gives or self.has_question):
            sources.delete(database, new.number)
            return False
        first, *others = *same, new.number
        for number in others:
            move = "UPDATE OR IGNORE source_documents SET source = ? WHERE source = ?"
            database.execute(move, (first, number))
            sources.delete(database, number)
        database.execute("REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?)", new._replace(number=first))
        return True

    def _is_same(self, old: Given) -> bool:
        """Tell whether an earlier source is this one. A removed one comes back only as far as it is given again."""
        new = self._source
        if old.place == new.place and not old.removal and (new.kind != "upload" or old.digest == new.digest):
            return True
        if old.place != new.place and (old.removal or known_files.any_at(self._database, old.place)):
            return False
        gave, again = self._database.execute(
            """SELECT count(*), total(EXISTS (SELECT 1 FROM source_documents WHERE source = ? AND document = number))
               FROM documents WHERE number IN (SELECT document FROM source_documents WHERE source = ?)""",
            (new.number, old.number),
        ).fetchone()
        return bool(
            again == gave if old.removal else 2 * again > gave or (old.place == new.place and not gave)
        )


@contextmanager
def giving(
    database: sqlite3.Connection, folder: Path, kind: Kind, place: str, upload: Found | None
) -> Iterator[Giving]:
    """Read a source in the block. However that ends, what it has stored is listed under it."""
    source = Giving(database, kind, place, upload.digest if upload else "")
    try:
        yield source
    finally:
        with watching.unwatched(), transaction(database):
            is_listed = source.conclude()
        if upload and is_listed:
            _keep(sources.upload_file(folder, upload.digest), upload.file.content)
            sources.sweep_uploads(database, folder)


def _keep(file: Path, content: Content) -> None:
    """One that is cut short by a kill is known by its digest, when it is read."""
    file.parent.mkdir(exist_ok=True)
    if not file.exists() or file.stat().st_size != len(content):
        with file.open("wb") as stream:
            stream.writelines(blocks_of(content))
