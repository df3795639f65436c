"""Make a removal final: delete the source's texts, and all that was made of them, from the disk."""

import json
import sqlite3
from dataclasses import replace
from pathlib import Path

from citu import crawling, importers
from citu.atlas.text import index
from citu.model.document import Document
from citu.model.edits import Edit
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.passages import document_of
from citu.sources import removing
from citu.store import builds, edits, locks, project_files, sources, watching
from citu.store.database import connect, transaction
from citu.store.sources import Given

_AMONG = "IN (SELECT value FROM json_each(?))"
_LABEL_PARTS = " · "


def erase(folder: Path, source: Given) -> None:
    """Erase a source. It stays listed until all is gone, so that work which is cut short can be done again."""
    parts = list(removing.parts(folder))
    with watching.stage(Message("waits.erasing")), connect(folder) as whole:
        with locks.idle(folder, *parts), builds.lock(folder):
            whole.execute("PRAGMA secure_delete = ON")
            sources.mark(whole, source.number, "erasing")
            own = sources.documents(whole)[source.number]
            ids = removing.ids_of(whole, own)
            gone = own - _given_by_others(whole, source)
            _hand_over(whole, source, own - gone)
            emptied = [part for part in parts if not _erase_copies(part, whole, ids, gone)]
            with watching.stage(None, 0.1), transaction(whole):
                if source.kind == "site":
                    for site in sources.sites(whole)[source.place]:
                        crawling.forget(whole, site)
                if own:
                    _delete(whole, gone)
                importers.forget(whole, source.place)
            sources.sweep_uploads(whole, folder)
            with watching.stage(None, 0.6):
                _scrub(whole, folder)
            with transaction(whole):
                sources.delete(whole, source.number)
            _empty_log(whole, folder)
        for part in emptied:
            project_files.delete(part)


def _given_by_others(whole: sqlite3.Connection, source: Given) -> set[int]:
    """Give what other sources give. One that is removed counts too, since that can still be undone."""
    others = [other.number for other in sources.read_all(whole) if other.removal != "erasing"]
    documents = sources.documents(whole)
    return set().union(*(documents[number] for number in others if number != source.number))


def _hand_over(whole: sqlite3.Connection, source: Given, shared: set[int]) -> None:
    """Leave each shared document as another source gives it: under that one's name, and with its words."""
    with transaction(whole):
        for number in shared:
            importers.disown(whole, number, source)


def _erase_copies(part: Path, whole: sqlite3.Connection, ids: dict[int, str], gone: set[int]) -> bool:
    """Erase the documents from a map of a selection, and give whether any others are left in it."""
    with connect(part) as copies, builds.lock(part):
        held = removing.copied(copies, ids)
        with transaction(copies):
            for number in held - gone:
                row = whole.execute("SELECT * FROM documents WHERE number = ?", (number,)).fetchone()
                copies.execute(f"REPLACE INTO documents VALUES ({', '.join('?' * len(row))})", tuple(row))
                copies.execute("DELETE FROM versions WHERE document = ?", (number,))
            if held:
                _delete(copies, held & gone)
        _scrub(copies, part)
        return copies.execute("SELECT 1 FROM documents").fetchone() is not None


def _delete(database: sqlite3.Connection, gone: set[int]) -> None:
    """Delete the documents' rows, and the map's phrases. Its layout stays, for the next build to go on from."""
    numbers = (json.dumps(list(gone)),)
    for table in ("versions", "readings", "known_rows", "source_documents", "trials"):
        database.execute(f"DELETE FROM {table} WHERE document {_AMONG}", numbers)
    database.execute(f"DELETE FROM documents WHERE number {_AMONG}", numbers)
    for edit in edits.read_all(database):
        edits.delete(database, edit.number)
        if kept := _without(database, edit, gone):
            edits.put(database, kept)
    places = [number for (number,) in database.execute("SELECT document FROM past_places")]
    out = gone | edits.removed(database)
    left = [number for number in places if document_of(number) not in out]
    database.execute(f"DELETE FROM past_places WHERE document NOT {_AMONG}", (json.dumps(left),))
    builds.lose_all(database, has_layout=bool(left))


def _without(database: sqlite3.Connection, edit: Edit, gone: set[int]) -> Edit | None:
    """Give a correction without the titles and labels that came from these documents, if it has a subject left."""
    left = [number for number in edit.documents if document_of(number) not in gone]
    if edit.documents and not left:
        return None
    if len(left) < len(edit.documents):
        query = "SELECT text, title FROM documents WHERE number = ?"
        first = database.execute(query, (document_of(left[0]),)).fetchone()
        words = [Document(*first).heading if first else "…"] if edit.words else []
        edit = replace(edit, documents=left, words=words, reprints=min(edit.reprints, len(left) - 1))
    if edit.answers:  # a model may repeat anything that it was sent
        sound = [
            at for at, answer in enumerate(edit.answers) if gone.isdisjoint(map(document_of, answer.sources))
        ]
        if not sound:
            return None
        edit = replace(
            edit, regions=[edit.regions[at] for at in sound], answers=[edit.answers[at] for at in sound]
        )
    regions = [replace(region, label=_held(database, region.label)) for region in edit.regions]
    return replace(edit, regions=regions)


def _held(database: sqlite3.Connection, label: str) -> str:
    """Keep those of a label's phrases that a document still holds."""
    query = "SELECT 1 FROM documents WHERE instr(title, ?1) OR instr(text, ?1)"
    phrases = [
        phrase for phrase in label.split(_LABEL_PARTS) if database.execute(query, (phrase,)).fetchone()
    ]
    return _LABEL_PARTS.join(phrases) or "…"


def _scrub(database: sqlite3.Connection, folder: Path) -> None:
    """Delete the builds, caches and logs, and write the database anew without its free pages.

    A map that `_delete` has not given up, now or in work that was cut short, holds nothing of the source.
    """
    if not builds.current(database) or builds.is_lost(database, folder):
        with index.paused(folder):
            project_files.delete_derived(folder)
    database.execute("VACUUM")
    _empty_log(database, folder)


def _empty_log(database: sqlite3.Connection, folder: Path) -> None:
    is_read, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_read:
        raise UserError("sources.in_use", file=folder)
