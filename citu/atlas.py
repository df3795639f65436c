"""Read one whole build."""

import json
import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from citu.marking import mark
from citu.model.errors import UserError
from citu.model.views import Dot, Entry, Evidence, Reading, Region
from citu.store import builds, checksums, documents
from citu.store.database import connect

OPENING = 120
"""Characters of a text that a list shows."""
STAND_IN_TITLE = 30
"""Characters of a text that name it where it has no title."""
TITLE = f"iif(title = '', substr(ltrim(text), 1, {STAND_IN_TITLE}), title)"
"""SQL for what a document is called."""
_ENTRY = f"""id, {TITLE}, date, source, substr(text, 1, {OPENING}), keyphrases,
    (SELECT count(*) FROM built.places AS copies WHERE copies.duplicate_of = number)"""
_PLACED = "built.places JOIN documents ON number = places.document"
_MEMBERS = f"{_PLACED} JOIN built.members ON members.document = places.document"


class Atlas:
    """Each call opens its own connection, so an atlas can be shared between threads.

    It shows the same map for as long as it lives, whatever is built or edited meanwhile.
    """

    def __init__(self, folder: Path, build: builds.Build) -> None:
        self._folder = folder
        self._file = build.file(folder)
        weakref.finalize(self, checksums.hold(self._file.parent).close)
        self.build = build.shown
        """Names the build, for caches."""
        self.drifted = build.drifted
        """Whether a fresh map would suit the documents much better than this grown one."""
        with self.connect() as database:
            frame = database.execute("SELECT * FROM built.frame").fetchone()
        self.width, self.height, self.topographic_error, self.quantisation_error = map(float, frame)

    @contextmanager
    def connect(self) -> Iterator[sqlite3.Connection]:
        """The project's database, with this build's tables under `built`."""
        if not builds.is_intact(self._folder, self.build):
            raise UserError("This map's files are damaged or gone. Open the project again to rebuild them.")
        with connect(self._folder) as database, builds.attached(database, self._file):
            yield database

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        """All levels."""
        return self._regions("1")

    def children(self, parent: int | None = None) -> tuple[Region, ...]:
        """A region's sub-regions, or else the top level."""
        return self._regions("parent IS ?", parent)

    def grandchildren(self, region: int | None) -> tuple[Region, ...]:
        return self._regions("parent IN (SELECT id FROM built.regions WHERE parent IS ?)", region)

    def region(self, id: int) -> Region | None:
        return next(iter(self._regions("id = ?", id)), None)

    def parents_among(self, ids: Sequence[int]) -> set[int]:
        """Those of these regions that have sub-regions."""
        query = "SELECT parent FROM built.regions WHERE parent IN (SELECT value FROM json_each(?))"
        with self.connect() as database:
            return {parent for (parent,) in database.execute(query, (json.dumps(ids),))}

    def dot(self, id: str) -> Dot | None:
        """Where a document lies. A duplicate lies where its original does."""
        with self.connect() as database:
            query = f"SELECT id, {TITLE}, x, y, region FROM {_PLACED} WHERE id = ?"
            row = database.execute(query, (id,)).fetchone()
        return Dot(*row) if row else None

    def dots(self, region: int | None = None, limit: int | None = None) -> list[Dot]:
        """The documents of a region or of the whole map. Beyond the limit, an even sample."""
        columns = f"id, {TITLE}, x, y, places.region"
        with self.connect() as database:
            if region is None:
                size = database.execute(
                    "SELECT sum(size) FROM built.regions WHERE parent IS NULL"
                ).fetchone()[0]
                query = f"SELECT {columns} FROM {_PLACED} WHERE duplicate_of IS NULL AND vector % :step = 0"
            else:
                size = database.execute(
                    "SELECT max(size) FROM built.regions WHERE id = ?", (region,)
                ).fetchone()[0]
                query = (
                    f"SELECT {columns} FROM {_MEMBERS} WHERE members.region = :region AND rank % :step = 0"
                )
            step = -(-size // limit) if size and limit else 1
            return [Dot(*row) for row in database.execute(query, {"region": region, "step": step})]

    def entries(self, region: int, offset: int = 0, limit: int = 50) -> list[Entry]:
        """A region's documents, most typical first."""
        with self.connect() as database:
            rows = database.execute(
                f"SELECT {_ENTRY} FROM {_MEMBERS} WHERE members.region = ? AND rank >= ? "
                "ORDER BY rank LIMIT ?",
                (region, offset, limit),
            )
            return list(map(_entry, rows))

    def read(self, id: str) -> Reading | None:
        with self.connect() as database:
            row = database.execute(
                """SELECT documents.*, region, keyphrases,
                       (SELECT id FROM documents WHERE number = duplicate_of) original
                   FROM documents LEFT JOIN built.places ON document = number WHERE id = ?""",
                (id,),
            ).fetchone()
            if row is None:
                return None
            copies = database.execute(
                f"SELECT {_ENTRY} FROM {_PLACED} WHERE duplicate_of = ? LIMIT 200", (row["number"],)
            )
            duplicates = tuple(map(_entry, copies))
            aliases = database.execute("SELECT key, phrase FROM built.aliases").fetchall()
        document = documents.from_row(row)
        phrases = tuple(json.loads(row["keyphrases"] or "[]"))
        spellings = [*(key for key, phrase in aliases if phrase in phrases), *phrases]
        title, text = mark(document.title, spellings), mark(document.text, spellings)
        return Reading(document, row["region"], phrases, title, text, duplicates, row["original"])

    def _regions(self, condition: str, *values: int | None) -> tuple[Region, ...]:
        with self.connect() as database:
            return tuple(
                map(
                    _region,
                    database.execute(f"SELECT * FROM built.regions WHERE {condition} ORDER BY id", values),
                )
            )


def _entry(row: sqlite3.Row) -> Entry:
    id, title, date, source, opening, keyphrases, duplicates = row
    return Entry(id, title, date, source, opening, tuple(json.loads(keyphrases)), duplicates)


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
        evidence=tuple(Evidence(*item) for item in json.loads(row["evidence"])),
        neighbours=tuple(json.loads(row["neighbours"])),
        mixed=bool(row["mixed"]),
        new=bool(row["new"]),
    )
