"""The search index: a cache beside the builds that may lag behind the documents, or be missing.

It holds the texts as `scanning.py` searches them, so that a search need not read and fold them again.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from citu.model.messages import Message
from citu.model.query import bridged
from citu.model.settings import Progress
from citu.store import builds, watching
from citu.store.database import address, connect, transaction
from citu.store.faults import is_damage
from citu.store.revisions import Reach, latest, witness

if TYPE_CHECKING:  # NumPy is slow to load, and most commands do not search
    from numpy import bool_
    from numpy.typing import NDArray

    from citu.atlas.text.scanning import Block

FILE_NAME = "search.sqlite"
VERSION = 4
"""Raise it when the blocks or folding change: an index of another version is made again."""
WORTH_INDEXING, WORTH_CHARACTERS = 500, 500_000
"""Fewer documents than the first are read before anyone notices, unless they are as long as the second."""
HELD_BLOCKS = 64
"""Of 2 MB each, which stay in memory between searches."""
_TABLES = """
PRAGMA page_size = 16384;
PRAGMA journal_mode = WAL;
BEGIN;
-- A document that changes after a block's revision is passed over there, and comes again in a later block.
CREATE TABLE blocks (mark INTEGER, revision INTEGER, checksum INTEGER, numbers BLOB, units BLOB);
CREATE TABLE reach (document INTEGER, revision INTEGER, witness TEXT);
INSERT INTO reach VALUES (0, 0, '');
COMMIT;
"""
_REVISED = "number IN (SELECT document FROM revisions WHERE number > :revision) AND number <= :document"
_NEW = "number > :document"
_HELD: dict[tuple[int, ...], "Block | None"] = {}
"""The first blocks of the index that was searched last, by their rows. Each has a random mark."""


class DamageError(Exception):
    """The index is not as it was written."""


@contextmanager
def reading(folder: Path, database: sqlite3.Connection) -> Iterator[tuple[sqlite3.Connection | None, Reach]]:
    """Open the index as it is at this moment, if there is a usable one."""
    file = folder / builds.FOLDER / FILE_NAME
    # A finished index has no rollback journal, and one that is put there can name a file to delete.
    if not file.exists() or Path(f"{file}-journal").exists():
        yield None, Reach()
        return
    with closing(sqlite3.connect(address(file), uri=True)) as index:
        index.execute("BEGIN")
        reach = _reach(index, database)
        yield (None, Reach()) if reach is None else (index, reach)


def backlog(folder: Path) -> int:
    """Count about how many documents a search has to read, or give 0 if they are not worth indexing."""
    with connect(folder) as database, reading(folder, database) as (_, reach):
        behind = sum(latest(database)) - sum(reach)
        if not 0 < behind < WORTH_INDEXING:
            return max(behind, 0)
        characters = sum(
            database.execute(
                f"SELECT total(length(text)) FROM documents WHERE {part}", reach._asdict()
            ).fetchone()[0]
            for part in (_REVISED, _NEW)
        )
    return behind if characters >= WORTH_CHARACTERS else 0


def stored_blocks(
    index: sqlite3.Connection, database: sqlite3.Connection
) -> Iterator[tuple["Block", "NDArray[bool_]"]]:
    """Give each block, with text → whether its document is still the same."""
    import numpy as np

    with _as_damage():
        listed = index.execute("SELECT rowid, mark, revision + 0, checksum FROM blocks").fetchall()
        oldest = min((revision for _, _, revision, _ in listed), default=0)
    rows = database.execute("SELECT number, document FROM revisions WHERE number > ?", (oldest,))
    changes = np.fromiter(map(tuple, rows), np.dtype((np.int64, 2)))
    held = {row: _HELD.get(row) for row in listed[:HELD_BLOCKS]}
    for row in watching.counted(listed, len(listed), Message("waits.searching")):
        block = held.get(row) or _read_block(index, *row)
        if row in held:
            held[row] = block
        yield block, ~np.isin(block.numbers, changes[changes[:, 0] > row[2], 1])
    _HELD.clear()
    _HELD.update(held)


def _read_block(index: sqlite3.Connection, row: int, _mark: int, revision: int, checksum: int) -> "Block":
    import numpy as np

    from citu.atlas.text.scanning import Block

    def blob(name: str) -> bytes:
        with index.blobopen("blocks", name, row, readonly=True) as opened:
            return opened.read()

    with _as_damage():
        block = Block(np.frombuffer(blob("numbers"), "<i8"), np.frombuffer(blob("units"), "<u2"))
        if checksum != _checksum(block, revision):
            raise DamageError
    return block


def missing_blocks(database: sqlite3.Connection, reach: Reach) -> Iterator["Block"]:
    """Read what is new or changed beyond a reach, the changed documents first."""
    from citu.atlas.text.scanning import blocks

    total, done = sum(latest(database)) - sum(reach), 0
    for part in (_REVISED, _NEW):
        query = f"SELECT number, title, text FROM documents WHERE {part} ORDER BY number"
        rows = database.execute(query, reach._asdict())
        for block in blocks((number, bridged(title), bridged(text)) for number, title, text in rows):
            yield block
            watching.advance((done := done + len(block.numbers)) / max(total, 1), Message("search.preparing"))


def extend(folder: Path, progress: Progress | None = None) -> None:
    """Take in what is new or changed. Does nothing in a read-only project, or while another process does it."""
    place = folder / builds.FOLDER
    if not os.access(place if place.exists() else folder, os.W_OK):
        return
    place.mkdir(exist_ok=True)
    file = place / FILE_NAME
    with (
        watching.watched(progress),
        watching.stage(Message("search.preparing")),
        suppress(Timeout),
        FileLock(f"{file}.lock", blocking=False),
        connect(folder) as database,
    ):
        with reading(folder, database) as (usable, reach):
            pass
        if usable is None:
            _delete(file)
        with _deleted_if_damaged(file), closing(sqlite3.connect(file, isolation_level=None)) as index:
            index.executescript(f"{'' if usable else _TABLES} PRAGMA synchronous = NORMAL;")
            database.execute("BEGIN")  # the texts of one moment
            _take_in(index, database, reach)


def _take_in(index: sqlite3.Connection, database: sqlite3.Connection, reach: Reach) -> None:
    """Each block of new documents is committed, so an interruption loses little. The changed ones go with the first."""
    goal = latest(database)

    def commit(document: int) -> None:
        reached = Reach(document, goal.revision)
        index.execute(
            "REPLACE INTO reach (rowid, document, revision, witness) VALUES (1, ?, ?, ?)",
            (*reached, _witness(database, reached)),
        )
        index.commit()
        index.execute("BEGIN IMMEDIATE")

    with transaction(index):
        for block in missing_blocks(database, reach):
            row = goal.revision, _checksum(block, goal.revision), block.numbers.data, block.units.data
            index.execute("INSERT INTO blocks VALUES (random(), ?, ?, ?, ?)", row)
            if (last := int(block.numbers[-1])) > reach.document:
                commit(last)
        commit(goal.document)


def _checksum(block: "Block", revision: int) -> int:
    """A plain sum, as it is taken again at every reading. It tells a lost page or a flipped bit."""
    whole = len(block.units) // 4 * 4
    parts = block.numbers, block.units[:whole].view("<u8"), block.units[whole:]
    return (revision + len(block.units) + sum(int(part.sum()) for part in parts)) % (2**63 - 1)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, TypeError, ValueError) as error:
        raise DamageError from error


@contextmanager
def paused(folder: Path) -> Iterator[None]:
    """Wait for whoever extends the index, and let nobody do so during the block."""
    with FileLock(folder / builds.FOLDER / f"{FILE_NAME}.lock"):
        yield


def discard(folder: Path) -> None:
    file = folder / builds.FOLDER / FILE_NAME
    with suppress(OSError), FileLock(f"{file}.lock", blocking=False):  # Timeout is an OSError
        _delete(file)


@contextmanager
def _deleted_if_damaged(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        _delete(file)


def _delete(file: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)


def _reach(index: sqlite3.Connection, database: sqlite3.Connection) -> Reach | None:
    try:
        document, revision, seen = index.execute("SELECT * FROM reach").fetchone()
    except (sqlite3.DatabaseError, TypeError, ValueError):  # half made, or damaged
        return None
    reach = Reach(document, revision)
    return reach if seen == _witness(database, reach) else None


def _witness(database: sqlite3.Connection, reach: Reach) -> str:
    return f"{VERSION} {witness(database, reach)}"
