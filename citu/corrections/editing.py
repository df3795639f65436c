"""Make, list and undo corrections: `Project.corrections`."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from citu.atlas import Atlas
from citu.corrections import anchors, edits, listing
from citu.corrections.edits import Anchor, Edit
from citu.corrections.listing import PROBLEMS, Correction
from citu.corrections.occurrences import occurrences
from citu.model.errors import UserError
from citu.selection import Selection
from citu.store import builds
from citu.store.database import connect, transaction
from extraction.folding import fold

if TYPE_CHECKING:
    from citu.project import Project

LONGEST_NAME = 60
"""Characters of a phrase or a region's name. More would not fit on the map."""
Documents = str | Iterable[str] | Selection
"""An id, several, or a selection."""


class Corrections:
    """Each edit shows in the next `Project.atlas()`, and on every later map. Iterating lists them."""

    def __init__(self, project: "Project") -> None:
        self._project, self._folder = project, project.folder

    def __iter__(self) -> Iterator[Correction]:
        if (atlas := self._project.atlas()) is None:
            return iter(())
        with atlas.connect() as database:
            return iter(listing.corrections(database))

    @property
    def needs_build(self) -> bool:
        """Whether an undone edit is still in the map, because a build had taken it in."""
        with self._atlas().connect() as database:
            return listing.needs_build(database)

    def ban_phrase(self, phrase: str) -> Correction:
        with self._editing() as (_, database):
            if not occurrences(database, [phrase := _tidy(phrase)]):
                raise UserError(PROBLEMS["phrase_gone"])
            return self._make(database, Edit("ban_phrase", [phrase]))

    def add_phrase(self, phrase: str) -> Correction:
        with self._editing() as (_, database):
            return self._make(database, Edit("add_phrase", [_tidy(phrase)]))

    def merge_phrases(self, shown: str, *others: str) -> Correction:
        phrases = [_tidy(phrase) for phrase in (shown, *others)]
        if len(set(map(fold, phrases))) < 2:
            raise UserError("Give two different phrases. Script, case and width already count as the same.")
        with self._editing() as (_, database):
            return self._make(database, Edit("merge_phrases", phrases))

    def rename_region(self, region: int, name: str) -> Correction:
        with self._editing() as (atlas, database):
            return self._make(
                database, Edit("rename_region", [_tidy(name)], _anchors(atlas, database, [region]))
            )

    def merge_regions(self, *regions: int) -> Correction:
        if len(set(regions)) < 2:
            raise UserError("Give two different regions to merge.")
        with self._editing() as (atlas, database):
            return self._make(database, Edit("merge_regions", regions=_anchors(atlas, database, regions)))

    def move(self, documents: Documents, region: int) -> Correction:
        with self._editing() as (atlas, database):
            edit = _of_documents(database, "move", documents)
            return self._make(database, replace(edit, regions=_anchors(atlas, database, [region])))

    def exclude(self, documents: Documents) -> Correction:
        """With their reprints. The texts stay in the project, so that this can be undone."""
        with self._editing() as (_, database):
            edit = _of_documents(database, "exclude", documents)
            reprints = database.execute(
                "SELECT document FROM built.places WHERE duplicate_of IN (SELECT value FROM json_each(?))",
                (json.dumps(edit.documents),),
            )
            numbers = sorted({*edit.documents, *(number for (number,) in reprints)})
            return self._make(database, replace(edit, documents=numbers))

    def remove_source(self, source: str) -> Correction:
        """Exclude its documents, and any that it gives later."""
        with self._editing() as (_, database):
            if not Selection(sources=[source]).numbers(database):
                raise UserError(f"No document has the source “{source}”. Check its name.")
            return self._make(database, Edit("remove_source", [source]))

    def undo(self, number: int, *, build: bool = True) -> None:
        """Any edit, not only the last. Builds, unless told not to, if that is the only way back."""
        from citu.corrections.replay import corrected

        with self._editing() as (_, database):
            made, current = edits.read_all(database), builds.current(database)
            assert current
            if number not in {edit.number for edit in made}:
                raise UserError(f"There is no correction {number}. It may have been undone already.")
            left = [edit for edit in made if edit.number != number]
            folder = corrected(database, self._folder, current.folder, left, anchors.drawing(database))
            with self._showing(database, current, folder):
                database.execute("DELETE FROM edits WHERE number = ?", (number,))
        if build and self.needs_build:
            self._project.build()

    def _atlas(self) -> Atlas:
        if (atlas := self._project.atlas()) is None:
            raise UserError("There is no map to correct yet. Make one with `citu build`.")
        return atlas

    @contextmanager
    def _editing(self) -> Iterator[tuple[Atlas, sqlite3.Connection]]:
        self._atlas()
        try:
            with edits.lock(self._folder), (atlas := self._atlas()).connect() as database:
                yield atlas, database
        except OSError as error:
            raise UserError(
                f"citu cannot write in {self._folder} ({error.strerror}). Nothing was changed."
            ) from error

    def _make(self, database: sqlite3.Connection, edit: Edit) -> Correction:
        from citu.corrections.replay import corrected  # numpy and shapely are slow to load

        current, edit = builds.current(database), replace(edit, number=edits.next_number(database))
        assert current
        folder = corrected(database, self._folder, current.shown, [edit], anchors.drawing(database))
        with connect(self._folder) as after, builds.attached(after, builds.file_of(self._folder, folder)):
            (problem,) = after.execute(
                "SELECT problem FROM built.applied WHERE edit = ?", (edit.number,)
            ).fetchone()
            if problem:
                raise UserError(PROBLEMS[problem])
            if not after.execute("SELECT count(*) FROM built.regions").fetchone()[0]:
                raise UserError("That would leave the map empty. Keep some documents.")
            with self._showing(after, current, folder):
                edits.put(after, edit)
            return listing.corrections(after)[-1]

    @contextmanager
    def _showing(self, database: sqlite3.Connection, build: builds.Build, folder: str) -> Iterator[None]:
        """The list of edits and the map that readers get change together, or not at all."""
        with transaction(database):
            yield
            database.execute("UPDATE builds SET corrected = ? WHERE number = ?", (folder, build.number))
        builds.sweep(database, self._folder, build.shown)


def _tidy(text: str) -> str:
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())
    if not 0 < len(text) <= LONGEST_NAME:
        raise UserError(f"A phrase or a name has 1 to {LONGEST_NAME} characters, not {len(text)}.")
    return text


def _anchors(atlas: Atlas, database: sqlite3.Connection, ids: Sequence[int]) -> list[Anchor]:
    found = []
    for id in ids:
        if (region := atlas.region(id)) is None:
            raise UserError(f"The map has no region {id}.")
        found.append(anchors.drop_anchor(database, region))
    return found


def _of_documents(database: sqlite3.Connection, kind: edits.Kind, documents: Documents) -> Edit:
    numbers = []
    if isinstance(documents, Selection):
        condition = documents.condition(database, "document")
        numbers = [row[0] for row in database.execute(f"SELECT document FROM built.places WHERE {condition}")]
    else:
        for id in [documents] if isinstance(documents, str) else documents:
            if (
                row := database.execute("SELECT number FROM documents WHERE id = ?", (id,)).fetchone()
            ) is None:
                raise UserError(f"No document has the id “{id}”.")
            numbers.append(row[0])
    if not numbers:
        raise UserError("No document is selected.")
    query = "SELECT substr(iif(title = '', ltrim(text), title), 1, ?) FROM documents WHERE number = ?"
    return Edit(kind, list(database.execute(query, (LONGEST_NAME, numbers[0])).fetchone()), documents=numbers)
