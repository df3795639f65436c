"""Make, list and undo corrections: `Project.corrections`."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from citu.atlas import Atlas, HasAtlas
from citu.corrections.kind import LONGEST_NAME
from citu.corrections.region_references import refer_to
from citu.corrections.replay import KINDS, corrected
from citu.model.edits import REMOVED, Edit, ModelAnswer
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.passages import Unit, is_passage
from citu.model.selection import Selection
from citu.store import builds, edits
from citu.store.database import connect, transaction

Documents = str | Iterable[str] | Selection
"""An id, several, or a selection."""

_MADE_FROM: dict[Path, tuple[str, int, Path]] = {}
"""A project → the copy that its last edit made, that edit, and the copy before. Undoing it then replays nothing."""


@dataclass(frozen=True)
class Correction:
    """An edit as its user sees it, with how it fares on the current map."""

    number: int
    made: str
    """UTC, in ISO 8601."""
    kind: str
    words: tuple[str, ...]
    """The phrases, the new name or the source. In an edit of documents, the first one's title."""
    regions: tuple[str, ...]
    """Their labels at the time."""
    documents: int
    """Reprints included."""
    problem: str | None
    """Why it has no place on the current map. It is kept, and tried again on each later one."""
    sentence: Message
    reason: Message | None
    """The problem in words."""
    unit: Unit = "document"
    """What `documents` counts."""

    def __str__(self) -> str:
        return f"{self.sentence}. {self.reason}" if self.reason else self.sentence


class Corrections:
    """Each edit shows in the next `Project.atlas()`, and on every later map. Iterating lists them."""

    def __init__(self, project: HasAtlas, build: Callable[[], object]) -> None:
        self._project, self._folder, self._build = project, project.folder, build

    def __iter__(self) -> Iterator[Correction]:
        if (atlas := self._project.atlas()) is None:
            return iter(())
        with connect(self._folder) as database:
            made, problems = edits.read_all(database), atlas.problems()
        return (_listed(edit, problems.get(edit.number)) for edit in made if edit.kind != REMOVED)

    @property
    def needs_build(self) -> bool:
        """Whether an undone edit is still in the map, because a build had taken it in."""
        return self._project.mapped().needs_build

    def of_phrases(self) -> list[Edit]:
        """List the edits that suit any documents."""
        with connect(self._folder) as database:
            return [edit for edit in edits.read_all(database) if KINDS[edit.kind].is_about_phrases]

    def ban_phrase(self, phrase: str) -> Correction:
        return self.make("ban_phrase", [phrase])

    def add_phrase(self, phrase: str) -> Correction:
        return self.make("add_phrase", [phrase])

    def merge_phrases(self, shown: str, *others: str) -> Correction:
        return self.make("merge_phrases", [shown, *others])

    def rename_region(self, region: int, name: str) -> Correction:
        return self.make("rename_region", [name], [region])

    def merge_regions(self, *regions: int) -> Correction:
        return self.make("merge_regions", regions=regions)

    def move(self, documents: Documents, region: int) -> Correction:
        return self.make("move", regions=[region], documents=documents)

    def exclude(self, documents: Documents) -> Correction:
        """Exclude documents and their reprints. The texts stay in the project, so that this can be undone."""
        return self.make("exclude", documents=documents)

    def remove_source(self, source: str) -> Correction:
        """Exclude a source's documents, and any that it gives later."""
        return self.make("remove_source", [source])

    def keep_answers(self, answers: Mapping[int, ModelAnswer], drawing: int) -> Correction:
        """Store what a language model said of regions, whose ids are those of this drawing."""
        atlas = self._project.mapped()
        left = {region: answer for region, answer in answers.items() if region in atlas.tree.parent}
        if atlas.drawing != drawing or not left:
            raise UserError("naming.redrawn")
        models = list({answer.model for answer in left.values()})
        return self.make("model_names", models, list(left), answers=list(left.values()))

    def make(
        self,
        kind: str,
        words: Sequence[str] = (),
        regions: Sequence[int] = (),
        documents: Documents | None = None,
        answers: Sequence[ModelAnswer] = (),
    ) -> Correction:
        """Make an edit of any kind."""
        with self._editing() as (atlas, database):
            now = datetime.now(UTC).isoformat(timespec="seconds")
            references = [refer_to(atlas, region) for region in regions]
            edit = Edit(
                edits.next_number(database),
                now,
                kind,
                words,
                references,
                newest=atlas.newest,
                answers=answers,
            )
            if documents is not None:
                edit = _of_documents(atlas, edit, documents)
            edit = KINDS[kind](edit).prepared(atlas)
            made, start = [*edits.read_all(database), edit], builds.folder_of(self._folder, atlas.build)
            copy = corrected(self._folder, database, start, made, atlas.drawing, is_last_new=True)
            with self._showing(atlas, database, copy):
                edits.put(database, edit)
            _MADE_FROM[self._folder.absolute()] = copy.name, edit.number, start
        return _listed(edit, None)

    def undo(self, number: int, *, build: bool = True) -> None:
        """Undo any edit, not only the last. It builds, unless told not to, if that is the only way back."""
        with self._editing() as (atlas, database):
            made = edits.read_all(database)
            left = [edit for edit in made if edit.number != number or edit.kind == REMOVED]
            if left == made:
                raise UserError("corrections.no_correction", number=number)
            assert atlas.made
            shown, last, start = _MADE_FROM.get(self._folder.absolute(), ("", 0, Path()))
            if (shown, last) != (atlas.build, number) or not builds.is_intact(start):
                start = builds.folder_of(self._folder, atlas.made.folder)
            with self._showing(
                atlas, database, corrected(self._folder, database, start, left, atlas.drawing)
            ):
                edits.delete(database, number)
        if build and self.needs_build:
            self._build()

    @contextmanager
    def _editing(self) -> Iterator[tuple[Atlas, sqlite3.Connection]]:
        self._project.mapped()  # a lost map is built before the lock is taken
        with connect(self._folder) as database, builds.lock(self._folder):
            yield self._project.mapped(), database

    @contextmanager
    def _showing(self, atlas: Atlas, database: sqlite3.Connection, copy: Path) -> Iterator[None]:
        """Change the list of edits and the map that readers get together, or not at all."""
        assert atlas.made
        with transaction(database):
            yield
            builds.show_corrected(database, atlas.made, copy.name)
        builds.sweep(database, self._folder, atlas.build)


