"""What readers of a map get: the app, the exports and scripts."""

import re
from dataclasses import dataclass
from typing import Literal

from citu.model.document import STAND_IN_TITLE, Document
from citu.model.edits import ModelAnswer
from citu.model.messages import Message
from citu.model.passages import Unit, stretch_id
from extraction.text.clutter import readable

Point = tuple[float, float]
_INK = re.compile(r"\S")

Remainder = Literal["mixed", "silent", "strays"]
REMAINDERS: tuple[Remainder | None, ...] = (None, "mixed", "silent", "strays")
"""By their numbers in `somap.Remainder`."""

UNNAMED = "—"
"""Drawn in place of a label that has no phrases."""
MODEL_MARK = "[AI]"
"""Stands before a name that a language model gave, in any language. In front, it outlasts a shortening."""


@dataclass(frozen=True)
class Count:
    """The one way in which citu counts: each text once, and its reprints as an addition."""

    documents: int
    """The texts, which are passages or sentences where `unit` says so."""
    reprints: int = 0
    unmapped: int = 0
    """Those of the documents that no build has seen yet."""
    unit: Unit = "document"
    of_documents: int = 0
    """How many documents the passages lie in, where that was counted."""

    def message(self) -> Message:
        if self.unit != "document":
            count = Message(f"units.count_{self.unit}", number=self.documents)
            if self.of_documents:
                count = Message("units.of_documents", count=count, documents=self.of_documents)
            return (
                Message("units.with_repeats", count=count, repeats=self.reprints) if self.reprints else count
            )
        if self.reprints:
            return Message("map.count_with_reprints", documents=self.documents, reprints=self.reprints)
        return Message("map.count", documents=self.documents)


@dataclass(frozen=True)
class Evidence:
    """How well a phrase marks out a region."""

    phrase: str
    inside: int
    """The region's documents that hold it."""
    outside: int
    """Those that hold it in the rest of the parent region or, at the top level, of the map."""


@dataclass(frozen=True)
class Region:
    id: int
    parent: int | None
    """None at the top level."""
    label_phrases: tuple[str, ...]
    """Up to three, the most telling first."""
    size: int
    """Documents in it. Reprints are not counted."""
    colour: int
    """An index below `somap.COLOURS`. Neighbouring regions differ."""
    outline: tuple[tuple[Point, ...], ...]
    """Closed rings, to be filled by the even-odd rule. Neighbours share their border point for point."""
    label_point: Point
    """The point deepest inside, where the label belongs."""
    evidence: tuple[Evidence, ...]
    """The label's phrases, then other distinctive ones."""
    neighbours: tuple[int, ...]
    """The siblings that it touches."""
    remainder: Remainder | None
    """Why it has no topic: its texts share none, or say nothing, or each fits no other region."""
    new: bool
    """Whether it is a topic that the last update added."""
    by_model: ModelAnswer | None = None
    """What a language model said of it. Its name is empty if the user has given one."""

    @property
    def label(self) -> str:
        return " · ".join(self._words)

    @property
    def mixed(self) -> bool:
        """Whether it is only a remainder, with no topic of its own."""
        return self.remainder is not None

    @property
    def label_parts(self) -> tuple[str, ...]:
        """What a map writes on it, the most telling first."""
        return self._words or (UNNAMED,)

    @property
    def _words(self) -> tuple[str, ...]:
        if name := self.by_model and self.by_model.name:
            return f"{MODEL_MARK} {name}", *self.label_phrases
        if self.label_phrases or not self.remainder:
            return self.label_phrases
        # A label is data that goes into every file and table, so a remainder's is in Chinese like the others.
        return (Message(f"som.remainder_{self.remainder}").worded("zh"),)


@dataclass(frozen=True)
class Dot:
    """A document on the map. x grows to the right and y downwards."""

    id: str
    title: str
    x: float
    y: float
    region: int
    """The deepest."""


@dataclass(frozen=True)
class Record:
    """A document or a passage with all that the map says of it. Until a build has placed it, that is nothing."""

    number: int
    document: Document
    """The whole of it, also for a passage."""
    region: int | None
    """The deepest."""
    x: float | None
    y: float | None
    keyphrases: tuple[str, ...]
    """Best first. Its own text holds each of them, or a phrase that the user has merged into it."""
    duplicate_of: str | None
    """The id of its original, if it is a reprint."""
    reprints: int
    stretch: tuple[int, int] | None = None
    """Where a passage starts and ends in its document's text."""
    passages: tuple["Record", ...] = ()
    """Those of a whole document on a map of passages. Its own place is then that of most of its text."""

    @property
    def start(self) -> int:
        return self.stretch[0] if self.stretch else 0

    @property
    def end(self) -> int:
        return self.stretch[1] if self.stretch else len(self.document.text)

    @property
    def is_later(self) -> bool:
        """Whether another passage comes before it. A search gives the document's title only to the first."""
        return _INK.search(self.document.text, 0, self.start) is not None

    @property
    def id(self) -> str:
        """What opens it in the reader, and names it in a correction."""
        return stretch_id(self.document.id, *self.stretch) if self.stretch else self.document.id

    @property
    def title(self) -> str:
        """What it is called in a list: its document's title, or else its own first words."""
        return self.document.title or Document(self.text).heading

    def heading(self, *, tidy: bool) -> str:
        """Name it where nothing else of it shows: a passage by its first words, after the title.

        Taking the markup and bylines from those words is too slow for a whole map's passages.
        """
        if not self.stretch:
            return self.document.heading
        opening = " ".join((readable(self.text) if tidy else self.text).split())[:STAND_IN_TITLE]
        return f"{self.document.title[:STAND_IN_TITLE]} › {opening}" if self.document.title else opening

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def full_text(self) -> str:
        """What a build reads of it."""
        return self.document.part(self.start, self.end).full_text


@dataclass(frozen=True)
class KeyPhrase:
    """A key phrase with its counts on the whole map, and the evidence for it."""

    text: str
    frequency: int
    documents: int
    score: float
    mi: float | None
    sig: float | None
    methods: tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """A document in a list."""

    id: str
    title: str
    date: str | None
    source: str
    opening: str
    """The first characters of its text, without markup and bylines."""
    keyphrases: tuple[str, ...]
    duplicates: int
    """Its reprints, which are not listed themselves."""


@dataclass(frozen=True)
class Span:
    """A stretch of a document's title or text. The spans join to the whole."""

    text: str
    phrase: str | None
    """The key phrase that it spells, if any."""


@dataclass(frozen=True)
class Reading:
    """A document opened in the reader."""

    document: Document
    region: int | None
    keyphrases: tuple[str, ...]
    title: tuple[Span, ...]
    text: tuple[Span, ...]
    duplicates: tuple[Entry, ...]
    duplicate_of: str | None
    excluded: bool
    """Whether a correction has taken it off the map, and out of searches and exports."""
    stretch: tuple[int, int] | None = None
    """The start and the end of what it was opened at."""
    passage: str | None = None
    """The id of the passage there, on a map of passages. The region, phrases and reprints are then its own."""
