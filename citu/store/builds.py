"""Write a build beside the last one, and swap it in with one row."""

import math
import os
import re
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

from filelock import BaseFileLock, FileLock

from citu.model.messages import Message
from citu.model.passages import DOCUMENT_BITS, Reason, Unit
from citu.store import checksums
from citu.store.edits import REMOVED_DOCUMENTS

FOLDER = "citu-builds"
FILE_NAME = "map.sqlite"
VECTORS = "vectors.npy"
EMBEDDINGS, LEARNT = "embeddings.sqlite", "learnt.npz"
"""Caches, which lie beside the builds' folders."""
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
    newest: int
    """The highest number among the documents that it saw. Numbers are never used again, so higher ones came later."""
    unit: Unit
    unit_reason: Reason
    dots: int
    """In that unit, and without reprints."""

    @property
    def shown(self) -> str:
        return self.corrected or self.folder


def new_name() -> str:
    return uuid.uuid4().hex


def folder_of(project: Path, name: str) -> Path:
    """Give a build's folder. A name that we did not make, which might lead out of the project, is missing."""
    return project / FOLDER / (name if _NAME.fullmatch(str(name)) else "missing")


def is_intact(folder: Path) -> bool:
    """Tell whether a build's files are all there, and as they were written."""
    return checksums.is_intact(folder, _PARTS)


def lock(project: Path) -> BaseFileLock:
    """Give the lock that is held to write, swap in or sweep a build's folder. A thread may take it twice."""
    return FileLock(project / "citu-edit.lock", is_singleton=True)


def current(database: sqlite3.Connection, before: float = math.inf) -> Build | None:
    """Give the newest build, or the newest with a number below `before`."""
    query = "SELECT * FROM builds WHERE number < ? ORDER BY number DESC LIMIT 1"
    if (row := database.execute(query, (before,)).fetchone()) is None:
        return None
    values = {field.name: row[field.name] for field in fields(Build)}
    return replace(Build(**values), fresh=bool(row["fresh"]), drifted=bool(row["drifted"]))


def drawing(database: sqlite3.Connection, build: int) -> int:
    """Give the last build up to this one that was drawn afresh. A region's id means nothing in another drawing."""
    query = "SELECT max(number) FROM builds WHERE fresh AND number <= ?"
    return int(database.execute(query, (build,)).fetchone()[0])


def next_region(database: sqlite3.Connection) -> int:
    """Give an id that no region of the current drawing has had."""
    return int(database.execute("SELECT next_region FROM builds ORDER BY number DESC LIMIT 1").fetchone()[0])


def behind(database: sqlite3.Connection) -> tuple[int, int]:
    """Count the documents that were added since the last build, and those that have changed or gone."""
    last = current(database)
    whole = f"(document & {DOCUMENT_BITS})" if last and last.unit != "document" else "document"
    added, changed = database.execute(
        f"""SELECT (SELECT count(*) FROM documents WHERE number > ? AND number NOT IN ({REMOVED_DOCUMENTS})),
                   count(DISTINCT {whole})
            FROM past_places LEFT JOIN documents ON number = {whole}
            WHERE {whole} IN (SELECT document FROM revisions) AND past_places.digest IS NOT documents.digest""",
        (last.newest if last else 0,),
    ).fetchone()
    return added, changed


def is_lost(database: sqlite3.Connection, project: Path) -> bool:
    """Tell whether there is a current build whose own files are damaged or gone."""
    build = current(database)
    return build is not None and not is_intact(folder_of(project, build.folder))


def unfinished(database: sqlite3.Connection, project: Path) -> list[Message]:
    """Say what the next build has to do."""
    added, changed = behind(database)
    notes = [Message("map.lost")] if is_lost(database, project) else []
    notes += [Message("map.unmapped", documents=added)] if added else []
    notes += [Message("map.gaps")] if _has_gaps(database) else []
    return notes + ([Message("map.changed", documents=changed)] if changed else [])


def _has_gaps(database: sqlite3.Connection) -> bool:
    """Tell whether removed documents have left the map since it was built, and others have not."""
    if not database.execute(f"{REMOVED_DOCUMENTS} LIMIT 1").fetchone():
        return False
    query = f"SELECT DISTINCT (document & {DOCUMENT_BITS}) IN ({REMOVED_DOCUMENTS}) FROM past_places LIMIT 2"
    return len(database.execute(query).fetchall()) == 2


@contextmanager
def drafting(project: Path, name: str | None = None) -> Iterator[tuple[Path, sqlite3.Connection]]:
    """Make a new build's folder, with an empty database. When the block ends its files are safely on disk."""
    folder = project / FOLDER / (name or new_name())
    folder.mkdir(parents=True)
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as draft:
            # Nobody reads the file before it is whole, so it needs no journal and only one flush.
            draft.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            yield folder, draft
            draft.commit()
        checksums.seal(folder, _PARTS)
        for file in folder.iterdir():
            with file.open("rb+") as written:
                os.fsync(written.fileno())
    except BaseException:
        checksums.remove(folder, _PARTS)  # a full disk needs the room
        raise


def swap_in(database: sqlite3.Connection, build: Build, next_region: int) -> None:
    """Make this build the current one. It gets the next number."""
    row = asdict(build) | {"number": None, "next_region": next_region}
    database.execute(f"INSERT INTO builds ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def show_corrected(database: sqlite3.Connection, build: Build, corrected: str) -> None:
    """Give readers another corrected copy of the build."""
    database.execute("UPDATE builds SET corrected = ? WHERE number = ?", (corrected, build.number))


def lose_corrected(database: sqlite3.Connection) -> None:
    """Have the next reader replay the edits, which have changed."""
    database.execute("UPDATE builds SET corrected = 'lost' WHERE number = (SELECT max(number) FROM builds)")


def lose_all(database: sqlite3.Connection, *, has_layout: bool) -> None:
    """Give up every build's files and labels. With no layout left either, the project has no map any more."""
    database.execute("UPDATE builds SET folder = 'lost', corrected = NULL")
    database.execute("UPDATE past_regions SET label = '[]'")
    if not has_layout:
        database.execute("DELETE FROM builds")
        database.execute("DELETE FROM past_regions")


def kept(database: sqlite3.Connection) -> set[str]:
    """Name the folders of the builds that stay."""
    newest = database.execute("SELECT folder, corrected FROM builds ORDER BY number DESC LIMIT ?", (KEPT,))
    return {folder for row in newest for folder in row if folder}


def sweep(database: sqlite3.Connection, project: Path, *spared: str) -> None:
    """Delete old builds that nobody reads, and drafts that were never finished."""
    wanted = kept(database).union(spared)
    for folder in (project / FOLDER).glob("[0-9a-f]" * 32):
        if folder.name not in wanted:
            checksums.remove(folder, _PARTS)
