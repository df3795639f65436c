"""Make a corrected copy of a build. The build itself stays, so an edit is undone by leaving it out."""

import sqlite3
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from citu.atlas.draft import Draft, drafting
from citu.corrections import region_references
from citu.corrections.documents import Exclude, Move, Removed, RemoveSource
from citu.corrections.kind import GONE, Kind, NoPlaceError
from citu.corrections.model_names import ModelNames
from citu.corrections.phrases import AddPhrase, BanPhrase, MergePhrases
from citu.corrections.regions import MergeRegions, RenameRegion
from citu.model.edits import Edit
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.store import watching

_KINDS = (
    BanPhrase,
    AddPhrase,
    MergePhrases,
    RenameRegion,
    MergeRegions,
    Move,
    Exclude,
    RemoveSource,
    ModelNames,
    Removed,
)
KINDS: dict[str, type[Kind]] = {kind.name: kind for kind in _KINDS}

REPLACED = "replaced"
"""The problem of an edit that was applied, and whose effect a later one has undone."""


def corrected(
    project: Path,
    database: sqlite3.Connection,
    start: Path,
    edits: Sequence[Edit],
    drawing: int | None,
    *,
    is_last_new: bool = False,
    home: Path | None = None,
) -> Path:
    """Give a new build's folder: that in `start`, with those of the edits that it lacks.

    A new edit that has no place is refused, where an old one is only marked. `drawing` is None for a fresh map
    that has no number yet. `home` is where to write, if not in the project.
    """
    with (
        watching.stage(Message("waits.correcting")),
        drafting(project, database, start, home or project) as draft,
    ):
        problems = draft.problems()
        if not problems and not set(draft.absorbed()) <= {edit.number for edit in edits}:
            draft.forget_excluded()
        applied: list[Edit] = []
        spans = pairwise(np.linspace(0.1, 1, 1 + sum(edit.number not in problems for edit in edits)).tolist())
        for edit in edits:
            if edit.number not in problems:
                is_new = is_last_new and edit is edits[-1]
                with watching.stage(None, *next(spans)):
                    problems[edit.number] = _apply(
                        draft, KINDS[edit.kind](edit, tuple(applied)), drawing, is_new
                    )
                draft.put_problem(edit.number, problems[edit.number])
            if problems[edit.number] in (None, REPLACED):
                applied.append(edit)
        for place, edit in enumerate(applied):
            is_replaced = KINDS[edit.kind](edit).is_replaced(draft, applied[place + 1 :])
            draft.put_problem(edit.number, REPLACED if is_replaced else None)
        draft.drop_unfounded_answers()
    return draft.folder


def _apply(draft: Draft, kind: Kind, drawing: int | None, is_new: bool) -> str | None:
    """Give why the edit has no place, or None."""
    try:
        regions = [region_references.find(draft, drawing, region) for region in kind.edit.regions]
        if GONE in regions and kind.needs_every_region:
            raise NoPlaceError("region_gone")
        kind.apply(draft, regions)
    except NoPlaceError as error:
        if is_new:
            raise UserError(f"corrections.problem_{error.problem}") from None
        return error.problem
    if is_new and not draft.tree.parent:
        raise UserError("corrections.map_empty")
    return None
