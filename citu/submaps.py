"""Make a selection a map of its own: a project of copies, in a folder inside the one that it came from."""

import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from citu.atlas import Atlas
from citu.model.edits import EXCLUDE, Edit
from citu.model.errors import UserError
from citu.model.selection import Selection
from citu.store import builds, edits, settings, themes
from citu.store.database import connect, transaction
from citu.store.documents import copy_to
from citu.store.faults import explained
from citu.store.project_files import MAP_NAME, MAPS
from citu.store.replacing import draft_folder, patiently
from citu.store.symlinks import refuse_links

if TYPE_CHECKING:  # it loads NumPy
    from citu.atlas.selected import Selected

LONGEST_NAME = 40
"""Characters: at four bytes each, still a folder's name on any system."""


def folders(project: Path) -> list[Path]:
    """List the maps of selections, the oldest first."""
    refuse_links(project)
    found = [path for path in (project / MAPS).glob("*") if re.fullmatch(MAP_NAME, path.name)]
    return sorted(found, key=_number)


def create(atlas: Atlas, selection: Selection, name: str, corrections: Iterable[Edit]) -> Path:
    """Copy the documents under their ids, these corrections, the themes, and all settings but the number of regions."""
    selected, corrections = atlas.select(selection), list(corrections)
    project, numbers = atlas.folder, selected.documents()
    if not numbers:
        raise UserError("corrections.nothing_selected")
    changes: dict[str, Any] = {"regions": None}
    if atlas.unit != "document":
        changes["unit"] = atlas.unit
        corrections += _leaving_out(
            atlas, selected, max((edit.number for edit in corrections), default=0) + 1
        )
    region = None if selection.region is None else atlas.region(selection.region)
    parts = (
        selection.query,
        region.label if region else None,
        *selection.themes,
        *selection.sources,
        selection.since,
        selection.until,
    )
    name = re.sub(r"\W+", "-", name or " ".join(filter(None, parts)))[:LONGEST_NAME].strip("-") or "map"
    (project / MAPS).mkdir(exist_ok=True)
    with draft_folder(project / MAPS) as scratch:
        draft = scratch / "draft"
        with connect(project) as whole, connect(draft, create=True) as part, transaction(part):
            copy_to(whole, part, numbers)
            settings.write(part, replace(settings.read(whole), **changes))
            for edit in corrections:
                edits.put(part, edit)
            for theme in themes.read(whole).items():
                themes.put(part, *theme)
        with builds.lock(project):
            number = max(map(_number, folders(project)), default=0) + 1
            return patiently(lambda: draft.rename(project / MAPS / f"{number}-{name}"))


def _leaving_out(atlas: Atlas, selected: "Selected", number: int) -> list[Edit]:
    """Give the correction that excludes the other passages of the selected ones' documents, if they have any."""
    chosen, documents = set(selected.numbers()), selected.documents()
    others = [
        (passage.number, record.document.heading)
        for record in atlas.records(documents)
        for passage in record.passages
        if passage.number not in chosen
    ]
    if not others:
        return []
    now, numbers = datetime.now(UTC).isoformat(timespec="seconds"), [number for number, _ in others]
    return [Edit(number, now, EXCLUDE, [others[0][1]], (), numbers, documents[-1], unit=atlas.unit)]


def named(project: Path, name: str) -> Path:
    for folder in folders(project):
        if folder.name == name:
            return folder
    raise UserError("map.submap_deleted")


def delete(project: Path, name: str) -> None:
    """Delete the map whole or not at all. Windows refuses to move a folder while a file in it is open."""
    folder = named(project, name)
    with explained(folder), draft_folder(project / MAPS) as scratch:
        shutil.rmtree(patiently(lambda: folder.rename(scratch / "deleted")))


def _number(folder: Path) -> int:
    return int(folder.name.partition("-")[0])
