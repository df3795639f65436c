"""Keep what a language model said of the regions, as one edit that can be undone."""

from collections.abc import Sequence

from citu.atlas import Atlas
from citu.atlas.draft import Draft
from citu.corrections.kind import GONE, Kind, NoPlaceError
from citu.model.edits import Edit
from citu.model.errors import UserError
from citu.model.messages import Message


class ModelNames(Kind):
    """The labels stay. A model's name stands before a label's phrases, and gives way to a name of the user's."""

    name = "model_names"
    needs_every_region = False

    def prepared(self, atlas: Atlas) -> Edit:
        if not self.edit.answers:
            raise UserError("naming.nonsense")
        return self.edit

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        if set(regions) == {GONE}:
            raise NoPlaceError("region_gone")
        for region, answer in zip(regions, self.edit.answers, strict=True):
            if region != GONE:
                draft.put_answer(region, answer)

    def sentence(self) -> Message:
        return Message("naming.correction", model=self.edit.words, regions=len(self.edit.regions))
