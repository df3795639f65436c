"""What readers of a map get: the app, the exports and scripts."""

from dataclasses import dataclass

from citu.model.document import Document

Point = tuple[float, float]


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
    """Documents in it, duplicates counted once."""
    colour: int
    """An index below `somap.COLOURS`. Neighbouring regions differ."""
    outline: tuple[tuple[Point, ...], ...]
    """Closed rings, to be filled by the even-odd rule. Neighbours share their border point for point."""
    anchor: Point
    """The point deepest inside, where the label belongs."""
    evidence: tuple[Evidence, ...]
    """The label's phrases, then other distinctive ones."""
    neighbours: tuple[int, ...]
    """The siblings that it touches."""
    mixed: bool
    """Whether it is only a remainder, with no topic of its own."""
    new: bool
    """Whether it is a topic that the last update added."""

    @property
    def label(self) -> str:
        return " · ".join(self.label_phrases)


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
class Entry:
    """A document in a list."""

    id: str
    title: str
    date: str | None
    source: str
    opening: str
    """The first characters of its text."""
    keyphrases: tuple[str, ...]
    duplicates: int
    """Its reprints, which are not listed themselves."""


@dataclass(frozen=True)
class Passage:
    """A stretch of a document's title or text. The stretches join to the whole."""

    text: str
    phrase: str | None
    """The key phrase that it spells, if any."""


@dataclass(frozen=True)
class Reading:
    """A document opened in the reader."""

    document: Document
    region: int | None
    keyphrases: tuple[str, ...]
    title: tuple[Passage, ...]
    text: tuple[Passage, ...]
    duplicates: tuple[Entry, ...]
    duplicate_of: str | None
