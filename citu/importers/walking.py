"""Walk the given paths, and find each file and each member of an archive."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from urllib.parse import quote

from citu.importers.archives import unpacking
from citu.importers.files import limits
from citu.importers.files.batch import Batch, Found
from citu.importers.files.content import content_at
from citu.importers.files.file import File, ReadSettings, spans_of
from citu.importers.files.ignored_files import files_in, is_ignored
from citu.importers.files.problems import Problem
from citu.importers.readers import READERS, kinds, read_file
from citu.model.errors import UserError, cause_of
from citu.model.messages import Message
from crawler.decoding import decode


def found_at(paths: Sequence[Path]) -> list[tuple[Path, Iterator[Found | Batch]]]:
    """Give each path with its files, which are loaded one at a time, and a batch of problems for what cannot be.

    A mistake in the paths is raised at once, before a project is made.
    """
    listed: list[tuple[Path, list[Batch], list[Path]]] = []
    for path in paths:
        if path.is_dir():
            remarks: list[Batch] = []
            listed.append((path, remarks, _files_in(path, remarks)))
        elif not path.exists():
            raise UserError("files.no_path", path=_legible(path))
        elif len(paths) == 1 and path.suffix.lower() not in READERS:
            raise UserError("files.cannot_read", path=_legible(path), kinds=kinds())
        elif len(paths) == 1 or not is_ignored(path.name):  # which a shell's * brings along
            listed.append((path, [], [path]))
    spans = iter(spans_of([_size(file) for *_, files in listed for file in files]))
    return [
        (path, chain(remarks, map(_load, files, list(islice(spans, len(files))))))
        for path, remarks, files in listed
    ]


def unpack(found: Found) -> Iterator[Found | Batch]:
    """Give a file as it is, or an archive's members and then what is to be said of the archive itself."""
    if found.file.suffix not in unpacking.SUFFIXES:
        yield found
        return
    batch = Batch(found)
    members: Counter[str] = Counter()
    for item in read_file(found.file):
        if isinstance(item, File):
            members[item.name] += 1  # an archive may hold two of one name
            repeat = f"{members[item.name]}/" if members[item.name] > 1 else ""
            yield Found(item, found.shown, f"{found.place}#{repeat}{quote(item.name)}", item.name)
        else:
            batch.take(item)
    yield batch if members else batch.conclude()


def read_batch(found: Found, settings: ReadSettings) -> Batch:
    """Read a file that is no archive."""
    batch = Batch(found, settings)
    for item in found.items or read_file(replace(found.file, settings=settings)):
        assert not isinstance(item, File)
        batch.take(item)
    return batch.conclude()


def _files_in(folder: Path, remarks: list[Batch]) -> list[Path]:
    found = list(files_in(folder, lambda error: remarks.append(_remark(error.filename, _refused(error)))))
    files = [file for file in found if file.suffix.lower() in READERS]
    if not files:
        raise UserError("files.nothing_in_folder", folder=_legible(folder), kinds=kinds())
    if others := Counter(file.suffix.lower() or "*" for file in found if file.suffix.lower() not in READERS):
        listed = [f"{_legible(suffix)} ({count:,})" for suffix, count in others.most_common(10)]
        remarks.append(
            _remark(folder, Problem(Message("files.passed_over", suffixes=listed), loss="nothing"))
        )
    return files


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # which loading it reports
        return 0


def _load(path: Path, span: tuple[float, float]) -> Found | Batch:
    try:
        if problem := limits.file_problem(path.stat().st_size):
            return _remark(path, problem)
        content = content_at(path) if path.suffix.lower() in READERS else b""
    except OSError as error:
        return _remark(path, _refused(error))
    return Found(File(_legible(path.name), content, span=span), _legible(path), path.resolve().as_uri())


def _refused(error: OSError) -> Problem:
    return Problem(Message("files.cannot_open", cause=cause_of(error)))


def _remark(path: Path | str, problem: Problem) -> Batch:
    return Batch(Found(File("", b""), _legible(path), ""), problems=[problem])


def _legible(path: Path | str) -> str:
    """Decode a name that unpacking a Windows archive on Linux has left in GBK."""
    name = str(path)
    return decode(os.fsencode(name)) if any("\udc80" <= character <= "\udcff" for character in name) else name
