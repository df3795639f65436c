"""Store the edits, in the order in which they were made."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from filelock import FileLock

Kind = Literal[
    "ban_phrase",
    "add_phrase",
    "merge_phrases",
    "rename_region",
    "merge_regions",
    "move",
    "exclude",
    "remove_source",
]
Problem = Literal["region_gone", "regions_apart", "documents_gone", "phrase_gone"]


class NoPlaceError(Exception):
    """An edit does not fit this map. It is raised before anything is changed."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@dataclass(frozen=True)
class Anchor:
    """A region as it was when it was edited."""

    id: int
    drawing: int
    """The last build that was drawn afresh. After another, the id means nothing."""
    label: str
    size: int
    sample: Sequence[int]
    """Of its documents, from the most to the least typical."""
    newest: int
    """The highest document number on the map."""


@dataclass(frozen=True)
class Edit:
    kind: Kind
    words: Sequence[str] = ()
    """The phrases, the new name or the source. Of an edit of documents, the first one's title."""
    regions: Sequence[Anchor] = ()
    documents: Sequence[int] = ()
    number: int = 0


def lock(folder: Path) -> FileLock:
    """Held to write, swap in or sweep a build's folder, so an edit waits only while a build is saved."""
    return FileLock(folder / "citu-edit.lock")


def read_all(database: sqlite3.Connection) -> list[Edit]:
    return [
        Edit(kind, json.loads(words), [Anchor(**a) for a in json.loads(regions)], json.loads(held), number)
        for number, _, kind, words, regions, held in database.execute("SELECT * FROM edits ORDER BY number")
    ]


def next_number(database: sqlite3.Connection) -> int:
    row = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'edits'").fetchone()
    return int(row[0]) + 1 if row else 1


def put(database: sqlite3.Connection, edit: Edit) -> None:
    lists = edit.words, [asdict(anchor) for anchor in edit.regions], edit.documents
    made = datetime.now(UTC).isoformat(timespec="seconds")
    database.execute(
        "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)", (edit.number, made, edit.kind, *map(json.dumps, lists))
    )


def excluded_by(database: sqlite3.Connection, edit: Edit) -> Sequence[int]:
    """A removed source also takes the documents that it gives later."""
    if edit.kind == "remove_source":
        return [
            row[0] for row in database.execute("SELECT number FROM documents WHERE source = ?", edit.words)
        ]
    return edit.documents if edit.kind == "exclude" else ()
