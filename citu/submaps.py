"""A selection as a map of its own: a project of copies, in a folder inside the one that it came from."""

import re
import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from citu.atlas import Atlas
from citu.corrections import edits
from citu.model.errors import UserError
from citu.selection import Selection
from citu.store import database
from citu.store.symlinks import refuse_links

FOLDER = "citu-maps"
LONGEST_NAME = 40
"""Characters: at four bytes each, still a folder's name on any system."""


def folders(project: Path) -> list[Path]:
    """The oldest first."""
    refuse_links(project)
    found = [path for path in (project / FOLDER).glob("*") if re.fullmatch(r"\d+-[\w-]*", path.name)]
    return sorted(found, key=_number)


def create(project: Path, atlas: Atlas | None, selection: Selection, name: str) -> Path:
    """The documents keep their ids, and the corrections of phrases come along. It has no map yet."""
    if atlas is None:
        raise UserError("There is no map to select from yet. Make one with `citu build`.")
    region = None if selection.region is None else atlas.region(selection.region)
    parts = (
        selection.query,
        region.label if region else None,
        *selection.sources,
        selection.since,
        selection.until,
    )
    name = re.sub(r"\W+", "-", name or " ".join(filter(None, parts)))[:LONGEST_NAME].strip("-") or "map"
    (project / FOLDER).mkdir(exist_ok=True)
    with TemporaryDirectory(dir=project / FOLDER, prefix=".") as scratch:
        draft = Path(scratch) / "draft"
        with atlas.connect() as whole, database.connect(draft, create=True) as part:
            _copy(whole, part, selection)
        with edits.lock(project):
            number = max(map(_number, folders(project)), default=0) + 1
            return draft.rename(project / FOLDER / f"{number}-{name}")


def named(project: Path, name: str) -> Path:
    for folder in folders(project):
        if folder.name == name:
            return folder
    raise UserError("This map of a selection has been deleted. Go back to the whole map.")


def delete(project: Path, name: str) -> None:
    shutil.rmtree(named(project, name))


def _number(folder: Path) -> int:
    return int(folder.name.partition("-")[0])


def _copy(whole: sqlite3.Connection, part: sqlite3.Connection, selection: Selection) -> None:
    rows = whole.execute(f"SELECT * FROM documents WHERE {selection.condition(whole)}")
    with database.transaction(part):
        if (
            part.executemany(
                f"INSERT INTO documents VALUES ({', '.join('?' * len(rows.description))})", rows
            ).rowcount
            < 1
        ):
            raise UserError("No document is selected.")
        for edit in edits.read_all(whole):
            if edit.kind in ("ban_phrase", "add_phrase", "merge_phrases"):
                edits.put(part, edit)
