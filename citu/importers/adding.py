"""Store what files hold, and report on it."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from citu.importers.files import limits
from citu.importers.files.file import File, ReadSettings
from citu.importers.files.problems import Loss
from citu.importers.storing import file_identity
from citu.model.document import Document
from citu.store import documents
from citu.store.database import connect, transaction

if TYPE_CHECKING:  # the readers are slow to load, and most commands read no file
    from citu.importers.walking import Batch


@dataclass(frozen=True)
class AddReport:
    added: int
    changed: int
    unchanged: int
    problems: tuple[str, ...]
    """Each names a file or a row that was left out, and why."""
    undated: tuple[str, ...] = ()
    """Each names a row that went in without its date, and why."""
    advice: tuple[str, ...] = ()
    preview: tuple[tuple[str, ...], ...] = ()
    """The header and first rows of the first table whose text column the user must choose."""


def add(folder: Path, paths: Sequence[Path], settings: ReadSettings | None = None) -> AddReport:
    from citu.importers.walking import batches_at

    return _add(folder, batches_at(paths, settings or ReadSettings()))


def add_upload(folder: Path, file: File) -> AddReport:
    """For a file that has a name and no place on this computer."""
    from citu.importers.walking import batches_in

    return _add(folder, batches_in(file, file.name, file_identity.UPLOADED + quote(file.name)))


def read(paths: Sequence[Path], settings: ReadSettings | None = None) -> tuple[list[Document], list[str]]:
    """The documents that `add` would meet, and what it would leave out. Nothing is stored."""
    from citu.importers.walking import batches_at

    found: list[Document] = []
    problems: list[str] = []
    for batch in batches_at(paths, settings or ReadSettings()):
        found += batch.documents
        problems += [f"{batch.shown}: {problem.cause}" for problem in batch.problems if problem.loss == "all"]
    return found, problems


def _add(folder: Path, batches: Iterable["Batch"]) -> AddReport:
    changes: Counter[str] = Counter()
    told: dict[Loss, list[str]] = {"all": [], "date": [], "nothing": []}
    preview: tuple[tuple[str, ...], ...] = ()
    with connect(folder, create=True) as database:
        database.execute("PRAGMA cache_size = -65536")  # KiB: a large file writes all over three indexes
        held = documents.count(database)
        for batch in batches:
            changes.update(_store(database, batch, held + changes["added"]))
            for problem in batch.problems:
                told[problem.loss].append(f"{batch.shown}: {problem.cause}")
                preview = preview or problem.preview
    counts = (changes["added"], changes["changed"], changes["unchanged"])
    return AddReport(*counts, tuple(told["all"]), tuple(told["date"]), tuple(told["nothing"]), preview)


def _store(database: sqlite3.Connection, batch: "Batch", held: int) -> Counter[str]:
    if not batch.documents:
        return Counter()
    if excess := limits.corpus_problem(
        held - file_identity.size(database, batch.origin) + len(batch.documents)
    ):
        batch.problems.append(excess)
        return Counter()
    with transaction(database):
        return file_identity.store(database, batch.origin, batch.name, batch.documents)
