"""Make documents of articles as they were read: join their parts, and drop their site's header and footer.

The `readings` table keeps each page's own text. Documents follow from it alone, so they come out the same
whatever the order of the pages and however often the crawl was stopped.
"""

import sqlite3
from dataclasses import replace

from citu.crawling.articles import stand_ins
from citu.crawling.articles.templates import Template
from citu.model.document import Document
from citu.store import documents
from citu.store.database import transaction
from crawler.outcomes import Part

_NO_TEMPLATE = Template()


def put(
    database: sqlite3.Connection,
    site: str,
    key: str,
    page: Document,
    part: Part | None,
    template: Template = _NO_TEMPLATE,
) -> tuple[int, documents.Change]:
    """Store one page of an article, as `documents.put` does. A change within the template is no change."""
    page = replace(page, title=part.title) if part else page
    series = part and f"{page.source}{part.series}\n{part.title}"
    digest = documents.digest(page.title, page.text, page.date, page.url, part)
    known = database.execute("SELECT * FROM readings WHERE key = ?", (key,)).fetchone()
    if known and known["digest"] == digest:
        return known["document"], "unchanged"
    owner = known or database.execute("SELECT * FROM readings WHERE series = ?", (series,)).fetchone()
    number = owner["document"] if owner else documents.put(database, site, key, page)[0]
    row = {name: getattr(page, name) for name in ("source", "url", "date", "title", "text")} | {
        "key": key,
        "document": number,
        "series": series,
        "part": part.number if part else 0,
        "digest": digest,
        "settled": False,
        "trusted": bool(known),
        "written": owner and owner["written"],
    }
    database.execute(f"REPLACE INTO readings ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    if not owner:
        return number, "added"
    has_changed = bool(known) and differs(known, page.title, page.text, page.date, template)
    if has_changed or not known:
        _write(database, number, template, has_changed=has_changed)
    return number, "changed" if has_changed else "unchanged"


def differs(
    reading: sqlite3.Row, title: str, text: str, date: str | None, template: Template = _NO_TEMPLATE
) -> bool:
    """Tell whether a page now says something else than it did at this reading."""
    if (reading["title"], reading["date"]) != (title, date):
        return True
    return reading["text"] != text and template.trim(reading["text"]) != template.trim(text)


def template_of(database: sqlite3.Connection, source: str) -> Template:
    query = "SELECT text FROM readings WHERE source = ?"
    return Template.of(lambda: (text for (text,) in database.execute(query, (source,))))


def settle(database: sqlite3.Connection) -> None:
    """Rid every host that has new readings of its error pages, and its documents of the lines that it repeats."""
    for (source,) in database.execute("SELECT DISTINCT source FROM readings WHERE NOT settled").fetchall():
        with transaction(database):
            template = template_of(database, source)
            if stand_ins.set_aside(database, source, template):
                template = template_of(database, source)
            numbers = database.execute("SELECT DISTINCT document FROM readings WHERE source = ?", (source,))
            for (number,) in numbers.fetchall():
                _write(database, number, template, has_changed=False)
            database.execute("UPDATE readings SET settled = 1 WHERE source = ? AND NOT settled", (source,))


def _write(database: sqlite3.Connection, number: int, template: Template, *, has_changed: bool) -> None:
    """Only a change of the page makes a version, or replaces one that the user has restored."""
    parts = database.execute(
        "SELECT * FROM readings WHERE document = ? ORDER BY part, key", (number,)
    ).fetchall()
    first = parts[0]
    origin, key, digest = database.execute(
        "SELECT origin, key, digest FROM documents WHERE number = ?", (number,)
    ).fetchone()
    if not has_changed and first["written"] not in (None, digest):
        return
    date = next((part["date"] for part in parts if part["date"]), None)
    text = _joined([template.trim(part["text"]) for part in parts])
    document = Document(text, first["title"], url=first["url"], date=date, source=first["source"])
    documents.put(database, origin, key, document, keep_version=has_changed)
    if has_changed or first["written"]:
        database.execute(
            "UPDATE readings SET written = (SELECT digest FROM documents WHERE number = ?1) WHERE document = ?1",
            (number,),
        )


def _joined(parts: list[str]) -> str:
    """Each part may open with the summary again or close with the same credit, and `_1.html` repeat the first."""
    lines: list[str] = []
    for part in parts:
        earlier, own = set(lines), part.split("\n")
        if new := [at for at, line in enumerate(own) if line not in earlier]:
            lines += own[new[0] : new[-1] + 1]
    return "\n".join(lines)
