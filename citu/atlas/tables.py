"""Open a project's database with one build's tables (build.sql) beside it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from citu.model.errors import MapLostError
from citu.store import builds
from citu.store.database import connect, uri_of
from citu.store.faults import explained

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
        """Give a connection to read by, with the build's tables under `built`.

        SQLite looks for a table's bare name in the order of attaching, so one that the build lacks is found empty.
        """
        if (shared := _SHARED.get()) is None:
            with self._opened() as database:
                yield database
            return
        closing, connections = shared
        if self not in connections:
            connections[self] = closing.enter_context(self._opened())
        with explained(self.project):
            yield connections[self]

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        if self.build and not builds.is_intact(self.build):
            raise MapLostError("map.lost")
        with connect(self.project) as database:
            if self.build:
                database.execute("ATTACH ? AS built", (address(self.build),))
            blank = "blank" if self.build else "built"
            database.execute(f"ATTACH ':memory:' AS {blank}")
            database.deserialize(_no_map(), name=blank)
            yield database


_SHARED: ContextVar[tuple[ExitStack, dict[Tables, sqlite3.Connection]] | None] = ContextVar(
    "shared", default=None
)


@contextmanager
def sharing_connections() -> Iterator[None]:
    """Let all reading of maps in the block share its connections, as opening one takes longer than most queries.

    Nothing that reads may outlast the block, as an iterator might.
    """
    with ExitStack() as closing:
        closing.callback(_SHARED.reset, _SHARED.set((closing, {})))
        yield
