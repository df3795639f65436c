"""The crawler's frontier, kept in the project's database beside the documents that it yields."""

import sqlite3
from collections.abc import Collection, Sequence

from citu.document import Document
from citu.store import documents
from citu.store.database import transaction
from crawler import Article, Link, Page, Reason, Seed, Visit
from crawler.outcomes import PASSING

_ANY_DEPTH = 2**62


class StoredFrontier:
    """Breadth first: the shallowest page goes next, and of those the one found first."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def sow(self, seeds: Sequence[Seed]) -> None:
        """Queue the seeds, and again the pages that their sites failed to give last time."""
        with transaction(self._database):
            run = self._database.execute("SELECT coalesce(max(run), 0) + 1 FROM seeds").fetchone()[0]
            for seed in seeds:
                link = seed.link(seed.url)
                self._database.execute("REPLACE INTO seeds VALUES (?, ?, ?)", (seed.url, seed.site, run))
                # Links are counted from a page when it is read, so one that becomes a seed is read again.
                self._database.execute(
                    """INSERT INTO pages (site, key, url, depth) VALUES (?, ?, ?, 0)
                       ON CONFLICT (key) DO UPDATE
                       SET site = excluded.site, url = excluded.url, depth = 0, state = 'waiting'
                       WHERE depth > 0 OR state IN ('waiting', 'skipped')""",
                    (link.site, link.key, link.url),
                )
            self._database.executemany(
                "UPDATE pages SET state = 'waiting' WHERE state = 'skipped' AND reason = ? AND site = ?",
                [(reason.name, site) for site in {seed.site for seed in seeds} for reason in PASSING],
            )

    def forget(self, site: str) -> None:
        """Drop a site's addresses. Its documents stay, and are replaced as their pages are found again."""
        with transaction(self._database):
            self._database.execute("DELETE FROM seeds WHERE site = ?", (site,))
            self._database.execute("DELETE FROM pages WHERE site = ?", (site,))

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
            if isinstance(page.content, Article):
                self._keep(visit, page.link, page.content)
            elif page.content.reason is Reason.LIST:
                self._close(visit, "list")
            else:
                self._close(visit, "skipped", reason=page.content.reason.name, detail=page.content.detail)
            self._database.executemany(
                """INSERT INTO pages (site, key, url, depth) VALUES (?, ?, ?, ?)
                   ON CONFLICT (key) DO UPDATE SET depth = excluded.depth WHERE depth > excluded.depth""",
                [(link.site, link.key, link.url, visit.depth + 1) for link in page.links],
            )

    def _keep(self, visit: Visit, link: Link, article: Article) -> None:
        """A second address of one page is a duplicate. A reprint is a document, for the build to judge."""
        digest = documents.digest(article.title, article.text, article.date)
        twin = self._database.execute(
            """SELECT document FROM pages INDEXED BY pages_by_digest
               WHERE state = 'document' AND site = ? AND digest = ? AND key != ?""",
            (link.site, digest, visit.link.key),
        ).fetchone()
        if twin:
            self._close(visit, "duplicate", document=twin["document"], digest=digest)
            return
        source = link.key.partition("/")[0]
        document = Document(article.text, article.title, url=link.url, date=article.date, source=source)
        number, _ = documents.put(self._database, link.site, link.key, document)
        claimed = self._database.execute(
            """SELECT 1 FROM pages INDEXED BY pages_by_document
               WHERE state = 'document' AND document = ? AND key != ?""",
            (number, visit.link.key),
        ).fetchone()
        self._close(visit, "duplicate" if claimed else "document", document=number, digest=digest)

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
