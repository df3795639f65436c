"""Walk the given paths, and read each file and each member of an archive."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from citu.importers.files import limits
from citu.importers.files.file import File, ReadSettings
from citu.importers.files.ignored_files import files_in, is_ignored
from citu.importers.files.problems import Problem
from citu.importers.readers import READERS, kinds, read_file
from citu.model.document import Document
from citu.model.errors import UserError
from crawler.decoding import decode


class Batch(NamedTuple):
    """What one file gave, or one member of an archive."""

    shown: str
    origin: str
    name: str
    documents: list[Document]
    problems: list[Problem]


def batches_at(paths: Sequence[Path], settings: ReadSettings) -> Iterator[Batch]:
    """A mistake in the paths is raised at once, before a project is made."""
    files: list[Path] = []
    remarks: list[Batch] = []
    for path in paths:
        if path.is_dir():
            files += _files_in(path, remarks)
        elif not path.exists():
            raise UserError(f"There is no file or folder {path}. Check its name.")
        elif len(paths) == 1 and path.suffix.lower() not in READERS:
            raise UserError(f"citu cannot read {path}. Save it as one of {kinds()}.")
        elif len(paths) == 1 or not is_ignored(path.name):  # which a shell's * brings along
            files.append(path)

    def batches() -> Iterator[Batch]:
        yield from remarks
        for file in files:
            yield from _batches_of(file, settings)

    return batches()


def _files_in(folder: Path, remarks: list[Batch]) -> list[Path]:
    def refused(error: OSError) -> None:
        remarks.append(Batch(_legible(error.filename), "", "", [], [Problem(str(error.strerror))]))

    found = list(files_in(folder, refused))
    files = [file for file in found if file.suffix.lower() in READERS]
    if not files:
        raise UserError(f"{folder} holds no file that citu reads. Choose a folder with {kinds()} files.")
    if others := Counter(
        file.suffix.lower() or "none" for file in found if file.suffix.lower() not in READERS
    ):
        listed = ", ".join(f"{_legible(suffix)} ({count:,})" for suffix, count in others.most_common(10))
        passed = Problem(f"files with these suffixes are passed over: {listed}", loss="nothing")
        remarks.append(Batch(_legible(folder), "", "", [], [passed]))
    return files


def _batches_of(path: Path, settings: ReadSettings) -> Iterator[Batch]:
    try:
        problem = limits.file_problem(path.stat().st_size)
        data = b"" if problem or path.suffix.lower() not in READERS else path.read_bytes()
    except OSError as error:
        problem = Problem(str(error.strerror))
    if problem:
        return iter([Batch(_legible(path), "", "", [], [problem])])
    return batches_in(File(_legible(path.name), data, settings), _legible(path), path.resolve().as_uri())


def batches_in(file: File, shown: str, origin: str) -> Iterator[Batch]:
    batch = Batch(shown, origin, PurePosixPath(file.name).name, [], [])
    members: Counter[str] = Counter()
    for item in read_file(file):
        if isinstance(item, File):
            members[item.name] += 1  # an archive may hold two of one name
            repeat = f"{members[item.name]}/" if members[item.name] > 1 else ""
            yield from batches_in(item, f"{shown}: {item.name}", f"{origin}#{repeat}{quote(item.name)}")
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
