"""What the findings give their readers. Everywhere a document and its reprints count once."""

from dataclasses import dataclass

from citu.model.views import Count, KeyPhrase, Span


@dataclass(frozen=True)
class Hit:
    id: str
    title: str
    date: str | None
    source: str
    url: str | None
    region: int | None
    """The deepest. None until a build has mapped it."""
    duplicate_of: str | None
    heading: tuple[Span, ...]
    """Its title, or else its first words. A span's `phrase` is the term that it matches."""
    snippet: tuple[Span, ...]
    """The text around the first match."""


@dataclass(frozen=True)
class Results:
    """A search as the app shows it."""

    hits: tuple[Hit, ...]
    """One page of the list, which has the reprints too."""
    total: Count
    """On the whole map."""
    here: Count
    """In the chosen region."""
    counts: dict[int, int]
    """Region → its documents that were found."""
    dots: list[tuple[float, float]]
    phrase: KeyPhrase | None
    """Where the query is one of the map's key phrases."""


@dataclass(frozen=True)
class Facet:
    values: tuple[tuple[str, int], ...]
    """Each with its number of documents."""
    is_whole: bool


@dataclass(frozen=True)
class Facets:
    first_date: str | None
    last_date: str | None
    sources: Facet
    columns: dict[str, Facet]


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
    """Selected documents that are in no period: they have no date, too vague a one, or a stray one."""
    count: Count
    """All that is selected: the counts and the undated, and their reprints."""
    first_seen: str | None
    """The month of the earliest match, or its year if it gives no month, whatever the dates and the region."""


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
    before_share: float
    """Of the documents on that side."""
    after_share: float
    new: bool
    """Whether no document on the baseline's side holds it, read or not."""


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
class Arrivals:
    count: Count
    since: str
    """As in `News`."""


@dataclass(frozen=True)
class News:
    added: int
    """Texts that were not there before."""
    reprints: int
    """Documents that came too, and repeat another."""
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
