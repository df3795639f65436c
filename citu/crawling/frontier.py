"""The crawler's frontier, kept in the project's database beside the documents that it yields."""

import json
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import asdict

from citu.crawling import texts, traps
from citu.model.document import Document
from citu.store import documents
from citu.store.database import transaction
from crawler import Article, CrawlSettings, Link, NoArticle, Page, Reason, Seed, Visit
from crawler.outcomes import PASSING

_ANY_DEPTH = 2**62
_GONE = frozenset({Reason.NOT_FOUND, Reason.SOFT_404, Reason.OFF_SITE, Reason.LIST, Reason.TOO_SHORT})
"""What a deleted article turns into. Any other reason only keeps us from seeing it."""


class StoredFrontier:
    """Breadth first: the shallowest page goes next, and of those the one found first."""

    def __init__(self, database: sqlite3.Connection, update: int = 0) -> None:
        self._database = database
        self._update = update

    def sow(self, seeds: Sequence[Seed], settings: CrawlSettings | None = None) -> None:
        """Queue the seeds, and again the pages that their sites failed to give last time."""
        remembered = json.dumps(asdict(settings or CrawlSettings()))
        with transaction(self._database):
            run = self._database.execute("SELECT coalesce(max(run), 0) + 1 FROM seeds").fetchone()[0]
            sites = {seed.site for seed in seeds}
            for site in sites:
                traps.forgive(self._database, site)
            for seed in seeds:
                link = seed.link(seed.url)
                self._database.execute(
                    "REPLACE INTO seeds VALUES (?, ?, ?, ?)", (seed.url, seed.site, run, remembered)
                )
                # Links are counted from a page when it is read, so one that becomes a seed is read again.
                self._database.execute(
                    """INSERT INTO pages (site, key, url, depth) VALUES (?, ?, ?, 0)
                       ON CONFLICT (key) DO UPDATE
                       SET site = excluded.site, url = excluded.url, depth = 0, state = 'waiting',
                           suspect = NULL
                       WHERE depth > 0 OR state IN ('waiting', 'skipped')""",
                    (link.site, link.key, link.url),
                )
            self._database.executemany(
                "UPDATE pages SET state = 'waiting' WHERE state = 'skipped' AND reason = ? AND site = ?",
                [(reason.name, site) for site in sites for reason in PASSING],
            )

    def forget(self, site: str) -> None:
        """Drop a site's addresses. Its documents stay, and are replaced as their pages are found again."""
        with transaction(self._database):
            self._database.execute("DELETE FROM seeds WHERE site = ?", (site,))
            self._database.execute("DELETE FROM pages WHERE site = ?", (site,))
            self._database.execute(
                "DELETE FROM links WHERE (SELECT count(*) FROM pages WHERE number IN (source, target)) < 2"
            )

    def next(self, site: str, depth: int | None, busy: Collection[str]) -> Visit | None:
        rows = self._database.execute(
            """SELECT key, url, depth FROM pages INDEXED BY pages_waiting
               WHERE state = 'waiting' AND site = ? AND depth <= ? ORDER BY depth, number LIMIT ?""",
            (site, _ANY_DEPTH if depth is None else min(depth, _ANY_DEPTH), len(busy) + 1),
        ).fetchall()
        free = (row for row in rows if row["key"] not in busy)
        return next((Visit(Link(site, row["key"], row["url"]), row["depth"]) for row in free), None)

    def finish(self, visit: Visit, page: Page) -> None:
        with transaction(self._database):
            news = self._settle(visit, page)
            if self._update:
                self._database.execute(
                    "UPDATE pages SET checked = ?, news = ? WHERE key = ?",
                    (self._update, news, visit.link.key),
                )
            self._queue_links(visit, page)

    def _queue_links(self, visit: Visit, page: Page) -> None:
        (newest,) = self._database.execute("SELECT max(number) FROM pages").fetchone()
        self._database.executemany(
            """INSERT INTO pages (site, key, url, depth) VALUES (?, ?, ?, ?)
               ON CONFLICT (key) DO UPDATE SET depth = excluded.depth WHERE depth > excluded.depth""",
            [(link.site, link.key, link.url, visit.depth + 1) for link in page.links],
        )
        traps.note_links(self._database, visit.link.key, newest)

    def _settle(self, visit: Visit, page: Page) -> str | None:
        """Close the visit. Gives what an update would report of it."""
        key, content = visit.link.key, page.content
        if content is None:
            return None
        before = self._database.execute("SELECT * FROM pages WHERE key = ?", (key,)).fetchone()
        own = None if self._is_claimed(before["document"], key) else before["document"]
        if isinstance(content, NoArticle) and _hides(content.reason, before):
            self._database.execute(
                "UPDATE pages SET reason = ?, detail = ? WHERE key = ?",
                (content.reason.name, content.detail, key),
            )
            return "unchecked"
        self._database.execute(
            "UPDATE pages SET etag = ?, modified = ? WHERE key = ?",
            (page.version.etag, page.version.modified, key),
        )
        if isinstance(content, Article):
            news = self._keep(visit, page.link, content, own, before["digest"])
        else:
            news = self._pass_over(visit, content, own)
        if news == "added":
            traps.note_article(self._database, key)
        elif before["state"] == "waiting" and not (
            isinstance(content, NoArticle) and content.reason in PASSING
        ):
            traps.note_nothing(self._database, key)
        return news

    def _pass_over(self, visit: Visit, content: NoArticle, own: int | None) -> str | None:
        """The page remembers its own document, which it takes up again should it come back."""
        if content.reason is Reason.LIST:
            self._close(visit, "list", document=own)
        else:
            self._close(visit, "skipped", reason=content.reason.name, detail=content.detail, document=own)
        return self._lose(own) if own and content.reason in _GONE else None

    def _keep(
        self, visit: Visit, link: Link, article: Article, own: int | None, last: str | None
    ) -> str | None:
        """A second address of one page is a duplicate. A reprint is a document, for the build to judge."""
        digest = documents.digest(article.title, article.text, article.date)
        twin = self._database.execute(
            """SELECT document FROM pages INDEXED BY pages_by_digest
               WHERE state = 'document' AND site = ? AND digest = ? AND key != ?""",
            (link.site, digest, visit.link.key),
        ).fetchone()
        if twin and not (own and link.key == visit.link.key):
            self._close(visit, "duplicate", document=own or twin["document"], digest=digest)
            return self._lose(own) if own else None
        stored = self._database.execute(
            "SELECT origin, key FROM documents WHERE number = ?", (own,)
        ).fetchone()
        origin, key = stored or (link.site, link.key)
        source = link.key.partition("/")[0]
        document = Document(article.text, article.title, url=link.url, date=article.date, source=source)
        number, change = (
            (own, "unchanged")
            if own and digest == last
            else texts.put(self._database, origin, key, document, article.part)
        )
        state = "duplicate" if self._is_claimed(number, visit.link.key) else "document"
        self._close(visit, state, document=number, digest=digest)
        is_back = self._database.execute(
            "UPDATE documents SET vanished = NULL WHERE number = ? AND vanished IS NOT NULL", (number,)
        ).rowcount
        return "changed" if is_back else None if change == "unchanged" else change

    def _lose(self, document: int) -> str | None:
        """Mark the document, unless this update has just met it at a new address."""
        moved = self._database.execute(
            """SELECT number, url FROM pages INDEXED BY pages_by_document
               WHERE document = :document AND state = 'duplicate' AND checked = :update AND :update""",
            {"document": document, "update": self._update},
        ).fetchone()
        if moved:
            self._database.execute("UPDATE pages SET state = 'document' WHERE number = ?", (moved["number"],))
            self._database.execute(
                """UPDATE readings SET url = ?1
                   WHERE document = ?2 AND url = (SELECT url FROM documents WHERE number = ?2)""",
                (moved["url"], document),
            )
            self._database.execute("UPDATE documents SET url = ? WHERE number = ?", (moved["url"], document))
            return None
        marked = self._database.execute(
            "UPDATE documents SET vanished = date('now', 'localtime') WHERE number = ? AND vanished IS NULL",
            (document,),
        )
        return "vanished" if marked.rowcount else None

    def _is_claimed(self, document: int | None, key: str) -> bool:
        """By a page other than this one."""
        claims = """SELECT 1 FROM pages INDEXED BY pages_by_document
                    WHERE state = 'document' AND document = ? AND key != ?"""
        return self._database.execute(claims, (document, key)).fetchone() is not None

    def _close(
        self,
        visit: Visit,
        state: str,
        *,
        reason: str | None = None,
        detail: str | None = None,
        document: int | None = None,
        digest: str | None = None,
    ) -> None:
        self._database.execute(
            """UPDATE pages SET state = ?, reason = ?, detail = ?, document = ?, digest = ?,
               visited = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE key = ?""",
            (state, reason, detail, document, digest, visit.link.key),
        )


def _hides(reason: Reason, before: sqlite3.Row) -> bool:
    """Whether a page that was read before is only out of sight, and should stay as it was."""
    if before["state"] not in ("list", "document") or reason is Reason.LIST:
        return False
    return reason not in _GONE or (before["state"], before["depth"]) == ("list", 0)  # a lost seed is told
