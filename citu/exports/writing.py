"""Choose the format by the file's suffix, and replace the file only once the new one is whole."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from citu.atlas import Atlas
from citu.exports.extract import Extract
from citu.model.errors import UserError
from citu.model.settings import Progress
from citu.selection import Selection
from citu.store import builds, faults

FORMATS = (".html", ".png", ".svg", ".xlsx", ".csv", ".jsonl")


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
    with faults.explained(target.parent), TemporaryDirectory(dir=target.parent, prefix=".citu-") as scratch:
        draft = Path(scratch) / f"draft{suffix}"
        note = _writer(suffix)(extract, draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        try:
            draft.replace(target)
        except PermissionError as error:  # Windows, while Excel has the file open
            raise UserError(f"{target} cannot be replaced. Close it, or export to another name.") from error
    return Report(extract.count, note)


def _writer(suffix: str) -> Callable[[Extract, Path], str | None]:
    """It gives the report's note. The writers are loaded when needed: Matplotlib takes a second."""
    if suffix in (".png", ".svg"):
        from citu.exports.picture import write_png, write_svg

        return write_png if suffix == ".png" else write_svg
    from citu.exports.page import write_html
    from citu.exports.records import write_jsonl
    from citu.exports.spreadsheets import write_csv, write_xlsx

    return {".html": write_html, ".xlsx": write_xlsx, ".csv": write_csv, ".jsonl": write_jsonl}[suffix]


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
