"""What the findings give their readers. Everywhere a document and its reprints count once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from citu.model import passages
from citu.model.messages import Message
from citu.model.passages import Stretch, stretch_id
from citu.model.views import Count, KeyPhrase, Span

Rows = Literal["regions", "themes", "phrases"]
Unit = Literal["year", "month", "week", "day"]
UnitWish = Unit | Literal["monthly"] | None
"""None leaves the choice to the span. "monthly" is by month, or by year where the dates are too far apart or vague."""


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
    stretch: Stretch | None = None
    """Where it starts and ends in the document's text, if it is a passage. `id` is the document's."""

    @property
    def place(self) -> str:
        """The id that opens the reader at it, and names it in a correction."""
        return stretch_id(self.id, *self.stretch) if self.stretch else self.id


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
    """A row of a table, or a line of a timeline: a region, a theme or a phrase."""

    region: int | None
    """Its id, if it is a region."""
    label: str
    query: str
    """The search that finds a theme's or a phrase's documents."""
    counts: tuple[int, ...]
    """Its selected documents under each value, or in each period."""
    shares: tuple[float, ...]
    """Each count as a share, from 0 to 1, of that value's or period's entry in `totals`."""
    total: int
    """All of its selected documents, each once, with a value or without."""


@dataclass(frozen=True)
class Cell:
    row: int | str
    """A region's id, a theme's name or a phrase."""
    label: str
    value: str
    count: int
    share: float
    """Of the selected documents that have this value."""
    leaning: int
    """1 if it is higher than chance allows, -1 if it is lower, and else 0."""


@dataclass(frozen=True)
class Table:
    by: str
    """The column's name, "source", or the unit of time."""
    kind: Literal["column", "source", "period"]
    rows_are: Rows
    values: tuple[str, ...]
    """The headings. Many numbers are grouped into ranges such as 10~19, which a `Selection` takes as values."""
    totals: tuple[int, ...]
    """The selected documents that have each value."""
    rows: tuple[Series, ...]
    leanings: tuple[tuple[int, ...], ...]
    """Row → value → as in `Cell`."""
    count: Count
    """All that is selected."""
    counted: int
    """Those of them that the rows may hold. Regions hold only what is on the map."""
    missing: int
    """Those of these that have no value."""
    more_values: int
    """Rarer values, or earlier periods, for which there was no room."""

    def cells(self) -> Iterator[Cell]:
        for row, leanings in zip(self.rows, self.leanings, strict=True):
            name = row.label if row.region is None else row.region
            for cell in zip(self.values, row.counts, row.shares, leanings, strict=True):
                yield Cell(name, row.label, *cell)

    def notes(self) -> list[Message]:
        """Say what the table leaves out, or why it is empty."""
        if not self.count.documents:
            return [Message("tables.no_hits")]
        notes, is_time = [], self.kind == "period"
        if not self.values and self.missing < self.counted:
            notes.append(Message("tables.prose"))
        if self.more_values:
            code = "tables.more_periods" if is_time else "tables.more_values"
            notes.append(Message(code, shown=len(self.values), values=len(self.values) + self.more_values))
        if self.missing:
            notes.append(
                Message("tables.undated" if is_time else "tables.valueless", count=self._said(self.missing))
            )
        if unmapped := self.count.documents - self.counted:
            notes.append(Message("tables.unmapped", count=self._said(unmapped)))
        return notes

    def _said(self, count: int) -> Message:
        return Count(count, unit=self.count.unit).message()


@dataclass(frozen=True)
class Burst:
    """A run of periods in which a phrase had about twice its usual share, or more."""

    phrase: str
    first: str
    last: str
    count: int
    """The documents that hold it in those periods."""
    strength: float
    """Kleinberg's weight, by which bursts are ranked."""


@dataclass(frozen=True)
class Timeline:
    unit: Unit
    units: tuple[Unit, ...]
    """All that the dates allow."""
    periods: tuple[str, ...]
    """Such as 2024, 2024-03, 2024-W10 or 2024-03-05, without gaps."""
    counts: tuple[int, ...]
    totals: tuple[int, ...]
    """The counts as they would be without the selection's query and themes."""
    regions: tuple[Series, ...]
    """The top level, or the parts of the selected region, that hold any of the documents. Largest first."""
    themes: tuple[Series, ...]
    phrases: tuple[Series, ...]
    """Those that were asked for."""
    bursts: tuple[Burst, ...]
    """Of those phrases and of the selection's query, the strongest first."""
    undated: int
    """Selected documents that are in no period: they have no date, too vague a one, or a stray one."""
    count: Count
    """All that is selected: the counts and the undated, and their reprints."""
    first_seen: str | None
    """The month of the earliest match, or its year if it gives no month, whatever the dates and the region."""


@dataclass(frozen=True)
class Theme:
    name: str
    query: str
    count: Count


@dataclass(frozen=True)
class Suggestion:
    phrase: str
    query: str
    """What to add to the theme's query, after an OR."""
    adds: int
    """The documents that hold it and are not in the theme yet."""


@dataclass(frozen=True)
class Coverage:
    """How far the themes cover a selection."""

    themes: tuple[Theme, ...]
    count: Count
    """All that is selected."""
    uncovered: Count
    phrases: tuple[str, ...]
    """The leading key phrases of the documents that no theme covers."""


@dataclass(frozen=True)
class RegionChange:
    region: int | None
    """None for a theme."""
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
    themes: tuple[RegionChange, ...]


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
    unit: passages.Unit = "document"
    """What `added`, `reprints` and the comparison count. `changed` and `removed` count whole documents."""
