"""Walk the given paths, and store what their files hold."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from citu.document import Document
from citu.errors import UserError
from citu.importers import limits, origins
from citu.importers.litter import files_in, is_litter
from citu.importers.problems import Loss, Problem
from citu.importers.readers import READERS, kinds, read_file
from citu.importers.reading import File, ReadSettings
from citu.store import documents
from citu.store.database import connect, transaction
from crawler.decoding import decode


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


class _Batch(NamedTuple):
    """What one file gave, or one member of an archive."""

    shown: str
    origin: str
    name: str
    documents: list[Document]
    problems: list[Problem]


def add(folder: Path, paths: Sequence[Path], settings: ReadSettings | None = None) -> AddReport:
    return _add(folder, _batches_at(paths, settings or ReadSettings()))


def add_upload(folder: Path, file: File) -> AddReport:
    """For a file that has a name and no place on this computer."""
    return _add(folder, _batches_in(file, file.name, origins.UPLOADED + quote(file.name)))


def read(paths: Sequence[Path], settings: ReadSettings | None = None) -> tuple[list[Document], list[str]]:
    """The documents that `add` would meet, and what it would leave out. Nothing is stored."""
    found: list[Document] = []
    problems: list[str] = []
    for batch in _batches_at(paths, settings or ReadSettings()):
        found += batch.documents
        problems += [f"{batch.shown}: {problem.cause}" for problem in batch.problems if problem.loss == "all"]
    return found, problems


def _add(folder: Path, batches: Iterable[_Batch]) -> AddReport:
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


def _store(database: sqlite3.Connection, batch: _Batch, held: int) -> Counter[str]:
    if not batch.documents:
        return Counter()
    if excess := limits.corpus_problem(held - origins.size(database, batch.origin) + len(batch.documents)):
        batch.problems.append(excess)
        return Counter()
    with transaction(database):
        return origins.store(database, batch.origin, batch.name, batch.documents)


def _batches_at(paths: Sequence[Path], settings: ReadSettings) -> Iterator[_Batch]:
    """A mistake in the paths is raised at once, before a project is made."""
    files: list[Path] = []
    remarks: list[_Batch] = []
    for path in paths:
        if path.is_dir():
            files += _files_in(path, remarks)
        elif not path.exists():
            raise UserError(f"There is no file or folder {path}. Check its name.")
        elif len(paths) == 1 and path.suffix.lower() not in READERS:
            raise UserError(f"citu cannot read {path}. Save it as one of {kinds()}.")
        elif len(paths) == 1 or not is_litter(path.name):  # which a shell's * brings along
            files.append(path)

    def batches() -> Iterator[_Batch]:
        yield from remarks
        for file in files:
            yield from _batches_of(file, settings)

    return batches()


def _files_in(folder: Path, remarks: list[_Batch]) -> list[Path]:
    def refused(error: OSError) -> None:
        remarks.append(_Batch(_legible(error.filename), "", "", [], [Problem(str(error.strerror))]))

    found = list(files_in(folder, refused))
    files = [file for file in found if file.suffix.lower() in READERS]
    if not files:
        raise UserError(f"{folder} holds no file that citu reads. Choose a folder with {kinds()} files.")
    if others := Counter(
        file.suffix.lower() or "none" for file in found if file.suffix.lower() not in READERS
    ):
        listed = ", ".join(f"{_legible(suffix)} ({count:,})" for suffix, count in others.most_common(10))
        passed = Problem(f"files with these suffixes are passed over: {listed}", loss="nothing")
        remarks.append(_Batch(_legible(folder), "", "", [], [passed]))
    return files


def _batches_of(path: Path, settings: ReadSettings) -> Iterator[_Batch]:
    try:
        problem = limits.file_problem(path.stat().st_size)
        data = b"" if problem or path.suffix.lower() not in READERS else path.read_bytes()
    except OSError as error:
        problem = Problem(str(error.strerror))
    if problem:
        return iter([_Batch(_legible(path), "", "", [], [problem])])
    return _batches_in(File(_legible(path.name), data, settings), _legible(path), path.resolve().as_uri())


def _batches_in(file: File, shown: str, origin: str) -> Iterator[_Batch]:
    batch = _Batch(shown, origin, PurePosixPath(file.name).name, [], [])
    members: Counter[str] = Counter()
    for item in read_file(file):
        if isinstance(item, File):
            members[item.name] += 1  # an archive may hold two of one name
            repeat = f"{members[item.name]}/" if members[item.name] > 1 else ""
            yield from _batches_in(item, f"{shown}: {item.name}", f"{origin}#{repeat}{quote(item.name)}")
        elif isinstance(item, Problem):
            batch.problems.append(item)
        elif excess := limits.length_problem(len(item.title) + len(item.text)):
            start = (item.title or item.text)[:20]
            batch.problems.append(replace(excess, cause=f"{start}…: {excess.cause}"))
        else:
            batch.documents.append(item)
    if not (members or batch.documents or any(problem.loss == "all" for problem in batch.problems)):
        batch.problems.append(Problem("it holds no documents"))
    del file  # its bytes need not stay in memory while the documents are stored
    yield batch


def _legible(path: Path | str) -> str:
    """Unpacking a Windows archive on Linux leaves names in GBK."""
    name = str(path)
    return decode(os.fsencode(name)) if any("\udc80" <= character <= "\udcff" for character in name) else name
