"""The search index: a cache beside the builds that may lag behind the documents, or be missing.

Each character is a token and each term a phrase, so it answers exactly as a scan would.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from citu.model.settings import Progress
from citu.search.query import Query
from citu.store import builds
from citu.store.database import address, connect, transaction
from citu.store.faults import is_damage
from extraction.folding import FOLDED

FILE_NAME = "search.sqlite"
BATCH_CHARACTERS = 1_000_000
"""Indexed in one transaction: about a third of a second, which is all that an interruption loses."""
WORTH_INDEXING = 500
"""Fewer documents than this are scanned before anyone notices."""
_TABLES = """
PRAGMA journal_mode = WAL;
BEGIN;
CREATE VIRTUAL TABLE tokens USING fts5(title, text, content='', columnsize=0, tokenize='ascii');
INSERT INTO tokens (tokens, rank) VALUES ('hashsize', 16000000);
-- A changed document gets a new entry, as its old tokens cannot be deleted without its old text.
CREATE TABLE entries (entry INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER UNIQUE,
                      source TEXT, date TEXT, category TEXT, columns TEXT);
CREATE TABLE reach (document INTEGER, revision INTEGER, witness TEXT);
INSERT INTO reach VALUES (0, 0, '');
COMMIT;
"""


class Reach(NamedTuple):
    """The last document, and the last change to one, that have been taken in."""

    document: int = 0
    revision: int = 0


class _Tokens(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(FOLDED[code])
        is_break = character.isascii() and not character.isalnum()  # which the tokenizer would drop
        self[code] = f"x{ord(character):x} " if is_break else f"{character} "
        return self[code]


_TOKENS = _Tokens()


def latest(database: sqlite3.Connection) -> Reach:
    return Reach(
        *database.execute(
            """SELECT (SELECT ifnull(max(number), 0) FROM main.documents),
                      (SELECT ifnull(max(number), 0) FROM revisions)"""
        ).fetchone()
    )


def witness(database: sqlite3.Connection, reach: Reach) -> str:
    """Tells these documents from those of a database that was put in their place."""
    query = "SELECT (SELECT id FROM main.documents WHERE number = ?), (SELECT mark FROM revisions WHERE number = ?)"
    return repr(tuple(database.execute(query, reach).fetchone()))


def behind(reach: Reach) -> str:
    """A query for the numbers of the documents that the index lacks, or holds as they once were."""
    return f"""SELECT number FROM main.documents WHERE number > {reach.document}
               UNION SELECT document FROM revisions WHERE number > {reach.revision}"""


def folder_of(database: sqlite3.Connection) -> Path:
    return Path(database.execute("PRAGMA database_list").fetchall()[0][2]).parent


@contextmanager
def reading(database: sqlite3.Connection) -> Iterator[tuple[sqlite3.Connection | None, Reach]]:
    """The index as it is at this moment, if there is a usable one."""
    file = folder_of(database) / builds.FOLDER / FILE_NAME
    # A finished index has no rollback journal, and one that is put there can name a file to delete.
    if not file.exists() or Path(f"{file}-journal").exists():
        yield None, Reach()
        return
    with closing(sqlite3.connect(address(file), uri=True)) as index:
        index.execute("BEGIN")
        reach = _reach(index, database)
        yield (None, Reach()) if reach is None else (index, reach)


def backlog(database: sqlite3.Connection) -> int:
    """About how many documents a search has to scan."""
    with reading(database) as (_, reach):
        return sum(latest(database)) - sum(reach)


def look_up(index: sqlite3.Connection, query: Query, facts: str) -> list[int]:
    wanted = " AND ".join(f"({_any(group)})" for group in query.wanted)
    parts, values = [facts or "1"], []
    for test, terms in (("IN", wanted), ("NOT IN", _any(query.unwanted))):
        if terms:
            parts.append(f"entry {test} (SELECT rowid FROM tokens(?))")
            values.append(terms)
    rows = index.execute(f"SELECT document FROM entries WHERE {' AND '.join(parts)}", values)
    return [number for (number,) in rows]


def extend(folder: Path, progress: Progress = lambda *_: None, seconds: float = float("inf")) -> None:
    """Take in what is new or changed. Does nothing in a read-only project, or while another process does it."""
    place = folder / builds.FOLDER
    if not os.access(place if place.exists() else folder, os.W_OK):
        return
    place.mkdir(exist_ok=True)
    file, deadline = place / FILE_NAME, time.monotonic() + seconds
    with suppress(Timeout), FileLock(f"{file}.lock", blocking=False), connect(folder) as database:
        with reading(database) as (usable, reach):
            pass
        if usable is None:
            _delete(file)
        with _deleted_if_damaged(file), closing(sqlite3.connect(file, isolation_level=None)) as index:
            index.executescript(f"PRAGMA synchronous = NORMAL; {'' if usable else _TABLES}")
            while time.monotonic() < deadline and reach != (goal := latest(database)):
                progress("Preparing the search", sum(reach) / max(1, sum(goal)))
                with transaction(index):
                    reach = _take_batch(index, database, reach, goal)
                    index.execute(
                        "REPLACE INTO reach (rowid, document, revision, witness) VALUES (1, ?, ?, ?)",
                        (*reach, witness(database, reach)),
                    )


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


def _take_batch(index: sqlite3.Connection, database: sqlite3.Connection, reach: Reach, goal: Reach) -> Reach:
    fields = "documents.number, source, date, category, columns, title, text"
    if reach.revision < goal.revision:
        gone = "SELECT document FROM revisions WHERE number > ? AND document NOT IN (SELECT number FROM documents)"
        index.executemany("DELETE FROM entries WHERE document = ?", database.execute(gone, (reach.revision,)))
        part, rows = (
            "revision",
            database.execute(
                f"""SELECT revisions.number, {fields} FROM revisions JOIN documents ON documents.number = document
                WHERE revisions.number > ? AND revisions.number <= ? AND document <= ? ORDER BY 1""",
                (reach.revision, goal.revision, reach.document),
            ),
        )
    else:
        part, rows = (
            "document",
            database.execute(
                f"SELECT number, {fields} FROM documents WHERE number > ? AND number <= ? ORDER BY 1",
                (reach.document, goal.document),
            ),
        )
    characters = 0
    with closing(rows):
        for position, *facts, title, text in rows:
            entry = index.execute("REPLACE INTO entries VALUES (NULL, ?, ?, ?, ?, ?)", facts).lastrowid
            index.execute(
                "INSERT INTO tokens (rowid, title, text) VALUES (?, ?, ?)",
                (entry, _tokens(title), _tokens(text)),
            )
            characters += len(title) + len(text)
            if characters >= BATCH_CHARACTERS:
                return reach._replace(**{part: position})
    return reach._replace(**{part: getattr(goal, part)})


def _reach(index: sqlite3.Connection, database: sqlite3.Connection) -> Reach | None:
    try:
        document, revision, seen = index.execute("SELECT * FROM reach").fetchone()
    except (sqlite3.DatabaseError, TypeError, ValueError):  # half made, or damaged
        return None
    reach = Reach(document, revision)
    return reach if seen == witness(database, reach) else None


def _tokens(text: str) -> str:
    return " ".join(text.split()).translate(_TOKENS)


def _any(terms: tuple[str, ...]) -> str:
    return " OR ".join(f'"{_tokens(term)}"' for term in terms)
