"""Add files to a project. The readers are imported late: they are slow to load, and most commands read no file."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from citu.importers.files.batch import UPLOADED, Batch, Found, path_of
from citu.importers.files.content import content_at
from citu.importers.files.file import File, ReadSettings
from citu.importers.report import AddReport, Remark
from citu.importers.storing.giving import giving
from citu.model.document import Document
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.store import documents, watching
from citu.store.database import connect, transaction
from citu.store.sources import Given, Kind, upload_file


class _Offer(NamedTuple):
    """A source as the user gave it, with its files."""

    kind: Kind
    place: str
    files: Iterable[Found | Batch]
    upload: Found | None = None


def add(folder: Path, paths: Sequence[Path], settings: ReadSettings | None = None) -> AddReport:
    from citu.importers.walking import found_at

    offered = [
        _Offer("folder" if path.is_dir() else "file", path.resolve().as_uri(), files)
        for path, files in found_at(paths)
    ]
    return _add(folder, offered, settings or ReadSettings())


def add_upload(folder: Path, file: File) -> AddReport:
    """Add a file that has a name and no place on this computer."""
    found = Found(File(file.name, file.content), file.name, UPLOADED + quote(file.name))
    return _add(folder, [_Offer("upload", found.place, [found], found)], file.settings)


def add_again(folder: Path, source: Given, settings: ReadSettings, only: str | None) -> AddReport:
    """Read a listed source again. `only` is the one file of a folder that is meant, as remarks call it."""
    from citu.importers.walking import found_at

    if (path := path_of(source.place)) is None:
        name = unquote(source.place.removeprefix(UPLOADED))
        file = File(name, content_at(upload_file(folder, source.digest)), settings)
        if Found(file, name, source.place).digest != source.digest:
            raise UserError("sources.cannot_reread", name=name)
        return add_upload(folder, file)
    ((_, files),) = found_at([path])
    if only is not None and source.kind == "folder":
        files = (found for found in files if isinstance(found, Found) and found.shown == only)
    return _add(folder, [_Offer(source.kind, source.place, files)], settings)


def read(paths: Sequence[Path], settings: ReadSettings | None = None) -> tuple[list[Document], list[Message]]:
    """Give the documents that `add` would meet in a new project, and what it would leave out."""
    from citu.importers.answers import read_all
    from citu.importers.reading_ahead import ReadingAhead
    from citu.importers.walking import found_at

    found: list[Document] = []
    problems: list[Message] = []
    files = chain.from_iterable(files for _, files in found_at(paths))
    with closing(ReadingAhead()) as ahead:
        for batch, _ in read_all(
            ahead.over(files), settings or ReadSettings(), lambda _: ReadSettings(), ahead
        ):
            found += batch.documents
            problems += [remark.message for remark in _remarks(batch) if remark.problem.loss == "all"]
    return found, problems


def _add(folder: Path, offered: Sequence[_Offer], settings: ReadSettings) -> AddReport:
    from citu.importers.answers import read_all
    from citu.importers.reading_ahead import ReadingAhead
    from citu.importers.storing import known_files

    changes: Counter[str] = Counter()
    remarks: list[Remark] = []
    with watching.stage(None), connect(folder, create=True) as database, closing(ReadingAhead()) as ahead:
        database.execute("PRAGMA cache_size = -131072")  # KiB: a large file writes all over three indexes
        held, recall = documents.count(database), partial(known_files.answers, database)
        # One stream, so that `*.pdf` is read ahead as a folder is. None ends each source's files.
        files = ahead.over(chain.from_iterable(chain(offer.files, [None]) for offer in offered))
        for kind, place, _, upload in offered:
            with giving(database, folder, kind, place, upload) as source:
                for batch, given in read_all(iter(partial(next, files), None), settings, recall, ahead):
                    if batch.documents:
                        with transaction(database):
                            batch = _store(database, batch, given, held + changes["added"], changes)
                            source.credit(batch.found)
                    source.has_question |= any(problem.question for problem in batch.problems)
                    remarks += _remarks(batch)
    return AddReport(changes["added"], changes["changed"], changes["unchanged"], tuple(remarks))


def _store(
    database: sqlite3.Connection, batch: Batch, given: ReadSettings, held: int, changes: Counter[str]
) -> Batch:
    """Store a file and count its rows. Gives its batch, which is another if the file had to be read again."""
    from citu.importers.answers import read_answered
    from citu.importers.storing import merging

    with batch.found.file.stage("comparing"):
        plan = merging.plan(database, batch, given)
        if plan.answers != batch.settings:
            batch = read_answered(batch.found, given, plan.answers)
            plan = merging.plan(database, batch, given)
    with batch.found.file.stage("storing"):
        changes.update(plan.store(database, held))
    return batch


def _remarks(batch: Batch) -> list[Remark]:
    return [Remark(batch.found.shown, batch.found.member, problem) for problem in batch.problems]
