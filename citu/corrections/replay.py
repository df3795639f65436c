"""Make a corrected copy of a build. The build itself stays, so an edit is undone by leaving it out."""

import os
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from citu.corrections import anchors, members, phrases, regions
from citu.corrections.draft import Draft
from citu.corrections.edits import Edit, NoPlaceError, excluded_by, read_all
from citu.store import builds


def corrected(
    database: sqlite3.Connection, project: Path, start: str, edits: Sequence[Edit], drawing: int | None
) -> str:
    """A new build folder: that named `start`, with these further edits."""
    original = builds.file_of(project, start)
    with builds.drafting(project) as (folder, tables):
        with closing(
            sqlite3.connect(f"{original.resolve().as_uri()}?mode=ro&immutable=1", uri=True)
        ) as source:
            source.backup(tables)
        _share(original.with_name(builds.VECTORS), folder / builds.VECTORS)
        draft = Draft(tables, database, folder, drawing)
        if not draft.column("SELECT 1 FROM applied"):
            tables.execute("DELETE FROM excluded")  # the edit that the build took them from may be undone
        for edit in edits:
            problem = None
            try:
                _apply(draft, edit)
            except NoPlaceError as error:
                problem = error.problem
            tables.execute("INSERT INTO applied VALUES (?, ?)", (edit.number, problem))
    return folder.name


def _apply(draft: Draft, edit: Edit) -> None:
    found = [anchors.find(draft, anchor) for anchor in edit.regions]
    match edit.kind:
        case "ban_phrase":
            phrases.ban(draft, edit.words[0])
        case "add_phrase":
            phrases.add(draft, edit.words[0])
        case "merge_phrases":
            phrases.merge(draft, edit.words)
        case "rename_region":
            regions.rename(draft, found[0], edit.words[0])
        case "merge_regions":
            regions.merge(draft, found)
        case "move":
            members.move(draft, edit.documents, found[0])
        case "exclude" | "remove_source":
            members.exclude(draft, excluded_by(draft.project, edit))


def _share(file: Path, copy: Path) -> None:
    try:
        os.link(file, copy)
    except OSError:  # FAT and some network drives have no links
        shutil.copyfile(file, copy)


def carry_over(database: sqlite3.Connection, project: Path, built: str, *, fresh: bool) -> str | None:
    """The corrected copy of a build that is about to be swapped in, with the edits made while it ran."""
    if (
        not (edits := read_all(database))
        and not database.execute("SELECT count(*) FROM built.absorbed").fetchone()[0]
    ):
        return None
    return corrected(database, project, built, edits, None if fresh else anchors.drawing(database))
