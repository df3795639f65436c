"""The search index: a cache beside the builds that may lag behind the documents, or be missing.

It holds the tokens of `model/query.py`, and each term is a phrase, so it answers exactly as a scan would.
"""

import json
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from citu.model.messages import Message
from citu.model.query import DIGITS, QUOTES, Query, Term, bridged, word_class
from citu.model.settings import Progress
from citu.store import builds
from citu.store.database import address, connect, transaction
from citu.store.faults import is_damage
from citu.store.revisions import Reach, latest, witness
from extraction.folding import FOLDED

FILE_NAME = "search.sqlite"
TOKENS_VERSION = 3
"""Raise it when tokens or folding change: an index of another version is made again."""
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
CREATE TABLE entries (entry INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER UNIQUE);
CREATE TABLE reach (document INTEGER, revision INTEGER, witness TEXT);
INSERT INTO reach VALUES (0, 0, '');
COMMIT;
"""


_SPACE = "\uff00"
_NUMBER, _SPACES = re.compile(f"[{DIGITS}]+"), re.compile(f"{_SPACE}[ {_SPACE}]+")


class _Tokens(dict[int, str]):
    """Character → what FTS5's tokenizer, which splits at spaces, is given for it."""

    def __missing__(self, code: int) -> str:
        character = chr(FOLDED[code])
        if word_class(character):
            token = character
        elif character in QUOTES:
            token = " "
        elif character.isspace():
            token = f" {_SPACE} "
        else:  # the tokenizer would drop ASCII signs. No folded text has their full-width forms
            token = f" {chr(ord(character) + 0xFEE0) if character.isascii() else character} "
        self[code] = token
        return token


_TOKENS = _Tokens()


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
    """Count about how many documents a search has to scan, or give 0 if they are not worth indexing."""
    with connect(folder) as database, reading(folder, database) as (_, reach):
        behind = sum(latest(database)) - sum(reach)
    return behind if behind >= WORTH_INDEXING else 0


def look_up(index: sqlite3.Connection, query: Query) -> list[int]:
    phrases: list[str] = []

    def condition(part: Query | Term) -> str:
        if isinstance(part, Term):
            tokens = " ".join(map(_tokens, part.tokens))
            phrases.append(f'"{tokens}"' + "*" * part.is_prefix)
            return "entry IN (SELECT rowid FROM tokens(?))"
        joined = (" AND " if part.needs == "all" else " OR ").join(map(condition, part.parts))
        return f"NOT ({joined})" if part.needs == "none" else f"({joined})"

    # As one row: for each of many, Python's lock would be given up to any other busy thread.
    found = index.execute(f"SELECT json_group_array(document) FROM entries WHERE {condition(query)}", phrases)
    return list(json.loads(found.fetchone()[0]))


def extend(folder: Path, progress: Progress = lambda *_: None, seconds: float = float("inf")) -> None:
    """Take in what is new or changed. Does nothing in a read-only project, or while another process does it."""
    place = folder / builds.FOLDER
    if not os.access(place if place.exists() else folder, os.W_OK):
        return
    place.mkdir(exist_ok=True)
    file, deadline = place / FILE_NAME, time.monotonic() + seconds
    with suppress(Timeout), FileLock(f"{file}.lock", blocking=False), connect(folder) as database:
        with reading(folder, database) as (usable, reach):
            pass
        if usable is None:
            _delete(file)
        with _deleted_if_damaged(file), closing(sqlite3.connect(file, isolation_level=None)) as index:
            index.executescript(f"PRAGMA synchronous = NORMAL; {'' if usable else _TABLES}")
            while time.monotonic() < deadline and reach != (goal := latest(database)):
                progress(Message("search.preparing"), sum(reach) / max(1, sum(goal)))
                with transaction(index):
                    reach = _take_batch(index, database, reach, goal)
                    index.execute(
                        "REPLACE INTO reach (rowid, document, revision, witness) VALUES (1, ?, ?, ?)",
                        (*reach, _witness(database, reach)),
                    )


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


def _take_batch(index: sqlite3.Connection, database: sqlite3.Connection, reach: Reach, goal: Reach) -> Reach:
    fields = "documents.number, title, text"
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
        for position, number, title, text in rows:
            entry = index.execute("REPLACE INTO entries VALUES (NULL, ?)", (number,)).lastrowid
            index.execute(
                "INSERT INTO tokens (rowid, title, text) VALUES (?, ?, ?)",
                (entry, _tokens(bridged(title)), _tokens(bridged(text))),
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
    return reach if seen == _witness(database, reach) else None


def _witness(database: sqlite3.Connection, reach: Reach) -> str:
    return f"{TOKENS_VERSION} {witness(database, reach)}"


def _tokens(text: str) -> str:
    return _SPACES.sub(f"{_SPACE} ", _NUMBER.sub(r" \g<0> ", text.translate(_TOKENS)))
