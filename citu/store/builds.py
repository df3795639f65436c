"""Write a build beside the last one, and swap it in with one row."""

import json
import os
import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from citu.settings import BuildSettings

FOLDER = "citu-builds"
FILE_NAME = "map.sqlite"
KEPT = 2
"""The build before the current one stays, for whoever is still reading it."""


@dataclass(frozen=True)
class Build:
    number: int
    folder: str
    finished: str
    """UTC, in ISO 8601."""
    documents: int
    regions: int

    def file(self, project: Path) -> Path:
        return project / FOLDER / Path(self.folder).name / FILE_NAME


def current(database: sqlite3.Connection) -> Build | None:
    row = database.execute(
        "SELECT number, folder, finished, documents, regions FROM builds ORDER BY number DESC LIMIT 1"
    ).fetchone()
    return Build(*row) if row else None


@contextmanager
def drafting(project: Path) -> Iterator[tuple[str, sqlite3.Connection]]:
    """A new folder's name, and its empty tables. When the block ends they are safely on disk."""
    folder = project / FOLDER / uuid.uuid4().hex
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as draft:
        # Nobody reads the file before it is whole, so it needs no journal and only one flush.
        draft.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        draft.executescript((files("citu.store") / "build.sql").read_text(encoding="utf-8"))
        yield folder.name, draft
        draft.commit()
    with (folder / FILE_NAME).open("rb+") as written:
        os.fsync(written.fileno())


def swap_in(
    database: sqlite3.Connection, folder: str, documents: int, regions: int, settings: BuildSettings
) -> None:
    finished = datetime.now(UTC).isoformat(timespec="seconds")
    database.execute(
        "INSERT INTO builds (folder, finished, documents, regions, settings) VALUES (?, ?, ?, ?, ?)",
        (folder, finished, documents, regions, json.dumps(asdict(settings))),
    )


def sweep(database: sqlite3.Connection, project: Path) -> None:
    """Delete old builds, and drafts that were never finished."""
    newest = database.execute("SELECT folder FROM builds ORDER BY number DESC LIMIT ?", (KEPT,))
    kept = {folder for (folder,) in newest}
    for folder in (project / FOLDER).glob("[0-9a-f]" * 32):
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)
