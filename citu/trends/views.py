"""What the trends give their readers. Everywhere a document and its reprints count once."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Series:
    region: int
    label: str
    counts: tuple[int, ...]
    """Selected documents in each of the timeline's periods."""


@dataclass(frozen=True)
class Timeline:
    periods: tuple[str, ...]
    """Months such as 2024-03, without gaps. Years, where the span is too long or the dates say no more."""
    counts: tuple[int, ...]
    totals: tuple[int, ...]
    """The counts as they would be without the query."""
    regions: tuple[Series, ...]
    """The top level, or the parts of the selected region, that hold any of the documents. Largest first."""
    undated: int
    """Selected documents that are in no period: they have no date, or a stray one far from the rest."""


@dataclass(frozen=True)
class RegionChange:
    region: int
    label: str
    before: int
    after: int
    before_share: float
    """Of all documents on that side."""
    after_share: float
    clear: bool
    """Whether the shares differ by more than chance would make them."""


@dataclass(frozen=True)
class PhraseChange:
    phrase: str
    before: int
    """Documents that hold it, among those read."""
    after: int
    strength: float
    """The log-likelihood ratio G², by which phrases are ranked."""

    @property
    def new(self) -> bool:
        return not self.before


@dataclass(frozen=True)
class PhraseChanges:
    rising: tuple[PhraseChange, ...]
    falling: tuple[PhraseChange, ...]
    read_before: int
    """All of that side's documents or, where they are very many, a random sample."""
    read_after: int


@dataclass(frozen=True)
class Comparison:
    before: int
    """Documents on that side."""
    after: int
    regions: tuple[RegionChange, ...]
    """From the one whose share grew most to the one whose share shrank most."""
    phrases: PhraseChanges


@dataclass(frozen=True)
class Arrival:
    id: str
    title: str
    date: str | None


@dataclass(frozen=True)
class News:
    """The first three count reprints too."""

    added: int
    changed: int
    removed: int
    since: str
    """When the build before this one finished: UTC, in ISO 8601."""
    new_regions: tuple[int, ...]
    """Topics that this build added to the map, at any level."""
    latest: tuple[Arrival, ...]
    """The most recent few of the added documents."""
    comparison: Comparison
    """Of the documents that were there before with the added ones."""
