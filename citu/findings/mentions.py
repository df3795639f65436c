"""List and count each place where the titles and texts of a selection spell a query's terms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from citu.atlas import Atlas
from citu.atlas.text.batches import folded
from citu.atlas.text.marking import Marker
from citu.model.document import Document
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.passages import document_of
from citu.model.query import Query, bridged, searched
from citu.model.selection import Selection
from citu.model.views import Record
from extraction.text.clutter import find_clutter, without

CONTEXT = 40
"""Characters on each side."""
PAGE = 100

Field = Literal["title", "text"]


@dataclass(frozen=True)
class Mention:
    id: str
    """The document's."""
    title: str
    date: str | None
    source: str
    url: str | None
    region: int | None
    duplicate_of: str | None
    term: str
    """The query's term, in lower case and Simplified script."""
    field: Field
    start: int
    """In characters of that field."""
    end: int
    before: str
    match: str
    """As the document spells it."""
    after: str


@dataclass(frozen=True)
class MentionCount:
    mentions: int
    """In the texts that count."""
    in_reprints: int
    documents: int
    """Those in which the counted mentions stand."""
    terms: dict[str, int]
    """Term → its share of `mentions`."""

    def message(self) -> Message:
        found = Message("mentions.count", mentions=self.mentions, documents=self.documents)
        if self.in_reprints:
            return Message("mentions.with_reprints", found=found, more=self.in_reprints)
        return found


def mentions(atlas: Atlas, selection: Selection) -> Iterator[Mention]:
    """List them document by document, reprints too. Of terms that overlap, the first and longest is the mention."""
    marker, selected = _marker(selection), atlas.select(selection)
    return _listed(atlas.records(selected.numbers()), marker)


def page(atlas: Atlas, selection: Selection, offset: int) -> tuple[list[Mention], dict[str, int]]:
    """Give some of them, the newest first, and the id of each of their documents → all its mentions."""
    listed, counts = list[Mention](), Counter[str]()
    records = atlas.records(atlas.select(selection).newest_first())
    for place, mention in enumerate(_listed(records, _marker(selection), is_for_reading=True)):
        if place >= offset + PAGE and mention.id not in counts:
            break
        counts[mention.id] += 1
        if offset <= place < offset + PAGE:
            listed.append(mention)
    return listed, {mention.id: counts[mention.id] for mention in listed}


def count_mentions(atlas: Atlas, selection: Selection) -> MentionCount:
    marker, selected = _marker(selection), atlas.select(selection)
    counted, numbers = set(selected.numbers(selected.counted)), selected.numbers()
    terms, in_reprints, documents = Counter(dict.fromkeys(marker.names, 0)), 0, set()
    texts = atlas.texts(numbers)
    if atlas.unit != "document":
        texts = (Document(record.text, _title(record)).full_text for record in atlas.records(numbers))
    for number, text in zip(numbers, folded(map(bridged, texts)), strict=True):
        found = [name for part in text.split("\n", 1) for name, _, _ in marker.found(part)]
        if number not in counted:
            in_reprints += len(found)
        elif found:
            terms.update(found)
            documents.add(document_of(number))
    return MentionCount(terms.total(), in_reprints, len(documents), dict(terms.most_common()))


def _title(record: Record) -> str:
    """Give the title to a whole document, and to the first of its passages, as a search does."""
    return "" if record.is_later else record.document.title


def _marker(selection: Selection) -> Marker:
    marker = Marker.of(Query.parse(selection.query))
    if not marker.names:
        raise UserError("mentions.no_term")
    return marker


def _listed(records: Iterable[Record], marker: Marker, *, is_for_reading: bool = False) -> Iterator[Mention]:
    """List the mentions. For reading, their contexts are without markup and without the bylines around them."""
    for record in records:
        document = record.document
        facts = document.id, document.title, document.date, document.source, document.url
        parts: dict[Field, tuple[str, int, str]] = {
            "title": (document.title, 0, _title(record)),
            "text": (document.text, record.start, record.text),
        }
        for field, (whole, offset, part) in parts.items():
            clutter = find_clutter(whole) if is_for_reading and field == "text" else []
            for term, first, last in marker.found(searched(part)):
                start, end = offset + first, offset + last
                pieces = [piece for piece in clutter if piece.end <= start or end <= piece.start]
                before = without(whole, pieces, max(0, start - CONTEXT), start)
                context = before, whole[start:end], without(whole, pieces, end, end + CONTEXT)
                yield Mention(*facts, record.region, record.duplicate_of, term, field, start, end, *context)