def _listed(edit: Edit, problem: str | None) -> Correction:
    labels = tuple(region.label for region in edit.regions)
    reason = Message(f"corrections.problem_{problem}") if problem else None
    facts = edit.number, edit.made, edit.kind, tuple(edit.words), labels, len(edit.documents)
    return Correction(*facts, problem, KINDS[edit.kind](edit).sentence(), reason, edit.unit)


def _of_documents(atlas: Atlas, edit: Edit, documents: Documents) -> Edit:
    """Give the edit with these documents or passages, and their reprints.

    Only a query, a region or a passage's id names less than whole documents.
    """
    if isinstance(documents, Selection):
        selected, is_whole = atlas.select(documents), not documents.query and documents.region is None
        numbers, texts = selected.numbers(), selected.count.documents
        if is_whole and atlas.unit != "document":
            numbers, texts = selected.documents(), selected.count.of_documents
    else:
        ids = [documents] if isinstance(documents, str) else documents
        numbers = sorted(set(atlas.numbers_of(list(ids))))
        if any(map(is_passage, numbers)):
            numbers = list({p.number: p for r in atlas.records(numbers) for p in r.passages or [r]})
        texts = len(set(numbers) - set(atlas.reprints_of(numbers)))
    if not numbers:
        raise UserError("corrections.nothing_selected")
    (first,) = atlas.records(numbers[:1])
    numbers = sorted({*numbers, *atlas.reprints_of(numbers)})
    title, unit = first.document.heading[:LONGEST_NAME], atlas.unit if first.stretch else "document"
    return replace(edit, words=[title], documents=numbers, reprints=len(numbers) - texts, unit=unit)
