"""The frontier of an update: the lists again, then what is new on them, then the known articles."""

import json
import sqlite3
from collections import defaultdict, deque
from collections.abc import Collection, Iterable

from citu.crawling.frontiers.stored import StoredFrontier
from citu.crawling.scope.coverage import UNCOVERED
from citu.store.database import transaction
from crawler import Link, Reason, Version, Visit
from crawler.outcomes import PASSING

DUE = f"""checked < :update AND (
    state IN ('list', 'document') OR depth = 0 OR doubtful
    OR document IN (SELECT number FROM documents WHERE vanished IS NOT NULL)
    OR EXISTS (SELECT 1 FROM readings WHERE readings.key = pages.key AND series IS NOT NULL)
    OR state = 'skipped' AND reason NOT IN ({UNCOVERED}) AND (
        document IS NOT NULL OR reason IN (SELECT value FROM json_each(:reasons))
        OR EXISTS (SELECT 1 FROM pages AS found WHERE found.parent = pages.number)))"""
"""The known pages that an update has yet to ask for. A skipped one may be back, or may lead to others."""
REASONS = json.dumps([reason.name for reason in {*PASSING, Reason.ROBOTS, Reason.SCRIPTED}])


def open_update(database: sqlite3.Connection) -> int | None:
    """Give the number of the update that is under way, or was cut short."""
    row = database.execute("SELECT number FROM updates WHERE finished IS NULL").fetchone()
    return row[0] if row else None


class Revisits(StoredFrontier):
    """Each known page is asked for once. Pages that a crawl left waiting stay so: they are not news."""

    def __init__(self, database: sqlite3.Connection, max_new_pages: int) -> None:
        super().__init__(database, _begin(database))
        self._allowance = max_new_pages
        (last_page,) = database.execute("SELECT last_page FROM updates WHERE finished IS NULL").fetchone()
        self._last_page = last_page
        self._looked_to: defaultdict[str, int] = defaultdict(lambda: last_page)
        self._exploring: set[str] = set()
        self._lists: defaultdict[str, deque[int]] = defaultdict(deque)
        self._articles: defaultdict[str, deque[int]] = defaultdict(deque)
        self._woken: defaultdict[str, deque[int]] = defaultdict(deque)
        excluded = []
        for row in database.execute(
            f"SELECT * FROM pages WHERE {DUE} ORDER BY depth, number",
            {"update": self._update, "reasons": REASONS},
        ):
            if self._coverage.excludes(row):
                excluded.append((self._update, row["number"]))
            else:
                is_article = row["document"] and row["depth"]
                (self._articles if is_article else self._lists)[row["site"]].append(row["number"])
        with transaction(database):
            database.executemany("UPDATE pages SET checked = ?, news = NULL WHERE number = ?", excluded)

    def count_unknown(self, links: Iterable[Link]) -> int:
        """What another list has just shown is still news, and more may stand behind it on this one."""
        query = "SELECT 1 FROM pages WHERE key = ? AND (number <= ? OR checked BETWEEN 1 AND ? - 1)"
        rows = (self._database.execute(query, (link.key, self._last_page, self._update)) for link in links)
        return sum(row.fetchone() is None for row in rows)

    def next(self, site: str, depth: int | None, busy: Collection[str]) -> Visit | None:
        lists, articles = self._lists[site], self._articles[site]
        number = lists.popleft() if lists else self._again(site, depth, busy) or self._new(site, depth)
        # An article that has moved must be met at its new address before it is missed at the old one.
        if number is None and (not articles or self._exploring.intersection(busy)):
            return None
        query = "SELECT * FROM pages WHERE number = ?"
        row = self._database.execute(query, (number or articles.popleft(),)).fetchone()
        if number:
            self._exploring.add(row["key"])
        known = Version() if row["state"] == "waiting" else Version(row["etag"], row["modified"])
        return Visit(
            Link(site, row["key"], row["url"]), row["depth"], known=known, is_revisit=row["state"] == "list"
        )

    def _wake(self, numbers: list[int]) -> None:
        """Take a page that was known only from a side bar as news, once the section lists it."""
        for number in numbers:
            (site,) = self._database.execute("SELECT site FROM pages WHERE number = ?", (number,)).fetchone()
            if number <= self._looked_to[site]:
                self._woken[site].append(number)

    def _again(self, site: str, depth: int | None, busy: Collection[str]) -> int | None:
        while self._woken[site] and self._allowance > 0:
            number = self._woken[site].popleft()
            row = self._database.execute("SELECT * FROM pages WHERE number = ?", (number,)).fetchone()
            if (
                row["state"] == "waiting"
                and row["key"] not in busy
                and (depth is None or row["depth"] <= depth)
            ):
                self._allowance -= 1
                return number
        return None

    def _new(self, site: str, depth: int | None) -> int | None:
        if self._allowance <= 0:
            return None
        (newest,) = self._database.execute("SELECT max(number) FROM pages").fetchone()
        row = self._database.execute(
            """SELECT number FROM pages NOT INDEXED WHERE number > ? AND site = ? AND state = 'waiting'
               AND depth BETWEEN 1 AND coalesce(?, depth) ORDER BY number LIMIT 1""",
            (self._looked_to[site], site, None if depth is None else min(depth, newest)),
        ).fetchone()
        self._looked_to[site] = row[0] if row else newest
        self._allowance -= bool(row)
        return row[0] if row else None


def _begin(database: sqlite3.Connection) -> int:
    """The update that was cut short, or else a new one."""
    with transaction(database):
        if number := open_update(database):
            # What it noted may have been that night's outage, so those pages are asked for again.
            noted = "FROM changes WHERE held IS NULL AND checked = ?"
            database.execute(f"UPDATE pages SET checked = 0 WHERE key IN (SELECT key {noted})", (number,))
            database.execute(f"DELETE {noted}", (number,))
            return number
        begun = database.execute(
            """INSERT INTO updates (run, last_page) SELECT latest, coalesce(
                   (SELECT last_page FROM updates WHERE run = latest), (SELECT max(number) FROM pages))
               FROM (SELECT max(run) latest FROM seeds)"""
        )
        return begun.lastrowid or 0
