"""Open a project's database with one build's tables (build.sql) beside it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from citu.model.errors import MapLostError
from citu.store import builds
from citu.store.database import connect, uri_of

AMONG = "IN (SELECT value FROM json_each(?))"
"""SQL for being in a list, which is passed as JSON so that it may have any length."""

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@cache
def schema() -> str:
    return (files("citu.atlas") / "build.sql").read_text(encoding="utf-8")


def address(build: Path) -> str:
    """Give the URI of a finished build's database, which never changes."""
    return f"{uri_of(build / builds.FILE_NAME)}?mode=ro&immutable=1"


@cache
def _no_map() -> bytes:
    database = sqlite3.connect(":memory:")
    database.executescript(schema() + "INSERT INTO frame VALUES (0, 0, 0, 0);")
    return database.serialize()


@dataclass(frozen=True)
class Tables:
    project: Path
    build: Path | None
    """The build's folder. Before the first build the tables are empty, so that all else reads the same."""

    @contextmanager
    def connect(self) -> Iterator[sqlite3.Connection]:
        """Open a connection of the caller's own, with the build's tables under `built`.

        SQLite looks for a table's bare name in the order of attaching, so one that the build lacks is found empty.
        """
        if self.build and not builds.is_intact(self.build):
            raise MapLostError("map.lost")
        with connect(self.project) as database:
            if self.build:
                database.execute("ATTACH ? AS built", (address(self.build),))
            blank = "blank" if self.build else "built"
            database.execute(f"ATTACH ':memory:' AS {blank}")
            database.deserialize(_no_map(), name=blank)
            yield database
