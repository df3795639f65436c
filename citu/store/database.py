"""Open the project's SQLite file, creating or migrating it as needed, and refusing one that is damaged or not ours."""

import atexit
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock

from citu.model.errors import UserError
from citu.store import faults, inspections, watching
from citu.store.migrations import FORMAT_VERSION, migrate, version_of
from citu.store.replacing import patiently
from citu.store.symlinks import refuse_links

FILE_NAME = "citu.sqlite"
APPLICATION_ID = int.from_bytes(b"citu")
BUSY_SECONDS = 60
ALWAYS_CHECKED_BYTES = 32 * 2**20
"""Up to this size, every page is checked before anyone notices."""


def exists(folder: Path) -> bool:
    with faults.explained(folder):
        return (folder / FILE_NAME).is_file()


def is_writable(folder: Path) -> bool:
    return os.access(folder, os.W_OK) and os.access(folder / FILE_NAME, os.W_OK)


def uri_of(file: Path) -> str:
    """Give the URI by which SQLite finds the file. It refuses the host that `as_uri` gives for a network drive."""
    return f"file:{quote(os.fsencode(file.resolve()))}"


def address(file: Path) -> str:
    """The URI to open. In a read-only folder SQLite cannot make the log that even a reader needs."""
    is_frozen = not os.access(file.parent, os.W_OK) and not Path(f"{file}-wal").exists()
    return uri_of(file) + ("?mode=ro&immutable=1" if is_frozen else "")


@contextmanager
def connect(folder: Path, *, create: bool = False, thorough: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection in autocommit mode. Group writes with `transaction`.

    With `create` or `thorough`, which begin long writes, even a large file is first checked page by page,
    unless it has lately been.
    """
    file = folder / FILE_NAME
    with faults.explained(folder):
        refuse_links(folder)
        if not exists(folder):
            if not create:
                raise UserError("store.no_project", folder=folder)
            _create(file)
        state = inspections.state_of(file)
        inspected = _inspect(file, state, thorough=create or thorough)
        with _open(address(file)) as database:
            is_current = _check_format(database, file) == FORMAT_VERSION
            if not is_current and is_writable(folder):
                migrate(database)
                is_current = True
            with nullcontext(database) if is_current else _open(_migrated_copy(file, state)) as usable:
                usable.row_factory = sqlite3.Row
                usable.execute("PRAGMA synchronous = NORMAL")
                yield usable
        with suppress(FileNotFoundError):  # the block may have deleted the project
            if inspected and inspections.state_of(file) != state:
                inspections.record(file, inspected)


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """All of the block's writes or none. The write lock is taken first, so that writers queue."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def copy(database: sqlite3.Connection, file: Path) -> None:
    """Write the database as it is at one moment, without the free pages in which deleted texts may linger."""
    database.execute("VACUUM INTO ?", (uri_of(file),))


def _open(uri: str) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    database.execute("PRAGMA trusted_schema = OFF")
    watching.watch_statements(database)
    return closing(database)


def _create(file: Path) -> None:
    """It gets its name only once it is whole, so an empty file under that name is a damaged one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_name("citu-start.lock")):
        if file.exists():  # another process was quicker
            return
        if (log := Path(f"{file}-wal")).exists():
            raise UserError("store.only_log", file=file, log=log.name)
        draft = Path(f"{file}.draft")
        draft.unlink(missing_ok=True)
        with _open(uri_of(draft)) as database:
            database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA application_id = {APPLICATION_ID}")
            migrate(database)
            database.execute("PRAGMA journal_mode = WAL")
        patiently(lambda: draft.replace(file))


@cache
def _migrated_copy(file: Path, _state: tuple[int, ...]) -> str:
    """Give the URI of a private copy in today's format, for an older project that cannot be written to."""
    copy = scratch_folder() / FILE_NAME
    with _open(address(file)) as original, _open(uri_of(copy)) as database:
        original.backup(database)
        migrate(database)
    return f"{uri_of(copy)}?mode=ro&immutable=1"


def scratch_folder() -> Path:
    """Make a private folder that lasts until this process ends, for what a read-only project cannot hold."""
    folder = tempfile.mkdtemp(prefix="citu-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _inspect(file: Path, state: tuple[int, int, int], *, thorough: bool) -> int | None:
    """Refuse a file that is damaged or not ours. Of a large one, give when it was last found whole, if that holds."""
    inode, size, _ = state
    if not size:  # SQLite would take it for a new database, and delete its log
        raise UserError("store.damaged", folder=file.parent)
    if size <= ALWAYS_CHECKED_BYTES:
        _vet(file, state, every_page=True)
        return None
    inspected = inspections.passed(file)
    if inspected or not thorough:
        _vet(file, (inode,), every_page=False)
    else:
        _vet(file, (*state, inspected := int(time.time())), every_page=True)
        inspections.record(file, inspected)
    return inspected


@lru_cache(maxsize=64)
def _vet(file: Path, _state: tuple[int, ...], *, every_page: bool) -> None:
    """Check the file, once for each state of it.

    It is opened read-only: a connection that could write would fold a left-over log into it.
    """
    uri, damaged = address(file), UserError("store.damaged", folder=file.parent)
    if "?" not in uri and any(Path(f"{file}-{log}").exists() for log in ("wal", "journal")):
        uri += "?mode=ro"
    with _open(uri) as database:
        database.execute("BEGIN")  # the version and the tables of one moment, also during a migration
        try:
            version = _check_format(database, file)
            tables, programs = _shape(database)
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema
            raise damaged from error
        our_tables, our_programs = _our_shape(version)
        if not programs <= our_programs:
            raise UserError("store.foreign_triggers", file=file)
        if not our_tables <= tables or programs != our_programs:
            raise damaged
        if every_page and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise damaged


def _check_format(database: sqlite3.Connection, file: Path) -> int:
    """Give the format's version, if it is one that we can open."""
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise UserError("store.not_a_project", file=file)
    version = version_of(database)
    if version > FORMAT_VERSION:
        raise UserError("store.newer_format", file=file, version=version)
    if version < 1:
        raise UserError("store.damaged", folder=file.parent)
    return version


def _shape(database: sqlite3.Connection) -> tuple[set[tuple[str, str]], set[str]]:
    """The tables' columns, and all that SQLite would run on its own."""
    columns = database.execute(
        """SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table' AND rootpage"""
    ).fetchall()
    programs = database.execute("SELECT sql FROM sqlite_master WHERE NOT ifnull(rootpage, 0)")
    return set(columns), {" ".join(str(sql).split()) for (sql,) in programs}


@cache
def _our_shape(version: int) -> tuple[set[tuple[str, str]], set[str]]:
    with _open(":memory:") as database:
        migrate(database, version)
        return _shape(database)
