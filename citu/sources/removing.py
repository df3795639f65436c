"""Keep what only removed sources have given off the map, and off the maps of selections.

The list of sources says what is removed. The map follows it through edits that exclude those documents.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path

from citu import submaps
from citu.model.edits import REMOVED, Edit
from citu.model.errors import UserError
from citu.store import builds, database, edits, revisions, sources
from citu.store.database import connect, transaction


def keep_out(folder: Path) -> None:
    """Bring the maps in line with the list, once a source was removed, or has come back, or was added."""
    with connect(folder) as whole:
        if not edits.removed(whole) and not any(source.removal for source in sources.read_all(whole)):
            return
        with builds.lock(folder):
            ids = ids_of(whole, removed_documents(whole))
            # The project comes last: as long as it differs, the next call goes over its parts again.
            for part in filter(database.is_writable, parts(folder)):
                try:
                    with connect(part) as copies, builds.lock(part):
                        _exclude(copies, copied(copies, ids))
                except UserError as error:
                    if error.message.code != "store.damaged":  # such a map shows nothing anyway
                        raise
            _exclude(whole, set(ids))


def removed_documents(whole: sqlite3.Connection) -> set[int]:
    """Give the documents that only removed sources have given."""
    documents, listed = sources.documents(whole), sources.read_all(whole)
    removed = {number for source in listed if source.removal for number in documents[source.number]}
    return removed.difference(*(documents[source.number] for source in listed if not source.removal))


def parts(folder: Path) -> Iterator[Path]:
    """List the maps of selections at every depth, each before the one that it was made from."""
    for part in submaps.folders(folder):
        yield from parts(part)
        if database.exists(part):
            yield part


def ids_of(connection: sqlite3.Connection, numbers: set[int]) -> dict[int, str]:
    rows = connection.execute("SELECT number, id FROM documents")
    return {number: id for number, id in rows if number in numbers}


def copied(copies: sqlite3.Connection, ids: Mapping[int, str]) -> set[int]:
    """Give those of the project's documents that a map of a selection has. One added to it may share a number."""
    return {number for number, id in ids_of(copies, set(ids)).items() if ids[number] == id}


def _exclude(connection: sqlite3.Connection, wanted: set[int]) -> None:
    """Have the edits exclude just these. Edits that still hold stay, as undoing one may take a build."""
    with transaction(connection):
        made = [edit for edit in edits.read_all(connection) if edit.kind == REMOVED]
        outdated = [edit for edit in made if not wanted.issuperset(edit.documents)]
        rest = wanted.difference(*(edit.documents for edit in made if edit not in outdated))
        if not outdated and not rest:
            return
        for edit in outdated:
            edits.delete(connection, edit.number)
        if rest:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            edits.put(connection, Edit(edits.next_number(connection), now, REMOVED, documents=sorted(rest)))
        builds.lose_corrected(connection)
        revisions.touch(connection)
