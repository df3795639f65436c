"""Choose the format by the file's suffix, and replace the file only once the new one is whole."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from citu.atlas import Atlas
from citu.errors import UserError
from citu.exports.extract import Extract
from citu.selection import Selection
from citu.settings import Progress
from citu.store import builds, faults

FORMATS = {
    ".html": "page",
    ".png": "picture",
    ".svg": "picture",
    ".xlsx": "spreadsheets",
    ".csv": "spreadsheets",
    ".jsonl": "records",
}
"""Suffix → the module that has its `write_…`. Each is loaded when needed: Matplotlib takes a second."""


@dataclass(frozen=True)
class Report:
    documents: int
    """Those selected, reprints included."""
    note: str | None
    """What the format had no room for."""


def export(
    folder: Path, atlas: Atlas | None, target: Path, selection: Selection, progress: Progress
) -> Report:
    suffix = target.suffix.lower()
    if suffix not in FORMATS:
        raise UserError(f"citu cannot write {target.name}. End its name in one of {' '.join(FORMATS)}.")
    if not target.parent.is_dir():
        raise UserError(f"There is no folder {target.parent}. Create it, or export to another.")
    if target.is_dir():
        raise UserError(f"{target} is a folder. Export to another name.")
    extract = Extract(folder, atlas, selection, progress)
    if _is_the_projects(extract, target.resolve()):
        raise UserError(f"{target} belongs to the project, or was added to it. Export to another name.")
    if selection != Selection() and not extract.count:
        raise UserError("No document matches the filter. Widen it, and export again.")
    module = import_module(f"citu.exports.{FORMATS[suffix]}")
    write: Callable[[Extract, Path], str | None] = getattr(module, f"write_{suffix[1:]}")
    with faults.explained(target.parent), TemporaryDirectory(dir=target.parent, prefix=".citu-") as scratch:
        draft = Path(scratch) / f"draft{suffix}"
        note = write(extract, draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        try:
            draft.replace(target)
        except PermissionError as error:  # Windows, while Excel has the file open
            raise UserError(f"{target} cannot be replaced. Close it, or export to another name.") from error
    return Report(extract.count, note)


def _is_the_projects(extract: Extract, target: Path) -> bool:
    """No suffix of ours fits the database or a job's files, but a link may lead to them."""
    folder = extract.folder.resolve()
    if target.is_relative_to(folder / builds.FOLDER):
        return True
    if target.parent == folder and target.suffix.lower() not in FORMATS:
        return True
    with extract.connect() as database:
        added = database.execute("SELECT 1 FROM documents WHERE origin = ?", (target.as_uri(),)).fetchone()
    return added is not None and target.exists()
