"""Which documents the current build has that the one before had not. An edit makes no build."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from citu.atlas import Atlas
from citu.store import builds


@dataclass(frozen=True)
class Earlier:
    finished: str
    last_document: int
    """Numbers are never reused, so all higher ones are new."""
    added: int


@contextmanager
def beside_earlier(folder: Path, atlas: Atlas) -> Iterator[tuple[sqlite3.Connection, Earlier | None]]:
    """The atlas's connection with the build before under `earlier`, if there was one and it is still kept."""
    with atlas.connect() as database:
        row = database.execute(
            """SELECT folder, finished FROM builds
               WHERE number < (SELECT number FROM builds WHERE ? IN (folder, corrected))
               ORDER BY number DESC LIMIT 1""",
            (atlas.build,),
        ).fetchone()
        if row is None or not builds.is_intact(folder, row["folder"]):
            yield database, None
            return
        file = builds.file_of(folder, row["folder"])
        database.execute("ATTACH ? AS earlier", (f"{file.resolve().as_uri()}?mode=ro&immutable=1",))
        (last,) = database.execute(
            """SELECT max((SELECT max(document) FROM earlier.places),
                          (SELECT ifnull(max(document), 0) FROM earlier.excluded))"""
        ).fetchone()
        (added,) = database.execute(
            "SELECT count(*) FROM built.places WHERE document > ?", (last,)
        ).fetchone()
        yield database, Earlier(row["finished"], last, added)
