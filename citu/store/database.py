"""Open the project's SQLite file, creating it on request and refusing one that is not ours."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from citu.errors import UserError

FILE_NAME = "citu.sqlite"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"citu")
BUSY_SECONDS = 60


def exists(folder: Path) -> bool:
    return (folder / FILE_NAME).is_file()


def address(file: Path) -> str:
    """The URI to open. In a read-only folder SQLite cannot make the log that even a reader needs."""
    is_frozen = not os.access(file.parent, os.W_OK) and not Path(f"{file}-wal").exists()
    return file.resolve().as_uri() + ("?mode=ro&immutable=1" if is_frozen else "")


@contextmanager
def connect(folder: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection in autocommit mode. Group writes with `transaction`."""
    if create:
        folder.mkdir(parents=True, exist_ok=True)
    elif not exists(folder):
        raise UserError(f"There is no project in {folder}. Start one with `citu map URL` or `citu add FILE`.")
    uri = address(folder / FILE_NAME)
    with closing(sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)) as database:
        database.row_factory = sqlite3.Row
        _prepare(database, folder / FILE_NAME)
        yield database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """All of the block's writes or none. The write lock is taken first, so that writers queue."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    if _is_empty(database):
        database.execute("PRAGMA journal_mode = WAL")
        with transaction(database):
            if _is_empty(database):  # another process may have been quicker
                _create_tables(database)
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise UserError(f"{path} is not a citu project. Choose another folder with -p.")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise UserError(f"{path} has format {version}, from a newer citu. Upgrade citu to open it.")
    database.execute("PRAGMA synchronous = NORMAL")


def _is_empty(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _create_tables(database: sqlite3.Connection) -> None:
    # `executescript` would commit the open transaction, so the statements run one by one.
    statement = ""
    for line in (files("citu.store") / "schema.sql").read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            database.execute(statement)
            statement = ""
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
