"""Make documents of articles as they were read: join their parts, and drop the lines that their site repeats.

The `readings` table keeps each page's own text. Documents follow from it alone, so they come out the same
whatever the order of the pages and however often the crawl was stopped.
"""

import sqlite3
from collections.abc import Mapping
from dataclasses import replace

from citu.model.document import Document
from citu.store import documents
from citu.store.database import transaction
from crawler.outcomes import Part

MIN_REPEATS = 4
"""Different texts. Fewer may share a line by chance, or as versions of one story."""
SHARES = (0.5, 0.9)
"""Of a host's texts, for a line to be its template's. The second holds where the first leaves no article."""


def put(
    database: sqlite3.Connection, site: str, key: str, page: Document, part: Part | None
) -> tuple[int, documents.Change]:
    """As `documents.put`, for one page of an article. It has changed if the page has, not its site's template."""
    page = replace(page, title=part.title) if part else page
    series = part and f"{page.source}{part.series}\n{part.title}"
    digest = documents.digest(page.title, page.text, page.date, page.url, part)
    known = database.execute("SELECT document, digest FROM readings WHERE key = ?", (key,)).fetchone()
    if known and known["digest"] == digest:
        return known["document"], "unchanged"
    owner = known or database.execute("SELECT document FROM readings WHERE series = ?", (series,)).fetchone()
    number = owner["document"] if owner else documents.put(database, site, key, page)[0]
    database.execute(
        "REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)",
        (
            key,
            number,
            page.source,
            series,
            part.number if part else 0,
            digest,
            page.url,
            page.date,
            page.title,
            page.text,
        ),
    )
    if owner:
        _write(database, number, {})
    return number, "changed" if known else "unchanged" if owner else "added"


def settle(database: sqlite3.Connection) -> None:
    """Drop the repeated lines from the documents of every host that has new readings."""
    for (source,) in database.execute("SELECT DISTINCT source FROM readings WHERE NOT settled").fetchall():
        with transaction(database):
            shares = _repeated_lines(database, source)
            numbers = database.execute("SELECT DISTINCT document FROM readings WHERE source = ?", (source,))
            for (number,) in numbers.fetchall():
                _write(database, number, shares)
            database.execute("UPDATE readings SET settled = 1 WHERE source = ? AND NOT settled", (source,))


def _repeated_lines(database: sqlite3.Connection, source: str) -> dict[int, float]:
    """By hash, with their share of the texts. SQLite counts them, so that memory does not grow with the site."""
    database.execute("CREATE TEMP TABLE lines (line INTEGER, text INTEGER)")
    for (text,) in database.execute("SELECT text FROM readings WHERE source = ?", (source,)):
        rows = [(hash(line), hash(text)) for line in text.split("\n")]
        database.executemany("INSERT INTO lines VALUES (?, ?)", rows)
    texts = database.execute("SELECT count(DISTINCT text) FROM lines").fetchone()[0]
    repeated = database.execute(
        "SELECT line, count(DISTINCT text) AS texts FROM lines GROUP BY line HAVING texts >= ?",
        (max(MIN_REPEATS, SHARES[0] * texts),),
    ).fetchall()
    database.execute("DROP TABLE lines")
    return {line: count / texts for line, count in repeated}


def _write(database: sqlite3.Connection, number: int, shares: Mapping[int, float]) -> None:
    parts = database.execute(
        "SELECT * FROM readings WHERE document = ? ORDER BY part, key", (number,)
    ).fetchall()
    lines: list[str] = []
    for part in parts:
        earlier = set(lines)  # each part may repeat the summary, and `_1.html` the whole first page
        lines += [line for line in part["text"].split("\n") if line not in earlier]
    first = parts[0]
    date = next((part["date"] for part in parts if part["date"]), None)
    stored = database.execute("SELECT origin, key FROM documents WHERE number = ?", (number,))
    origin, key = stored.fetchone()
    url = first["url"]
    document = Document(_own(lines, shares), first["title"], url=url, date=date, source=first["source"])
    documents.put(database, origin, key, document)


def _own(lines: list[str], shares: Mapping[int, float]) -> str:
    """A story that a small site prints many times under different bylines is repeated too, and must stay."""
    from crawler.reading.prose import is_prose  # it loads lxml, which `citu status` can do without

    for share in SHARES:
        kept = [line for line in lines if shares.get(hash(line), 0) < share]
        if len(kept) == len(lines) or is_prose(kept):
            return "\n".join(kept)
    return "\n".join(lines)
