"""Open the project's SQLite file, creating it on request and refusing one that is damaged or not ours."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from citu.errors import UserError
from citu.store import faults
from citu.store.links import refuse_links

FILE_NAME = "citu.sqlite"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"citu")
BUSY_SECONDS = 60
ALWAYS_CHECKED_BYTES = 32 * 2**20
"""Up to this size, every page is checked before anyone notices."""


def exists(folder: Path) -> bool:
    with faults.explained(folder):
        return (folder / FILE_NAME).is_file()


def address(file: Path) -> str:
    """The URI to open. In a read-only folder SQLite cannot make the log that even a reader needs."""
    is_frozen = not os.access(file.parent, os.W_OK) and not Path(f"{file}-wal").exists()
    return file.resolve().as_uri() + ("?mode=ro&immutable=1" if is_frozen else "")


@contextmanager
def connect(folder: Path, *, create: bool = False, thorough: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection in autocommit mode. Group writes with `transaction`.

    With `create` or `thorough`, which begin long writes, even a large file is first checked page by page.
    """
    file = folder / FILE_NAME
    with faults.explained(folder):
        refuse_links(folder)
        if not exists(folder):
            if not create:
                raise UserError(
                    f"There is no project in {folder}. Start one with `citu map URL` or `citu add FILE`."
                )
            _create(file)
        status = file.stat()
        if not status.st_size:  # SQLite would take it for a new database, and delete its log
            raise faults.damaged(folder)
        if status.st_size <= ALWAYS_CHECKED_BYTES:
            _vet(file, (status.st_ino, status.st_size, status.st_mtime_ns), every_page=True)
        else:
            _vet(file, (status.st_ino,), every_page=create or thorough)
        with _open(address(file)) as database:
            _check_format(database, file)
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA synchronous = NORMAL")
            yield database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """All of the block's writes or none. The write lock is taken first, so that writers queue."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _open(uri: str) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    database.execute("PRAGMA trusted_schema = OFF")
    return closing(database)


def _create(file: Path) -> None:
    """It gets its name only once it is whole, so an empty file under that name is a damaged one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_name("citu-start.lock")):
        if file.exists():  # another process was quicker
            return
        if (log := Path(f"{file}-wal")).exists():
            raise UserError(f"{file} is missing, but its log is there. Put it back, or delete {log.name}.")
        draft = Path(f"{file}.draft")
        draft.unlink(missing_ok=True)
        with _open(draft.resolve().as_uri()) as database:
            database.executescript(
                f"""PRAGMA journal_mode = OFF; BEGIN; {_schema()}
                PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};
                COMMIT; PRAGMA journal_mode = WAL;"""
            )
        draft.replace(file)


@lru_cache(maxsize=64)
def _vet(file: Path, _state: tuple[int, ...], *, every_page: bool) -> None:
    """Once for each state of the file. A connection that could write would fold a left-over log into it."""
    uri = address(file)
    if "?" not in uri and any(Path(f"{file}-{log}").exists() for log in ("wal", "journal")):
        uri += "?mode=ro"
    with _open(uri) as database:
        try:
            _check_format(database, file)
            tables, programs = _shape(database)
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema
            raise faults.damaged(file.parent) from error
        our_tables, our_programs = _our_shape()
        if not programs <= our_programs:
            raise UserError(
                f"{file} holds triggers or views that citu did not make, so it was not opened. "
                "Drop them, or choose another folder with -p."
            )
        if not our_tables <= tables or programs != our_programs:
            raise faults.damaged(file.parent)
        if every_page and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise faults.damaged(file.parent)


def _check_format(database: sqlite3.Connection, file: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise UserError(f"{file} is not a citu project. Choose another folder with -p.")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise UserError(f"{file} has format {version}, from a newer citu. Upgrade citu to open it.")


def _shape(database: sqlite3.Connection) -> tuple[set[tuple[str, str]], set[str]]:
    """The tables' columns, and all that SQLite would run on its own."""
    columns = database.execute(
        """SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table' AND rootpage"""
    ).fetchall()
    programs = database.execute("SELECT sql FROM sqlite_master WHERE NOT ifnull(rootpage, 0)")
    return set(columns), {" ".join(str(sql).split()) for (sql,) in programs}


@cache
def _our_shape() -> tuple[set[tuple[str, str]], set[str]]:
    with _open(":memory:") as database:
        database.executescript(_schema())
        return _shape(database)


def _schema() -> str:
    return (files("citu.store") / "schema.sql").read_text(encoding="utf-8")
