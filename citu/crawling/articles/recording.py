"""Record what came of a visit: the page's state, and the document that it adds, changes or loses."""

import re
import sqlite3
from dataclasses import dataclass
from typing import Self

from citu.crawling.articles import texts
from citu.crawling.articles.likeness import belies
from citu.crawling.articles.templates import Template
from citu.model.document import Document
from citu.store import documents
from crawler import Article, NoArticle, Page, Reason

GONE = frozenset(
    {Reason.NOT_FOUND, Reason.SOFT_404, Reason.OFF_SITE, Reason.LIST, Reason.TOO_SHORT, Reason.STAND_IN}
)
"""What a deleted article turns into. Any other reason only keeps us from seeing it."""


@dataclass(frozen=True)
class Place:
    """What is stored of a visited address, and of the article that it has given before."""

    row: sqlite3.Row
    """Of `pages`."""
    own: int | None
    """Its document, unless another address has taken that over."""
    reading: sqlite3.Row | None
    """The one that an article at this address would replace."""
    article: int | None
    """The document at stake, unless it has vanished already."""
    twin: int | None
    """The document of another address that says just what this one says now."""
    is_duplicate: bool
    was_list: bool

    @classmethod
    def of(cls, database: sqlite3.Connection, key: str, page: Page) -> Self:
        row = database.execute("SELECT * FROM pages WHERE key = ?", (key,)).fetchone()
        own = None if is_claimed(database, row["document"], key) else row["document"]
        # An article keeps the key of its first address. A later part of it has a reading under its own.
        (stored_key,) = database.execute("SELECT max(key) FROM documents WHERE number = ?", (own,)).fetchone()
        readings = (
            database.execute("SELECT * FROM readings WHERE key = ?", (candidate,)).fetchone()
            for candidate in (stored_key, key, page.link.key)
        )
        reading = next(filter(None, readings), None)
        (article,) = database.execute(
            "SELECT max(number) FROM documents WHERE number = ? AND vanished IS NULL",
            (reading and reading["document"],),
        ).fetchone()
        (twin,) = database.execute(
            """SELECT min(document) FROM pages INDEXED BY pages_by_digest
               WHERE state = 'document' AND site = ? AND digest = ? AND key != ?""",
            (page.link.site, isinstance(page.content, Article) and _digest(page.content), key),
        ).fetchone()
        is_duplicate = bool(twin) and not (own and page.link.key == key)
        was_list = not (reading or row["doubtful"]) and (
            row["state"] == "list"
            or (
                not row["is_article"]
                and database.execute("SELECT 1 FROM pages WHERE parent = ?", (row["number"],)).fetchone()
                is not None
            )
        )
        return cls(row, own, reading, article, twin, is_duplicate, was_list)

    @property
    def key(self) -> str:
        return str(self.row["key"])

    @property
    def is_seed(self) -> bool:
        return not self.row["depth"]

    @property
    def is_known(self) -> bool:
        return bool(self.article) or self.was_list

    @property
    def link_text(self) -> str:
        return "" if self.is_seed else self.row["link_text"] or ""


def title_of(article: Article) -> str:
    return article.part.title if article.part else article.title


def record(
    database: sqlite3.Connection, place: Place, page: Page, update: int, template: Template
) -> str | None:
    """Believe the page, and give what an update reports of it: added, changed, vanished or nothing."""
    content, news = page.content, None
    moved = new_address(database, place.own, update)
    if isinstance(content, NoArticle):
        _pass_over(database, place, content)
        if content.reason in GONE:
            news = _lose(database, place.own, moved)
    elif content and place.is_duplicate:
        close(database, place.key, "duplicate", place.own or place.twin, _digest(content))
        # The host's pages are judged together, and this one may show their text to be a notice.
        database.execute("UPDATE readings SET settled = 0 WHERE document = ? AND settled", (place.twin,))
        news = _lose(database, place.own, moved)
    elif content:
        news = _keep(database, place, page, content, template)
    database.execute(
        "UPDATE pages SET etag = ?, modified = ?, news = iif(?, ?, news) WHERE key = ?",
        (page.version.etag, page.version.modified, update, news, place.key),
    )
    return news


