"""Walk the given paths, and store what their files hold."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from citu.document import Document
from citu.errors import UserError
from citu.importers.problems import Problem
from citu.importers.readers import READERS, read_file
from citu.importers.reading import File
from citu.store import documents
from citu.store.database import connect, transaction

_KINDS = ", ".join(suffix for suffix in READERS if suffix != ".doc")  # which is known only to be named as old


@dataclass(frozen=True)
class AddReport:
    added: int
    changed: int
    unchanged: int
    problems: tuple[str, ...]
    """Each names a file or a line that was left out, and why."""


def add(folder: Path, paths: Sequence[Path]) -> AddReport:
    files = [file for path in paths for file in _files_at(path)]
    changes: Counter[str] = Counter()
    problems: list[str] = []
    with connect(folder, create=True) as database:
        for file in files:
            try:
                problems += [f"{file}: {cause}" for cause in _add_file(database, file, changes)]
            except OSError as error:
                problems.append(f"{file}: {error.strerror}")
    return AddReport(changes["added"], changes["changed"], changes["unchanged"], tuple(problems))


def read(paths: Sequence[Path]) -> tuple[list[Document], list[str]]:
    """The documents and the problems that `add` would meet. Nothing is stored."""
    found: list[Document] = []
    problems: list[str] = []
    for file in [file for path in paths for file in _files_at(path)]:
        try:
            items = _items_in(file)
        except OSError as error:
            items = [Problem(str(error.strerror))]
        found += [item for item in items if isinstance(item, Document)]
        problems += [f"{file}: {item.cause}" for item in items if isinstance(item, Problem)]
    return found, problems


def _items_in(file: Path) -> list[Document | Problem]:
    return [item for item in read_file(File(file.name, file.read_bytes())) if not isinstance(item, File)]


def _files_at(path: Path) -> list[Path]:
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.suffix.lower() in READERS and file.is_file())
        if not files:
            raise UserError(f"{path} holds no file that citu reads. Choose a folder with {_KINDS} files.")
        return files
    if not path.exists():
        raise UserError(f"There is no file or folder {path}. Check its name.")
    if path.suffix.lower() not in READERS:
        raise UserError(f"citu cannot read {path}. Save it as one of {_KINDS}.")
    return [path]


def _add_file(database: sqlite3.Connection, file: Path, changes: Counter[str]) -> list[str]:
    problems = []
    origin = file.resolve().as_uri()
    repeats: Counter[str] = Counter()
    items = _items_in(file)
    with transaction(database):
        for item in items:
            if isinstance(item, Problem):
                problems.append(item.cause)
                continue
            name = item.id or (file.name if len(items) == 1 else documents.digest(item.title, item.text))
            repeats[name] += 1
            document = replace(item, source=item.source or file.name)
            changes[documents.put(database, origin, f"{repeats[name]}:{name}", document)[1]] += 1
    return problems
