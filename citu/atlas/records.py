"""Read documents together with what a build says of them."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence

from citu.atlas.tables import to_json
from citu.model.document import Document
from citu.model.query import Term
from citu.model.views import Record
from citu.store import documents
from extraction.folding import fold

_RECORDS = """
    SELECT documents.*, region, x, y, keyphrases,
        (SELECT id FROM documents AS originals WHERE originals.number = places.duplicate_of) AS original,
        (SELECT count(*) FROM built.places AS copies WHERE copies.duplicate_of = number) AS reprints
    FROM json_each(?) AS wanted CROSS JOIN documents ON number = wanted.value
    LEFT JOIN built.places ON document = number"""


def read_aliases(database: sqlite3.Connection) -> dict[str, str]:
    """Give a folded phrase → the phrase that the user has merged it into."""
    return dict(database.execute("SELECT key, phrase FROM aliases").fetchall())


def read_records(database: sqlite3.Connection, numbers: Sequence[int]) -> Iterator[Record]:
    """Read these documents of a map of documents, in this order."""
    aliases = read_aliases(database)
    for row in database.execute(_RECORDS, (to_json(numbers),)):
        document = documents.from_row(row)
        keyphrases = own_phrases(json.loads(row["keyphrases"] or "[]"), document, aliases)
        place = row["region"], row["x"], row["y"]
        yield Record(row["number"], document, *place, keyphrases, row["original"], row["reprints"])


def own_phrases(phrases: Sequence[str], document: Document, aliases: Mapping[str, str]) -> tuple[str, ...]:
    """Keep the phrases that the text holds, as it spells them.

    A reprint has its original's phrases, and a document may have changed since the build.
    """
    text = document.full_text
    if all(phrase in text for phrase in phrases):
        return tuple(phrases)
    folded, own = fold(text), []
    unbroken = "".join(folded.split())  # a build joins lines that were wrapped
    for phrase in phrases:
        merged = [key for key, main in aliases.items() if main == phrase]
        if phrase in text or any(Term.of(key).matches(folded) for key in merged):
            own.append(phrase)
        elif found := Term.of(phrase).pattern.search(folded):
            own.append(" ".join(text[found.start() : found.end()].split()))
        elif "".join(fold(phrase).split()) in unbroken:
            own.append(phrase)
    return tuple(own)
