"""The frontier of a focused crawl: the most promising page goes next, or the genetic strategy's choice."""

import heapq
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from random import Random

from citu.crawling.frontiers.stored import StoredFrontier
from citu.crawling.frontiers.topic import Topic
from citu.store.database import transaction
from crawler import Article, CrawlSettings, Link, Page, Seed, Visit
from crawler.focus.fitness import Focus
from crawler.focus.genetic import breed
from crawler.frontier import ANYWHERE
from crawler.outcomes import PASSING

FIRST = 2.0
"""The promise of seeds and sitemaps. No link's is over 1."""
LESSONS = (16, 32, 64, 128, 256)
"""After so many pages of a run, the topic is learnt again from those that fit it."""

_OFFERED = "state = 'waiting' AND NOT postponed AND (:depth IS NULL OR depth <= :depth) AND "
_ON_SITE = "site = :site"
# A site that an earlier crawl started from is left to its own crawls: it may be private.
_ANYWHERE = """site NOT IN (SELECT site FROM seeds GROUP BY site
                            HAVING max(run) < (SELECT max(run) FROM seeds))"""


class FocusedFrontier(StoredFrontier):
    """Only links and their texts are lasting. Each run judges them anew, so its keywords may change."""

    def __init__(self, database: sqlite3.Connection, seeds: Sequence[Seed], settings: CrawlSettings) -> None:
        """For seeds that have been sown."""
        super().__init__(database)
        self._settings = settings
        self._topic = Topic(settings.keywords)
        self._seeds = {seed.key for seed in seeds}
        self._seeds_read = self._pages_read = 0
        self._living: defaultdict[str, dict[int, float]] = defaultdict(dict)
        """Site → page → fitness, for the genetic strategy."""
        self._broods: defaultdict[str, list[int]] = defaultdict(list)
        self._random = Random(0)
        with transaction(database):
            # A seed that only a breadth-first crawl has read is read again, for its link texts.
            database.executemany(
                "UPDATE pages SET state = 'waiting', promise = ?1 WHERE key = ?2 AND promise < ?1",
                [(FIRST, key) for key in self._seeds],
            )
            if settings.leave_sites:
                database.executemany(
                    f"UPDATE pages SET state = 'waiting' WHERE state = 'skipped' AND reason = ? AND {_ANYWHERE}",
                    [(reason.name,) for reason in PASSING],
                )
            self._aim()

    def next(self, site: str, depth: int | None, busy: Collection[str]) -> Visit | None:
        territory = _Territory(self._database, site, depth, self._living[site])
        page = territory.best(busy)
        if page and page["promise"] < FIRST and self._settings.strategy == "genetic":
            brood = self._broods[site]
            page = (
                territory.take(brood, busy)
                or territory.take(self._breed(site, territory), busy)
                or page  # a population that has died out starts again from the best page
            )
        return Visit(Link(page["site"], page["key"], page["url"]), page["depth"]) if page else None

    def take_ahead(self, visit: Visit, page: Page) -> None:
        """Leave the links for later: they are judged by their whole page."""

    def _breed(self, site: str, territory: "_Territory") -> list[int]:
        self._broods[site] = breed(territory, self._settings, self._random)
        return self._broods[site]

    def _queue_links(self, visit: Visit, page: Page) -> None:
        super()._queue_links(visit, page)
        database = self._database
        database.executemany(
            """INSERT INTO pages (site, key, url, depth, promise) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT (key) DO UPDATE SET promise = excluded.promise""",
            [(link.site, link.key, link.url, visit.depth + 1, FIRST) for link in page.sitemaps],
        )
        self._keep_links(visit, page)
        (number,) = database.execute("SELECT number FROM pages WHERE key = ?", (visit.link.key,)).fetchone()
        self._pages_read += 1
        if self._pages_read in LESSONS or (visit.link.key in self._seeds and self._is_time_to_aim()):
            self._aim()
        elif page.links:
            content = page.content
            text = f"{content.title}\n{content.text}" if isinstance(content, Article) else None
            self._judge(number, visit.link.site, text)

    def _is_time_to_aim(self) -> bool:
        """After the last seed, and at every doubling before it, so that a slow site holds no other up."""
        self._seeds_read += 1
        waiting = "SELECT 1 FROM pages WHERE key = ? AND state = 'waiting'"
        return self._seeds_read.bit_count() == 1 or not any(
            self._database.execute(waiting, (key,)).fetchone() for key in self._seeds
        )

    def _aim(self) -> None:
        """Learn the topic from the pages read so far, and judge every page's links by it."""
        read = """SELECT p.number, p.site, d.title || char(10) || d.text
                  FROM pages p LEFT JOIN documents d ON d.number = p.document WHERE """
        texts, seed_links = [], {}
        for key in sorted(self._seeds):
            for number, _, text in self._database.execute(f"{read} p.key = ?", (key,)).fetchall():
                links = self._links(number)
                # A front page is about everything, so keywords overrule it.
                if text or (links and not self._settings.keywords):
                    texts.append(text or _headlines(links))
                    seed_links[number] = {link["target"] for link in links}
        latest = self._database.execute(
            f"{read} d.text IS NOT NULL AND p.number IN (SELECT source FROM links) ORDER BY p.visited DESC LIMIT ?",
            (max(LESSONS),),
        )
        others = [text for number, _, text in latest if number not in seed_links]
        self._focus = Focus(self._topic, texts, seed_links, others)
        self._living.clear()
        self._database.execute(
            "UPDATE pages SET promise = 0 WHERE promise > 0 AND promise < ? AND state = 'waiting'", (FIRST,)
        )
        for (number,) in self._database.execute("SELECT DISTINCT source FROM links").fetchall():
            self._judge(*self._database.execute(f"{read} p.number = ?", (number,)).fetchone())

    def _judge(self, number: int, site: str, text: str | None) -> None:
        """Weigh a read page, and through it the waiting pages that it links to."""
        links = self._links(number)
        fitness = self._focus.fitness(number, text or _headlines(links), {link["target"] for link in links})
        promises = [
            (self._focus.promise(fitness, link["link_text"], link["target"]), link["target"])
            for link in links
            if link["open"]
        ]
        self._database.executemany(
            f"UPDATE pages SET promise = ?1 WHERE number = ?2 AND promise < {FIRST}", promises
        )
        if promises and self._settings.strategy == "genetic":
            self._living[ANYWHERE if self._settings.leave_sites else site][number] = fitness

    def _links(self, number: int) -> list[sqlite3.Row]:
        return self._database.execute(
            """SELECT target, links.link_text, state IN ('waiting', 'skipped') AS open
               FROM links JOIN pages ON number = target WHERE source = ?""",
            (number,),
        ).fetchall()


