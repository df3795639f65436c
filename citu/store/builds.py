"""Write a build beside the last one, and swap it in with one row."""

import json
import os
import re
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from citu.model.settings import BuildSettings
from citu.store import checksums, trust

FOLDER = "citu-builds"
FILE_NAME = "map.sqlite"
VECTORS = "vectors.npy"
EMBEDDINGS = "embeddings.sqlite"
"""Beside the builds' folders, as all of them use it."""
KEPT = 2
"""The build before the current one stays, to tell what is new. Older ones stay while they are read."""
_PARTS = FILE_NAME, VECTORS
_NAME = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Build:
    number: int
    folder: str
    finished: str
    """UTC, in ISO 8601."""
    documents: int
    duplicates: int
    """Among those documents."""
    regions: int
    """At the top level."""
    fresh: bool
    """Drawn afresh, and not grown from the build before."""
    drifted: bool
    corrected: str | None
    """The folder of its copy with the user's corrections. An edit replaces this, and makes no new build."""

    @property
    def shown(self) -> str:
        return self.corrected or self.folder

    def file(self, project: Path) -> Path:
        """The tables that readers get, corrections included."""
        return file_of(project, self.shown)


def file_of(project: Path, folder: str) -> Path:
    """A name that we did not make, which might lead out of the project, stands for a missing build."""
    return project / FOLDER / (folder if _NAME.fullmatch(str(folder)) else "missing") / FILE_NAME


def is_intact(project: Path, folder: str) -> bool:
    """Whether its files are all there, and as they were written."""
    return checksums.is_intact(file_of(project, folder).parent, _PARTS)


def current(database: sqlite3.Connection) -> Build | None:
    row = database.execute("SELECT * FROM builds ORDER BY number DESC LIMIT 1").fetchone()
    if row is None:
        return None
    number, folder, finished, documents, duplicates, regions, fresh, drifted, corrected, *_ = row
    return Build(
        number, folder, finished, documents, duplicates, regions, bool(fresh), bool(drifted), corrected
    )


def last_settings(database: sqlite3.Connection) -> BuildSettings:
    """Those of the current build, to grow it with. A model can hold code, so it must be one the user gave."""
    row = database.execute("SELECT settings FROM builds ORDER BY number DESC LIMIT 1").fetchone()
    settings = replace(BuildSettings(**json.loads(row[0])), fresh=False) if row else BuildSettings()
    if settings.embeddings and not trust.is_trusted(trust.model_name(settings.embeddings)):
        return replace(settings, embeddings=None)
    return settings


@contextmanager
def attached(database: sqlite3.Connection, file: Path) -> Iterator[None]:
    """Within the block, that build's tables are under `built`."""
    database.execute("ATTACH ? AS built", (f"{file.resolve().as_uri()}?mode=ro&immutable=1",))
    yield
    with suppress(sqlite3.OperationalError):  # an unfinished cursor holds it until the connection closes
        database.execute("DETACH built")


@contextmanager
def drafting(project: Path) -> Iterator[tuple[Path, sqlite3.Connection]]:
    """A new folder, and its empty tables. When the block ends its files are safely on disk."""
    folder = project / FOLDER / uuid.uuid4().hex
    folder.mkdir(parents=True)
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as draft:
            # Nobody reads the file before it is whole, so it needs no journal and only one flush.
            draft.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            draft.executescript((files("citu.store") / "build.sql").read_text(encoding="utf-8"))
            yield folder, draft
            draft.commit()
        checksums.seal(folder, _PARTS)
        for file in folder.iterdir():
            with file.open("rb+") as written:
                os.fsync(written.fileno())
    except BaseException:
        checksums.remove(folder, _PARTS)  # a full disk needs the room
        raise


def swap_in(
    database: sqlite3.Connection,
    folder: str,
    corrected: str | None,
    settings: BuildSettings,
    *,
    fresh: bool,
    drifted: bool,
) -> None:
    """Make the attached build the current one."""
    database.execute(
        """INSERT INTO builds
               (folder, corrected, finished, documents, duplicates, regions, fresh, drifted, next_region, settings)
           SELECT :folder, :corrected, :finished,
               count(*) + (SELECT count(*) FROM built.excluded), count(duplicate_of),
               (SELECT count(*) FROM built.regions WHERE parent IS NULL), :fresh, :drifted,
               max((SELECT max(id) + 1 FROM built.regions),
                   iif(:fresh, 0, (SELECT next_region FROM builds ORDER BY number DESC LIMIT 1))), :settings
           FROM built.places""",
        {
            "folder": folder,
            "corrected": corrected,
            "finished": datetime.now(UTC).isoformat(timespec="seconds"),
            "fresh": fresh,
            "drifted": drifted,
            "settings": json.dumps(asdict(settings)),
        },
    )


def sweep(database: sqlite3.Connection, project: Path, *spared: str) -> None:
    """Delete old builds that nobody reads, and drafts that were never finished."""
    newest = database.execute("SELECT folder, corrected FROM builds ORDER BY number DESC LIMIT ?", (KEPT,))
    kept = {folder for row in newest for folder in row} | set(spared)
    for folder in (project / FOLDER).glob("[0-9a-f]" * 32):
        if folder.name not in kept:
            checksums.remove(folder, _PARTS)
