"""Show records as the map, its lists and the reader do: as dots, as entries, and marked for reading."""

from collections.abc import Iterable, Iterator, Mapping

from citu.atlas.text.marking import mark
from citu.model.passages import Stretch
from citu.model.views import Dot, Entry, Reading, Record
from extraction.text.clutter import readable

OPENING = 120
"""Characters of a text that a list shows."""


def dots(records: Iterable[Record], *, tidy: bool = False) -> Iterator[Dot]:
    for record in records:
        if record.x is not None and record.y is not None and record.region is not None:
            yield Dot(record.id, record.heading(tidy=tidy), record.x, record.y, record.region)


def entry(record: Record) -> Entry:
    document = record.document
    facts = record.id, record.title, document.date, document.source
    return Entry(*facts, readable(record.text)[:OPENING], record.keyphrases, record.reprints)


def reading(
    record: Record,
    reprints: Iterable[Record],
    aliases: Mapping[str, str],
    stretch: Stretch | None,
    *,
    excluded: bool,
) -> Reading:
    """`stretch` is what it was opened at."""
    document, phrases = record.document, record.keyphrases
    spellings = [*(key for key, phrase in aliases.items() if phrase in phrases), *phrases]
    return Reading(
        document,
        record.region,
        phrases,
        mark(document.title, spellings),
        mark(document.text, spellings),
        tuple(map(entry, reprints)),
        record.duplicate_of,
        excluded,
        stretch,
        record.stretch and record.id,
    )
