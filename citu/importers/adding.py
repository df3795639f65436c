"""Add files to a project. The readers are imported late: they are slow to load, and most commands read no file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from citu.importers.files.batch import UPLOADED, Batch, Found
from citu.importers.files.file import File, ReadSettings
from citu.importers.report import AddReport, Remark
from citu.model.document import Document
from citu.model.messages import Message
from citu.store import documents
from citu.store.database import connect, transaction


def add(folder: Path, paths: Sequence[Path], settings: ReadSettings | None = None) -> AddReport:
    from citu.importers.walking import found_at

    return _add(folder, found_at(paths), settings or ReadSettings())


def add_upload(folder: Path, file: File) -> AddReport:
    """Add a file that has a name and no place on this computer."""
    return _add(
        folder, [Found(File(file.name, file.data), file.name, UPLOADED + quote(file.name))], file.settings
    )


def read(paths: Sequence[Path], settings: ReadSettings | None = None) -> tuple[list[Document], list[Message]]:
    """Give the documents that `add` would meet in a new project, and what it would leave out."""
    from citu.importers.answers import read_all
    from citu.importers.walking import found_at

    found: list[Document] = []
    problems: list[Message] = []
    for batch, _ in read_all(found_at(paths), settings or ReadSettings(), lambda _: ReadSettings()):
        found += batch.documents
        problems += [remark.message for remark in _remarks(batch) if remark.problem.loss == "all"]
    return found, problems


def _add(folder: Path, files: Iterable[Found | Batch], settings: ReadSettings) -> AddReport:
    from citu.importers.answers import read_all, read_answered
    from citu.importers.storing import known_files, merging

    changes: Counter[str] = Counter()
    remarks: list[Remark] = []
    with connect(folder, create=True) as database:
        database.execute("PRAGMA cache_size = -65536")  # KiB: a large file writes all over three indexes
        held = documents.count(database)
        for batch, given in read_all(files, settings, lambda found: known_files.answers(database, found)):
            if batch.documents:
                with transaction(database):
                    plan = merging.plan(database, batch, given)
                    if plan.answers != batch.settings:
                        batch = read_answered(batch.found, given, plan.answers)
                        plan = merging.plan(database, batch, given)
                    changes.update(merging.store(database, plan, held + changes["added"]))
            remarks += _remarks(batch)
    return AddReport(changes["added"], changes["changed"], changes["unchanged"], tuple(remarks))


def _remarks(batch: Batch) -> list[Remark]:
    return [Remark(batch.found.shown, batch.found.member, problem) for problem in batch.problems]