def _headlines(links: Sequence[sqlite3.Row]) -> str:
    """What a list has for a text."""
    return "\n".join(link["link_text"] for link in links if link["link_text"])


class _Territory:
    """The waiting pages of one site, or of any. It is the genetic strategy's `Habitat`."""

    def __init__(
        self, database: sqlite3.Connection, site: str, depth: int | None, living: dict[int, float]
    ) -> None:
        self._database = database
        self._living = living
        self._offered = _OFFERED + (_ANYWHERE if site == ANYWHERE else _ON_SITE)
        self._index = "pages_promising" if site == ANYWHERE else "pages_promising_by_site"
        self._bounds = {"site": site, "depth": None if depth is None else min(depth, 2**62)}

    def best(self, busy: Collection[str]) -> sqlite3.Row | None:
        pages = self._database.execute(
            f"""SELECT * FROM pages INDEXED BY {self._index} WHERE {self._offered}
                ORDER BY promise DESC, number LIMIT :count""",
            self._bounds | {"count": len(busy) + 1},
        ).fetchall()
        if pages and pages[0]["promise"] == FIRST:  # nothing else can be judged until those are read
            pages = [page for page in pages if page["promise"] == FIRST]
        return next((page for page in pages if page["key"] not in busy), None)

    def take(self, brood: list[int], busy: Collection[str]) -> sqlite3.Row | None:
        while brood:
            page: sqlite3.Row | None = self._database.execute(
                f"SELECT * FROM pages WHERE number = :number AND {self._offered}",
                self._bounds | {"number": brood.pop(0)},
            ).fetchone()
            if page and page["key"] not in busy:
                return page
        return None

    def fittest(self, count: int) -> Mapping[int, float]:
        return {
            page: self._living[page] for page in heapq.nlargest(count, self._living, self._living.__getitem__)
        }

    def offspring(self, page: int) -> Sequence[int]:
        rows = self._database.execute(
            f"""SELECT number FROM links CROSS JOIN pages ON number = target
                WHERE source = :page AND {self._offered} ORDER BY promise DESC, number""",
            self._bounds | {"page": page},
        ).fetchall()
        if not rows:
            del self._living[page]
        return [number for (number,) in rows]

    def stranger(self, random: Random) -> int | None:
        """The first waiting page from a random place in the frontier on. A shuffle would read all of it."""
        (last,) = self._database.execute("SELECT max(number) FROM pages").fetchone()
        page = self._database.execute(
            f"SELECT number FROM pages NOT INDEXED WHERE number >= :start AND {self._offered} LIMIT 1",
            self._bounds | {"start": random.randint(1, last)},
        ).fetchone()
        return int(page["number"]) if page else None
