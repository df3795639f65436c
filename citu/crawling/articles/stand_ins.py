"""Find the error pages that a crawl has taken for new articles, so that their addresses are tried again.

A maintenance or firewall notice comes with status 200 and reads like a short article. It is known by its
behaviour: it is not what its link promised, or it stands at many addresses. So do some captions and form
notices, but those bear a date of their own.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from citu.crawling.articles.likeness import NOTICE_LENGTH, belies, han, is_headline, vouches
from citu.crawling.articles.templates import Template
from crawler import NoArticle, Page, Reason

MANY_ADDRESSES = 5
"""With no headline to go by, fewer may be one article's: its print view, its mobile view, its sections."""

LONE_NOTICE = f"""depth = 0 AND parent IS NULL
    AND EXISTS (SELECT 1 FROM readings WHERE readings.document = pages.document AND NOT trusted
                AND (length(text) <= {NOTICE_LENGTH} OR instr(pages.key, '/') = length(pages.key)))
    AND NOT EXISTS (SELECT 1 FROM links JOIN pages AS found ON found.number = target
                    WHERE source = pages.number AND found.state != 'skipped')"""
"""Holds for a seed that led nowhere, and is a short text or a front page. Only a later reading tells what it was."""

_SKIP = f"""UPDATE pages SET state = 'skipped', reason = '{Reason.STAND_IN.name}', detail = '',
            document = NULL, digest = NULL, etag = NULL, modified = NULL, news = NULL"""


class _Page(NamedTuple):
    number: int
    document: int
    is_duplicate: bool
    is_trusted: bool
    is_short: bool
    link_text: str
    is_vouched: bool
    is_belied: bool
    title: str
    is_mistitled: bool
    date: str | None
    text: int
    wording: int
    """Hashes of its text. The second is the same where, on one date, only ids, times and addresses differ."""


def set_aside(database: sqlite3.Connection, source: str, template: Template) -> bool:
    """Skip the host's pages that showed a stand-in, and drop their documents. Tell whether there were any."""
    rows = database.execute(
        """SELECT pages.number, pages.document, state, depth, link_text, trusted, date, title, text
           FROM readings JOIN pages ON pages.document = readings.document
           WHERE source = ? AND series IS NULL AND state IN ('document', 'duplicate') AND link_text IS NOT NULL""",
        (source,),
    )
    pages = [_page(row, template.trim(row["text"])) for row in rows]
    vouched = {page.document for page in pages if page.is_vouched}
    belied = [page for page in pages if page.is_belied]
    unnamed = [page for page in pages if page.is_short and page.document not in vouched]
    bare = [page for page in pages if page.is_short and not page.date]
    mistitled = [page for page in bare if page.is_mistitled]

    # One text where several headlines were promised, or at many addresses of which no link names it.
    misled = _crowds(belied, lambda page: page.wording, lambda page: han(page.link_text), 2)
    crowded = _crowds(unnamed, lambda page: (page.wording, page.title), id, MANY_ADDRESSES)
    wordings = {page.wording for page in (*misled, *crowded)}
    false = {page.document for page in pages if page.wording in wordings}
    # Where links keep their promises as a rule, a single broken one is enough. A title in another language
    # may be the link's own words, and proves nothing.
    if len(vouched) >= max(2, len(belied) / 2):
        false |= {page.document for page in bare if page.is_belied and han(page.title)}
    false -= vouched
    # One text under several headlines that it has nothing to do with.
    false |= {
        page.document for page in _crowds(mistitled, lambda page: page.text, lambda page: han(page.title), 3)
    }
    false -= {page.document for page in pages if page.is_trusted}

    database.executemany(
        f"{_SKIP} WHERE number = ?", [(page.number,) for page in misled if page.is_duplicate]
    )
    for document in false:
        discard(database, document)
    return bool(false)


def has_lifted(database: sqlite3.Connection, key: str, page: Page) -> bool:
    """Tell whether a seed that gave a lone notice now shows the list that the notice stood in for."""
    is_list = isinstance(page.content, NoArticle) and page.content.reason in (Reason.LIST, Reason.TOO_SHORT)
    if not is_list or page.link.key != key or not any(is_headline(link.link_text) for link in page.links):
        return False
    return (
        database.execute(f"SELECT 1 FROM pages WHERE key = ? AND {LONE_NOTICE}", (key,)).fetchone()
        is not None
    )


def discard(database: sqlite3.Connection, document: int) -> None:
    """Delete a document that never was an article, and leave its addresses to be tried again."""
    database.execute(f"{_SKIP} WHERE document = ?", (document,))
    database.execute("DELETE FROM readings WHERE document = ?", (document,))
    database.execute("DELETE FROM documents WHERE number = ?", (document,))


def _page(row: sqlite3.Row, text: str) -> _Page:
    link_text, title = row["link_text"] if row["depth"] else "", row["title"]
    is_short, is_vouched = len(text) <= NOTICE_LENGTH, vouches(link_text, title, text)
    return _Page(
        number=row["number"],
        document=row["document"],
        is_duplicate=row["state"] == "duplicate",
        is_trusted=row["trusted"],
        is_short=is_short,
        link_text=link_text,
        is_vouched=is_vouched,
        is_belied=not is_vouched and belies(link_text, f"{title}\n{text}"),
        title=title,
        is_mistitled=is_short and belies(title, text),
        date=row["date"],
        text=hash(text),
        wording=hash((han(text), row["date"])),
    )


def _crowds(
    pages: Iterable[_Page], same: Callable[[_Page], object], other: Callable[[_Page], object], least: int
) -> list[_Page]:
    """Give the pages of those groups that are the `same` in one way, and have `least` values of the `other`."""
    groups = defaultdict(list)
    for page in pages:
        groups[same(page)].append(page)
    return [page for group in groups.values() if len(set(map(other, group))) >= least for page in group]
