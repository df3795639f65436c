"""List and count each place where the titles and texts of a selection spell a query's terms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from citu.atlas import Atlas
from citu.atlas.text.batches import folded
from citu.atlas.text.marking import Marker
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.query import Query
from citu.model.selection import Selection
from citu.model.views import Record
from extraction.folding import fold

CONTEXT = 40
"""Characters on each side."""
PAGE = 100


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
    field: Literal["title", "text"]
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


def mentions(atlas: Atlas, selection: Selection, *, newest_first: bool = False) -> Iterator[Mention]:
    """List them document by document, reprints too. Of terms that overlap, the first and longest is the mention."""
    marker, selected = _marker(selection), atlas.select(selection)
    return _listed(atlas.records(selected.newest_first() if newest_first else selected.numbers()), marker)


def page(atlas: Atlas, selection: Selection, offset: int) -> tuple[list[Mention], dict[str, int]]:
    """Give some of them, the newest first, and the id of each of their documents → all its mentions."""
    listed, counts = list[Mention](), Counter[str]()
    for place, mention in enumerate(mentions(atlas, selection, newest_first=True)):
        if place >= offset + PAGE and mention.id not in counts:
            break
        counts[mention.id] += 1
        if offset <= place < offset + PAGE:
            listed.append(mention)
    return listed, {mention.id: counts[mention.id] for mention in listed}


def count_mentions(atlas: Atlas, selection: Selection) -> MentionCount:
    marker, selected = _marker(selection), atlas.select(selection)
    counted, numbers = set(selected.numbers(selected.counted)), selected.numbers()
    terms, in_reprints, documents = Counter(dict.fromkeys(marker.names, 0)), 0, 0
    for number, text in zip(numbers, folded(atlas.texts(numbers)), strict=True):
        found = [name for part in text.split("\n", 1) for name, _, _ in marker.found(part)]
        if number in counted:
            terms.update(found)
            documents += bool(found)
        else:
            in_reprints += len(found)
    return MentionCount(terms.total(), in_reprints, documents, dict(terms.most_common()))


def _marker(selection: Selection) -> Marker:
    marker = Marker.of(Query.parse(selection.query))
    if not marker.names:
        raise UserError("mentions.no_term")
    return marker


def _listed(records: Iterable[Record], marker: Marker) -> Iterator[Mention]:
    for record in records:
        document = record.document
        facts = document.id, document.title, document.date, document.source, document.url
        fields: dict[Literal["title", "text"], str] = {"title": document.title, "text": document.text}
        for field, text in fields.items():
            for term, start, end in marker.found(fold(text)):
                context = text[max(0, start - CONTEXT) : start], text[start:end], text[end : end + CONTEXT]
                yield Mention(*facts, record.region, record.duplicate_of, term, field, start, end, *context)
