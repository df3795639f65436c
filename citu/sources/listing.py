"""Describe each source: its state, its counts and what can be done with it."""

from __future__ import annotations

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from citu import crawling
from citu.importers.files.batch import path_of
from citu.model.document import Document
from citu.model.messages import Message
from citu.store import sources
from citu.store.sources import Given, Kind

State = Literal["complete", "unfinished", "empty", "changed", "missing", "removed", "erasing"]
"""A file has "changed" or is "missing" on the disk. "erasing" was cut short, and has to be done again."""
Action = Literal["resume", "update", "reread", "remove", "undo", "erase"]


@dataclass(frozen=True)
class Source:
    number: int
    kind: Kind
    name: str
    place: str
    """A file's or folder's whole path. Empty for a site or an upload."""
    state: State
    documents: int
    """All that it has given, reprints included."""
    shared: int
    """Those of them that another source gives too. They stay if this one is removed."""
    actions: tuple[Action, ...]
    read: str | None
    """When it was last read: UTC, in ISO 8601. Format 1 did not note that for files."""
    vanished: int = 0
    waiting: int = 0
    """Pages found and not yet fetched."""
    seeds: tuple[str, ...] = ()
    barren_seeds: tuple[str, ...] = ()
    """Those that led to no article while others did. Each can be removed alone."""
    notes: tuple[Message, ...] = ()
    """What is left undone, each with its next step."""


@dataclass(frozen=True)
class Change:
    """A document that the last update added, changed or found gone."""

    kind: Literal["added", "changed", "vanished"]
    id: str
    title: str
    url: str | None


def describe(database: sqlite3.Connection, folder: Path) -> list[Source]:
    listed, documents = sources.read_all(database), sources.documents(database)
    givers = Counter(number for source in listed if not source.removal for number in documents[source.number])
    described = []
    for source in listed:
        own = documents[source.number]
        shared = sum(givers[number] > (not source.removal) for number in own)
        if source.kind == "site":
            described.append(_site(database, source, len(own), shared))
        else:
            described.append(_file(folder, source, len(own), shared))
    return described


def changes(database: sqlite3.Connection) -> list[Change]:
    report = crawling.updating.report(database)
    kinds: dict[Literal["added", "changed", "vanished"], list[str]]
    kinds = {"changed": report.changed, "vanished": report.vanished, "added": report.added}
    query = """SELECT id, title, substr(text, 1, 200), url FROM documents
               WHERE id IN (SELECT value FROM json_each(?)) ORDER BY number"""
    return [
        Change(kind, id, Document(opening, title).heading, url)
        for kind, ids in kinds.items()
        for id, title, opening, url in database.execute(query, (json.dumps(ids),))
    ]


def _site(database: sqlite3.Connection, source: Given, documents: int, shared: int) -> Source:
    site = crawling.site_account(database, source.place)
    state: State = "empty" if not documents else "unfinished" if site.notes else "complete"
    actions: list[Action] = []
    if site.run and state != "complete":
        actions.append("resume")
    if site.run and documents:
        actions.append("update")
    return Source(
        *(source.number, "site", source.place, "", source.removal or state, documents, shared),
        _with_removal(source, actions),
        *(site.read, site.vanished, site.waiting, site.seeds, site.barren_seeds, site.notes),
    )


def _file(folder: Path, source: Given, documents: int, shared: int) -> Source:
    path = path_of(source.place)
    state: State = "complete" if documents else "empty"
    if path is None:
        can_read = sources.upload_file(folder, source.digest).is_file()
    else:
        state = _state_on_disk(source, path) or state
        can_read = state != "missing"
    return Source(
        *(source.number, source.kind, unquote(source.place.rpartition("/")[2]), _legible(path)),
        *(source.removal or state, documents, shared),
        _with_removal(source, ["reread"] if can_read else []),
        source.read,
    )


def _state_on_disk(source: Given, path: Path) -> State | None:
    # Only a click asks another computer: someone else's project may name any, and Windows would log in there.
    if str(path).replace("\\", "/").startswith("//"):
        return None
    try:
        modified = path.stat().st_mtime
    except (OSError, ValueError):
        return "missing"
    is_newer = source.read and modified > datetime.fromisoformat(source.read).timestamp() + 1
    return "changed" if is_newer and source.kind == "file" else None


def _legible(path: Path | None) -> str:
    return str(path or "").encode(errors="replace").decode()


def _with_removal(source: Given, actions: list[Action]) -> tuple[Action, ...]:
    if source.removal is None:
        return (*actions, "remove")
    return ("undo", "erase") if source.removal == "removed" else ("erase",)