def close(
    database: sqlite3.Connection, key: str, state: str, document: int | None, digest: str | None = None
) -> None:
    """Take the address out of the waiting ones."""
    database.execute(
        """UPDATE pages SET state = ?, document = ?, digest = ?, reason = NULL, detail = NULL, doubtful = 0,
           visited = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE key = ?""",
        (state, document, digest, key),
    )


def is_claimed(database: sqlite3.Connection, document: int | None, key: str) -> bool:
    """Tell whether the document is that of a page other than this one."""
    claims = """SELECT 1 FROM pages INDEXED BY pages_by_document
                WHERE state = 'document' AND document = ? AND key != ?"""
    return database.execute(claims, (document, key)).fetchone() is not None


def new_address(database: sqlite3.Connection, document: int | None, update: int) -> sqlite3.Row | None:
    """Give the further page at which this update has met the document."""
    page: sqlite3.Row | None = database.execute(
        """SELECT number, url FROM pages INDEXED BY pages_by_document
           WHERE document = ?1 AND state = 'duplicate' AND checked = ?2 AND ?2
           AND digest = (SELECT digest FROM pages WHERE document = ?1 AND state = 'document')""",
        (document, update),
    ).fetchone()
    return page


def _pass_over(database: sqlite3.Connection, place: Place, content: NoArticle) -> None:
    """The page remembers its own document, which it takes up again should it come back."""
    is_list = content.reason is Reason.LIST
    shown = re.sub(r"\w*\d\w*", "", content.opening, flags=re.ASCII)
    digest = documents.digest(shown) if shown and not is_list else None
    close(database, place.key, "list" if is_list else "skipped", place.own, digest)
    database.execute(
        "UPDATE pages SET reason = ?, detail = ?, doubtful = ? WHERE key = ?",
        (
            *((None, None) if is_list else (content.reason.name, content.detail)),
            bool(content.opening) and belies(place.link_text, content.opening),
            place.key,
        ),
    )


def _keep(
    database: sqlite3.Connection, place: Place, page: Page, article: Article, template: Template
) -> str | None:
    """A reprint is a document too, for the build to judge."""
    link, digest = page.link, _digest(article)
    if place.own and digest == place.row["digest"]:
        number, change = place.own, "unchanged"
    else:
        key = place.reading["key"] if place.reading else link.key
        source = link.key.partition("/")[0]
        document = Document(article.text, article.title, url=link.url, date=article.date, source=source)
        number, change = texts.put(database, link.site, key, document, article.part, template)
    close(
        database,
        place.key,
        "duplicate" if is_claimed(database, number, place.key) else "document",
        number,
        digest,
    )
    is_back = database.execute(
        "UPDATE documents SET vanished = NULL WHERE number = ? AND vanished IS NOT NULL", (number,)
    ).rowcount
    return "changed" if is_back else None if change == "unchanged" else change


def _lose(database: sqlite3.Connection, document: int | None, moved: sqlite3.Row | None) -> str | None:
    """Mark the document as vanished, unless it has only moved."""
    if moved:
        database.execute("UPDATE pages SET state = 'document' WHERE number = ?", (moved["number"],))
        database.execute(
            """UPDATE readings SET url = ?1
               WHERE document = ?2 AND url = (SELECT url FROM documents WHERE number = ?2)""",
            (moved["url"], document),
        )
        database.execute("UPDATE documents SET url = ? WHERE number = ?", (moved["url"], document))
        return None
    marked = database.execute(
        "UPDATE documents SET vanished = date('now', 'localtime') WHERE number = ? AND vanished IS NULL",
        (document,),
    )
    return "vanished" if marked.rowcount else None


def _digest(article: Article) -> str:
    return documents.digest(article.title, article.text, article.date)
