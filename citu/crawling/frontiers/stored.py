"""The crawler's frontier, kept in the project's database beside the documents that it yields."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace

from citu.crawling.articles import changes, recording, stand_ins, texts
from citu.crawling.articles.recording import GONE, Place
from citu.crawling.articles.templates import Template
from citu.crawling.forgetting import forget
from citu.crawling.scope import traps
from citu.crawling.scope.coverage import Coverage, whole_site_seeds
from citu.store import sources
from citu.store.database import transaction
from crawler import Article, CrawlSettings, Link, NoArticle, Page, Reason, Seed, Visit
from crawler.outcomes import PASSING

_ANY_DEPTH = 2**62


class StoredFrontier:
    """Breadth first: the shallowest page goes next, and of those the one found first."""

    def __init__(self, database: sqlite3.Connection, update: int = 0) -> None:
        self._database = database
        self._update = update
        self._coverage = Coverage(database, is_update=bool(update))

    def sow(self, seeds: Sequence[Seed], settings: CrawlSettings | None = None) -> None:
        """Queue the seeds, and again the pages that their sites failed to give last time."""
        settings = settings or CrawlSettings()
        with transaction(self._database):
            run = self._database.execute("SELECT coalesce(max(run), 0) + 1 FROM seeds").fetchone()[0]
            visited: list[sqlite3.Row] = []
            for site in {seed.site for seed in seeds}:
                visited += self._database.execute(
                    """SELECT number, state, reason, detail FROM pages
                       WHERE site = ? AND state != 'waiting' AND visited IS NOT NULL""",
                    (site,),
                )
                self._try_again(site, settings.max_pages)
                if settings.render:
                    self._render_again(site, settings.max_pages)
                traps.forgive(self._database, site)
            whole = whole_site_seeds(self._database, seeds, settings)
            for seed in seeds:
                link = seed.link(seed.url)
                sources.put_site(self._database, seed.site)
                self._database.execute(
                    "REPLACE INTO seeds (url, site, run, settings, whole_site, ended) VALUES (?, ?, ?, ?, ?, NULL)",
                    (seed.url, seed.site, run, json.dumps(asdict(settings)), seed in whole),
                )
                # Links are counted from a page when it is read, so one that becomes a seed is read again.
                self._database.execute(
                    f"""INSERT INTO pages (site, key, url, depth, link_text) VALUES (?, ?, ?, 0, '')
                        ON CONFLICT (key) DO UPDATE
                        SET site = excluded.site, url = excluded.url, depth = 0, state = 'waiting',
                            suspect = NULL, link_text = ''
                        WHERE depth > 0 OR state IN ('waiting', 'skipped') OR {stand_ins.LONE_NOTICE}""",
                    (link.site, link.key, link.url),
                )
            self._coverage = Coverage(self._database)
            self._coverage.begin(visited)

    def _try_again(self, site: str, budget: int) -> None:
        again = "UPDATE pages SET state = 'waiting' WHERE site = :site AND "
        values = {"site": site, "many": stand_ins.MANY_ADDRESSES, "half": budget // 2}
        self._database.executemany(
            again + "state = 'skipped' AND reason = :reason",
            [values | {"reason": reason.name} for reason in PASSING],
        )
        # A site that was read to the end and gave nothing may have been down, whatever its pages showed.
        self._database.execute(
            again
            + "NOT EXISTS (SELECT 1 FROM pages WHERE site = :site AND state IN ('waiting', 'document'))",
            values,
        )
        # What may have been a notice must leave room for the pages that were never tried.
        self._database.execute(
            again
            + """number IN (
                SELECT number FROM pages WHERE site = :site AND state != 'waiting' AND (doubtful OR digest IN (
                    SELECT digest FROM pages WHERE site = :site AND state = 'skipped'
                    GROUP BY digest HAVING count(*) >= :many))
                ORDER BY visited LIMIT :half)""",
            values,
        )

    def _render_again(self, site: str, budget: int) -> None:
        """Queue what lacked a browser. It may lack one still, so it leaves room for the pages never tried."""
        self._database.execute(
            """UPDATE pages SET state = 'waiting' WHERE number IN (
                   SELECT number FROM pages WHERE site = ?1
                   AND (state = 'list' AND unturned IS NOT NULL OR state = 'skipped' AND reason = 'SCRIPTED')
                   ORDER BY visited LIMIT iif(
                       EXISTS (SELECT 1 FROM pages WHERE site = ?1 AND state = 'waiting'), (?2 + 1) / 2, -1))""",
            (site, budget),
        )

    def forget(self, site: str) -> None:
        """Drop a site's addresses. Its documents stay, and are replaced as their pages are found again."""
        with transaction(self._database):
            forget(self._database, site)

    def next(self, site: str, depth: int | None, busy: Collection[str]) -> Visit | None:
        rows = self._database.execute(
            """SELECT key, url, depth FROM pages INDEXED BY pages_waiting
               WHERE state = 'waiting' AND site = ? AND postponed = 0 AND depth <= ?
               ORDER BY depth, number LIMIT ?""",
            (site, _ANY_DEPTH if depth is None else min(depth, _ANY_DEPTH), len(busy) + 1),
        ).fetchall()
        free = (row for row in rows if row["key"] not in busy)
        return next((Visit(Link(site, row["key"], row["url"]), row["depth"]) for row in free), None)

    def count_unknown(self, links: Iterable[Link]) -> int:
        query = "SELECT 1 FROM pages WHERE key = ?"
        return sum(self._database.execute(query, (link.key,)).fetchone() is None for link in links)

    def wants_more(self, page: Page) -> bool:
        return self._coverage.wants_more(page)

    def take_ahead(self, visit: Visit, page: Page) -> None:
        if not self._update:  # which turns a list only as far as its news
            with transaction(self._database):
                self._queue_links(visit, page)

    def finish(self, visit: Visit, page: Page) -> None:
        with transaction(self._database):
            if self._update:
                self._database.execute(
                    "UPDATE pages SET checked = ?, news = NULL WHERE key = ?", (self._update, visit.link.key)
                )
            key = visit.link.key
            if reason := self._coverage.objection(key, page):
                self._close(key, replace(page, content=NoArticle(reason)))
            else:
                self._close(key, page)
            if page.content and not (isinstance(page.content, NoArticle) and page.content.reason in PASSING):
                is_wanted = not (reason or page.unturned) and page.scripted_pager and self.wants_more(page)
                self._database.execute(
                    "UPDATE pages SET scripted_pager = ?1 WHERE key = ?2 AND scripted_pager != ?1",
                    (is_wanted, key),
                )
            self._queue_links(visit, page)
            # An update turns a list only as far as its news, so it completes none.
            if page.unturned or not self._update:
                self._database.execute(
                    "UPDATE pages SET unturned = ?1 WHERE key = ?2 AND unturned IS NOT ?1",
                    (page.unturned or ("old" if self._coverage.has_cut_short(page) else None), key),
                )

    def conclude(self) -> None:
        """Judge the changes that the run has noted, and give the documents their final texts."""
        changes.review(self._database, self._update)
        texts.settle(self._database)

    def _close(self, key: str, page: Page) -> None:
        database = self._database
        place = Place.of(database, key, page)
        if place.row["state"] == "list" and page.links and page.content == NoArticle(Reason.TOO_SHORT):
            page = replace(page, content=NoArticle(Reason.LIST))  # it has only grown short
        content = page.content
        if place.own and stand_ins.has_lifted(database, key, page):
            stand_ins.discard(database, place.own)
            place = Place.of(database, key, page)
        is_hidden = isinstance(content, NoArticle) and _hides(content.reason, place.row)
        if content is None or is_hidden:
            changes.forget(database, key)
            if isinstance(content, NoArticle):
                database.execute(
                    "UPDATE pages SET reason = ?, detail = ?, news = 'unchecked' WHERE key = ?",
                    (content.reason.name, content.detail, key),
                )
            return
        if self._needs_review(place, content):
            changes.note(database, key, page, self._update)
            is_new = not (place.reading or place.was_list)
            if place.row["state"] == "waiting" and not is_new:
                document = place.reading["document"] if place.reading else None
                state = "duplicate" if recording.is_claimed(database, document, key) else "document"
                recording.close(database, key, state if document else "list", document, place.row["digest"])
        else:
            changes.forget(database, key)
            is_new = recording.record(database, place, page, self._update, Template()) == "added"
        if is_new or (isinstance(content, NoArticle) and content.reason in (Reason.TOO_OLD, Reason.EXCLUDED)):
            traps.note_article(database, key)
        elif place.row["state"] == "waiting" and not (
            isinstance(content, NoArticle) and content.reason in PASSING
        ):
            traps.note_nothing(database, key)

    def _needs_review(self, place: Place, content: Article | NoArticle) -> bool:
        """Tell whether believing the page would change what the project knows of its site."""
        if isinstance(content, NoArticle):
            is_list_lost = place.row["state"] == "list" and content.reason is not Reason.LIST
            return content.reason in GONE and bool((place.own and place.article) or is_list_lost)
        if place.is_duplicate:
            return bool(place.own and place.article)
        if place.reading:
            return texts.differs(place.reading, recording.title_of(content), content.text, content.date)
        return bool(self._update) or place.was_list

    def _queue_links(self, visit: Visit, page: Page) -> None:
        (newest,) = self._database.execute("SELECT max(number) FROM pages").fetchone()
        is_fuller = "depth AND (link_text IS NULL OR document IS NULL AND length(?5) > length(link_text))"
        self._database.executemany(
            f"""INSERT INTO pages (site, key, url, depth, link_text) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT (key) DO UPDATE SET depth = min(depth, ?4), link_text = iif({is_fuller}, ?5, link_text)
               WHERE depth > ?4 OR {is_fuller}""",
            [(link.site, link.key, link.url, visit.depth + 1, link.link_text) for link in page.links],
        )
        self._wake(self._coverage.follow(visit.link.key, page, newest))
        traps.note_links(self._database, visit.link.key, newest)
        if visit.depth == 0:  # to tell later whether the seed led to anything
            self._keep_links(visit, page)

    def _wake(self, numbers: list[int]) -> None:
        """Hear of known pages that wait again. A crawl meets them by itself."""

    def _keep_links(self, visit: Visit, page: Page) -> None:
        self._database.executemany(
            """INSERT INTO links SELECT source.number, target.number, ?3 FROM pages source, pages target
               WHERE source.key = ?1 AND target.key = ?2 AND ?1 != ?2
               ON CONFLICT DO UPDATE SET link_text = ?3 WHERE length(?3) > length(link_text)""",
            [(visit.link.key, link.key, link.link_text) for link in page.links],
        )


def _hides(reason: Reason, before: sqlite3.Row) -> bool:
    """Tell whether a page that was read before is only out of sight, and should stay as it was."""
    if before["state"] not in ("list", "document") or reason is Reason.LIST:
        return False
    return reason not in GONE or (before["state"], before["depth"]) == ("list", 0)  # a lost seed is told
