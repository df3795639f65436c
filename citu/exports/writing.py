"""Choose the format by the file's suffix, and replace the file only once the new one is whole."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from citu.atlas import Atlas, sharing_connections
from citu.exports.scope import ExportScope
from citu.model.errors import UserError
from citu.model.languages import Language
from citu.model.messages import Message
from citu.model.selection import Selection
from citu.model.settings import Progress
from citu.model.views import Count
from citu.store import builds, faults, watching
from citu.store.database import connect
from citu.store.documents import has_origin
from citu.store.replacing import draft_folder, is_reserved, patiently

FORMATS = (".docx", ".html", ".png", ".svg", ".xlsx", ".csv", ".jsonl", ".net", ".gml")


@dataclass(frozen=True)
class Report:
    documents: int
    """Those selected, reprints included."""
    count: Count
    note: Message | None
    """What the format had no room for."""


def export(
    atlas: Atlas, target: Path, selection: Selection, progress: Progress, language: Language | None = None
) -> Report:
    suffix = target.suffix.lower()
    if suffix not in FORMATS:
        raise UserError("export.no_format", name=target.name, formats=" ".join(FORMATS))
    if os.name == "nt" and is_reserved(target.name):
        raise UserError("store.reserved_name", name=target.name)
    if not target.parent.is_dir():
        raise UserError("export.no_folder", folder=target.parent)
    if target.is_dir():
        raise UserError("export.is_folder", target=target)
    if _is_the_projects(atlas.folder.resolve(), target.resolve()):
        raise UserError("export.own_file", target=target)
    with watching.watched(progress), sharing_connections():
        scope = ExportScope(atlas, selection, language)
        if selection != Selection() and not scope.numbers:
            raise UserError("export.no_match")
        if suffix not in (".net", ".gml"):  # which name no regions
            scope.trim_labels()
        with watching.stage(Message("export.writing")):
            note = _write(scope, target)
    return Report(len(scope.selected.documents()), scope.selected.count, note)


def _write(scope: ExportScope, target: Path) -> Message | None:
    with faults.explained(target.parent), draft_folder(target.parent) as scratch:
        draft = scratch / f"draft{target.suffix.lower()}"
        note = _writer(draft.suffix)(scope, draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        try:
            patiently(lambda: draft.replace(target))
        except PermissionError as error:  # Windows, while Excel has the file open
            raise UserError("export.in_use", target=target) from error
    return note


def _writer(suffix: str) -> Callable[[ExportScope, Path], Message | None]:
    """Give the format's writer, which gives the report's note. Matplotlib takes a second to load."""
    if suffix == ".docx":
        from citu.exports.report.chapters import write_docx

        return write_docx
    if suffix in (".png", ".svg"):
        from citu.exports.picture import write_png, write_svg

        return write_png if suffix == ".png" else write_svg
    if suffix in (".net", ".gml"):
        from citu.exports.networks import write_network

        return write_network
    from citu.exports.page import write_html
    from citu.exports.records import write_jsonl
    from citu.exports.spreadsheets import write_csv, write_xlsx

    return {".html": write_html, ".xlsx": write_xlsx, ".csv": write_csv, ".jsonl": write_jsonl}[suffix]


def _is_the_projects(folder: Path, target: Path) -> bool:
    """No suffix of ours fits the database or a job's files, but a link may lead to them."""
    if target.is_relative_to(folder / builds.FOLDER):
        return True
    if target.parent == folder and target.suffix.lower() not in FORMATS:
        return True
    with connect(folder) as database:
        return has_origin(database, target.as_uri()) and target.exists()
