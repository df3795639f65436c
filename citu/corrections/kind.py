"""What every kind of correction has in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from citu.atlas import Atlas
from citu.atlas.draft import Draft
from citu.model.edits import Edit
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.views import Count

LONGEST_NAME = 60
"""Characters of a phrase or a region's name. More would not fit on the map."""
GONE = -1
"""Stands for a region that the map no longer has."""


class NoPlaceError(Exception):
    """An edit does not fit this map. It is raised before anything is changed."""

    def __init__(self, problem: str) -> None:
        self.problem = problem
        """The end of a code `corrections.problem_…` in the catalogue."""


@dataclass(frozen=True)
class Kind(ABC):
    """One edit, as its kind applies it.

    To add a kind, subclass this, list it in `replay.KINDS`, and word `corrections.kind_NAME` in the catalogue.
    """

    name: ClassVar[str]
    """As it is stored."""
    is_about_phrases: ClassVar[bool] = False
    """Such an edit suits any documents, and so comes along to a map of a selection."""
    needs_every_region: ClassVar[bool] = True
    """Otherwise it is also applied where some of its regions are `GONE`."""

    edit: Edit
    earlier: Sequence[Edit] = ()
    """The edits before it that have a place on the map."""

    def prepared(self, atlas: Atlas) -> Edit:
        """Give a new edit as it is to be stored, or refuse one that its user cannot have meant."""
        return self.edit

    @abstractmethod
    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        """Change the draft. `regions` are the ids that the edit's regions have in it."""

    def is_replaced(self, draft: Draft, later: Sequence[Edit]) -> bool:
        """Tell whether later edits have undone its effect without the user asking for that."""
        return False

    def sentence(self) -> Message:
        edit = self.edit
        documents = Count(len(edit.documents) - edit.reprints, edit.reprints, unit=edit.unit).message()
        if len(edit.documents) == 1 and edit.unit != "document":
            documents = Message(f"units.one_{edit.unit}", title=edit.words)
        elif len(edit.documents) == 1:
            documents = Message("corrections.one_document", title=edit.words)
        labels = [region.label for region in edit.regions]
        return Message(f"corrections.kind_{self.name}", words=edit.words, regions=labels, documents=documents)


def tidied(edit: Edit) -> Edit:
    """Give the edit with each of its phrases or names on one line."""
    words = [" ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split()) for text in edit.words]
    for word in words or [""]:
        if not 0 < len(word) <= LONGEST_NAME:
            raise UserError("corrections.name_length", most=LONGEST_NAME, length=len(word))
    return replace(edit, words=words)
