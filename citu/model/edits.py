"""A correction as it is stored. `citu/corrections/` says what each kind of them does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citu.model.passages import Unit
from extraction.folding import fold

EXCLUDE, REMOVE_SOURCE, BAN_PHRASE, ADD_PHRASE = "exclude", "remove_source", "ban_phrase", "add_phrase"
"""The kinds that also hold for what no build has seen: later documents, and the phrases of a comparison."""
REMOVED = "removed"
"""The kind that keeps out the documents of removed sources. The list of sources makes and undoes it."""


@dataclass(frozen=True)
class RegionReference:
    """A region as it was when it was edited, by which it is found again on a later map."""

    id: int
    drawing: int
    """The last build that was drawn afresh. After another, the id means nothing."""
    label: str
    size: int
    sample: Sequence[int]
    """Some of its documents, from the most to the least typical."""
    newest: int
    """The highest document number on the map."""


@dataclass(frozen=True)
class ModelAnswer:
    """What a language model said of a region."""

    model: str
    name: str
    summary: str
    cited: Sequence[int]
    """The numbers of the texts that it cites, all of which it was sent."""
    sources: Sequence[int]
    """The numbers of the texts that hold all that it was told. It may repeat any of that, so it goes where one does."""


@dataclass(frozen=True)
class Edit:
    number: int
    made: str
    """UTC, in ISO 8601."""
    kind: str
    words: Sequence[str] = ()
    """The phrases, the new name or the source. In an edit of documents, the first one's title."""
    regions: Sequence[RegionReference] = ()
    documents: Sequence[int] = ()
    newest: int = 0
    """The highest document number on the map when it was made."""
    reprints: int = 0
    """How many of the documents are reprints."""
    answers: Sequence[ModelAnswer] = ()
    """A language model's, one for each of the regions."""
    unit: Unit = "document"
    """Whether `documents` are whole ones, or the numbers of passages."""


def banned(edits: Iterable[Edit]) -> set[str]:
    """Give the folded phrases that these edits ban."""
    return {fold(edit.words[0]) for edit in edits if edit.kind == BAN_PHRASE}
