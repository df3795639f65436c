"""The documents that a search found, each with the words that it was found by."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from citu.atlas import STAND_IN_TITLE, Atlas
from citu.marking import cut
from citu.model.errors import UserError
from citu.model.settings import Progress
from citu.model.views import Passage
from citu.search import index
from citu.search.query import Query
from citu.selection import Selection
from citu.store.database import connect
from extraction.folding import fold

LEAD = 16
"""Characters before the first match: few, so that it shows in a narrow list."""
SNIPPET = 90
INDEXING_SECONDS = 10.0
"""The most that one search spends on the index before it scans the rest."""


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
    heading: tuple[Passage, ...]
    """Its title, or else its first words. A passage's `phrase` is the term that it matches."""
    snippet: tuple[Passage, ...]
    """The text around the first match."""


def search(folder: Path, atlas: Atlas | None, selection: Selection, progress: Progress) -> Iterator[Hit]:
    """Every selected document, in the order in which they were added."""
    with atlas.connect() if atlas else connect(folder) as database:
        if selection.query and index.backlog(database) >= index.WORTH_INDEXING:
            with suppress(OSError, UserError):  # on a full disk, scanning still answers
                index.extend(folder, progress, INDEXING_SECONDS)
        yield from _hits(database, selection.condition(database), selection.query, is_built=bool(atlas))


def page(database: sqlite3.Connection, numbers: Sequence[int], query: str) -> list[Hit]:
    """These documents of a built project, in this order."""
    return [
        hit for number in numbers for hit in _hits(database, f"number = {number:d}", query, is_built=True)
    ]


def spellings(database: sqlite3.Connection, id: str, query: str) -> list[str]:
    """How one document writes the query's terms."""
    pattern = Query.parse(query).pattern()
    texts = database.execute("SELECT title, text FROM documents WHERE id = ?", (id,)).fetchone() or ()
    return sorted({text[slice(*match.span())] for text in texts for match in pattern.finditer(fold(text))})


def _hits(database: sqlite3.Connection, condition: str, query: str, *, is_built: bool) -> Iterator[Hit]:
    pattern = Query.parse(query).pattern()
    place = "region, (SELECT id FROM documents WHERE number = duplicate_of)" if is_built else "NULL, NULL"
    join = "LEFT JOIN built.places ON document = number" if is_built else ""
    for id, title, date, source, url, region, original, text in database.execute(
        f"SELECT id, title, date, source, url, {place}, text FROM documents {join} "
        f"WHERE {condition} ORDER BY number"
    ):
        heading = cut(title or text.lstrip()[:STAND_IN_TITLE], pattern)
        yield Hit(id, title, date, source, url, region, original, heading, _snippet(text, pattern))


def _snippet(text: str, pattern: re.Pattern[str]) -> tuple[Passage, ...]:
    first = pattern.search(fold(text))
    start = max(0, first.start() - LEAD) if first else 0
    end = max(start + SNIPPET, first.end() if first else 0)
    before = (Passage("…", None),) if start else ()
    after = (Passage("…", None),) if end < len(text) else ()
    return *before, *cut(" ".join(text[start:end].split()), pattern), *after
