"""Read one whole build."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citu.marking import mark
from citu.store import documents
from citu.store.builds import Build
from citu.store.database import connect
from citu.views import Dot, Entry, Reading, Region

OPENING = 120
"""Characters of a text that a list shows."""
STAND_IN_TITLE = 30
"""Characters of a text that name it where it has no title."""
_TITLE = f"iif(title = '', substr(ltrim(text), 1, {STAND_IN_TITLE}), title)"


class Atlas:
    """Each call opens its own connection, so an atlas can be shared between threads."""

    def __init__(self, folder: Path, build: Build) -> None:
        self._folder = folder
        self._file = build.file(folder)
        self.build = build.folder
        """Names the build, for caches."""
        with self.connect() as database:
            self.width, self.height = map(float, database.execute("SELECT * FROM built.frame").fetchone())
            self.regions = tuple(map(_region, database.execute("SELECT * FROM built.regions ORDER BY id")))

    @contextmanager
    def connect(self) -> Iterator[sqlite3.Connection]:
        """The project's database, with this build's tables under `built`."""
        with connect(self._folder) as database:
            database.execute("ATTACH ? AS built", (f"{self._file.resolve().as_uri()}?immutable=1",))
            yield database

    def dots(self) -> list[Dot]:
        with self.connect() as database:
            query = f"SELECT id, {_TITLE}, x, y, region FROM built.places JOIN documents ON number = document"
            return [Dot(*row) for row in database.execute(query)]

    def entries(self, region: int, offset: int = 0, limit: int = 50) -> list[Entry]:
        """A region's documents, most typical first."""
        with self.connect() as database:
            rows = database.execute(
                f"""SELECT id, {_TITLE}, date, source, substr(text, 1, {OPENING}), keyphrases
                    FROM built.members JOIN built.places USING (document) JOIN documents ON number = document
                    WHERE members.region = ? AND rank >= ? ORDER BY rank LIMIT ?""",
                (region, offset, limit),
            )
            return [
                Entry(id, title, date, source, opening, tuple(json.loads(keyphrases)))
                for id, title, date, source, opening, keyphrases in rows
            ]

    def read(self, id: str) -> Reading | None:
        with self.connect() as database:
            query = "SELECT * FROM documents LEFT JOIN built.places ON document = number WHERE id = ?"
            row = database.execute(query, (id,)).fetchone()
        if row is None:
            return None
        document = documents.from_row(row)
        phrases = tuple(json.loads(row["keyphrases"] or "[]"))
        return Reading(
            document, row["region"], phrases, mark(document.title, phrases), mark(document.text, phrases)
        )


def _region(row: sqlite3.Row) -> Region:
    x, y = json.loads(row["anchor"])
    return Region(
        id=row["id"],
        parent=row["parent"],
        label_phrases=tuple(json.loads(row["label"])),
        size=row["size"],
        colour=row["colour"],
        outline=tuple(tuple(map(tuple, ring)) for ring in json.loads(row["outline"])),
        anchor=(x, y),
    )
