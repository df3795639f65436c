"""Sort the addresses that crawls find into those that their seeds and settings cover, and the rest.

The rest are stored too, as skipped. Each crawl sorts its sites' unread addresses anew, so a wider one gets
what a narrower one left. What only an earlier crawl covers goes on waiting for that one, as postponed.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from citu.crawling.articles.likeness import is_headline
from citu.crawling.scope.sections import Section, has_headline
from crawler import Article, CrawlSettings, NoArticle, Page, Reason, Role, Seed
from crawler.addresses.patterns import matches
from crawler.addresses.sections import is_front

UNCOVERED = ", ".join(f"'{r.name}'" for r in (Reason.OUTSIDE_SECTION, Reason.EXCLUDED, Reason.TOO_OLD))
"""The reasons of addresses that no crawl was asked to keep, for SQL's IN."""
_UNLISTED = (Role.SUBLIST, Role.OTHER)
_ANY_DAY = "9999"
_ROWS = """SELECT number, url, depth, state, reason, document, postponed, dated, is_article, part_of,
           (SELECT json_group_array(section) FROM section_pages WHERE page = number) AS sections FROM pages"""
_UNREAD = f"(+state = 'waiting' OR +state = 'skipped' AND reason IN ({UNCOVERED}))"


@dataclass(frozen=True)
class _Order:
    """What the last crawl from one seed was asked for."""

    run: int
    settings: CrawlSettings
    section: Section | None

    @property
    def is_narrow(self) -> bool:
        is_section = self.section and self.section.covers != "site"
        return bool(is_section or self.settings.since or self.settings.include or self.settings.exclude)

    def objection(self, row: sqlite3.Row, landing: str = "") -> Reason | None:
        section = self.section
        if section and section.covers != "site" and section.number not in json.loads(row["sections"]):
            return Reason.OUTSIDE_SECTION
        if row["depth"] and self.excludes(row, landing or row["url"]):
            return Reason.EXCLUDED
        return Reason.TOO_OLD if self.is_past(row["dated"]) else None

    def excludes(self, row: sqlite3.Row, landing: str) -> bool:
        """Only articles must be included: the lists that lead to them seldom have such addresses."""
        include, exclude = self.settings.include, self.settings.exclude
        urls = {row["url"], landing, row["part_of"] or landing}
        if exclude and any(matches(url, exclude) for url in urls):
            return True
        return bool(include and row["is_article"]) and not any(matches(url, include) for url in urls)

    def is_past(self, date: str | None) -> bool:
        return bool(date and date < (self.settings.since or "")[: len(date)])


class Coverage:
    """A crawl fetches what its own seeds cover, and an update what any seed of the site does."""

    def __init__(self, database: sqlite3.Connection, *, is_update: bool = False) -> None:
        self._database = database
        self._is_update = is_update
        self._orders: defaultdict[str, list[_Order]] = defaultdict(list)
        self._latest: dict[str, list[_Order]] = {}
        """Site → the orders of its last crawl."""
        self._sections: dict[int, Section] = {}
        seeds = database.execute("SELECT * FROM seeds ORDER BY run, rowid").fetchall()
        for key, seed in {Seed(seed["url"], seed["site"]).key: seed for seed in seeds}.items():
            settings = CrawlSettings(**json.loads(seed["settings"]))
            is_whole = seed["whole_site"] or settings.focused or is_front(key)
            order = _Order(seed["run"], settings, None if is_whole else Section(database, key))
            self._orders[seed["site"]].append(order)
            if order.section:
                self._sections[order.section.number] = order.section
        for site, orders in self._orders.items():
            run = max(order.run for order in orders)
            self._latest[site] = [order for order in orders if order.run == run]
        self._last = [o for orders in self._latest.values() for o in orders if o.run == seeds[-1]["run"]]

    def begin(self, visited: Sequence[sqlite3.Row]) -> None:
        """Sort the unread addresses for the crawl whose seeds have just been stored.

        `visited` has the pages as they were before any was queued again. Those that it does not cover stay so.
        """
        for order in self._last:
            if order.section:
                order.section.begin()
        for (site,) in self._database.execute("SELECT DISTINCT site FROM pages").fetchall():
            latest = self._latest.get(site)
            if latest[0].run == self._last[0].run if latest else self._last[0].settings.leave_sites:
                self._sort(site, "site = ?", site)
        if _is_narrow(self._last):
            self._database.executemany(
                f"""UPDATE pages SET state = ?2, reason = ?3, detail = ?4, postponed = 0 WHERE number = ?1
                    AND (postponed AND coalesce(?3, '') NOT IN ({UNCOVERED}) OR ?2 = 'list' AND state = 'skipped')""",
                visited,
            )

    def objection(self, key: str, page: Page) -> Reason | None:
        """Say why a new article is not wanted, now that its date and its final address are known."""
        orders = self._asking(page.link.site)
        if not isinstance(page.content, Article) or not _is_narrow(orders):
            return None
        self._database.execute(
            "UPDATE pages SET is_article = 1, dated = coalesce(?, dated) WHERE key = ?",
            (page.content.date, key),
        )
        row = self._database.execute(f"{_ROWS} WHERE key = ?", (key,)).fetchone()
        reason = _objection(orders, row, page.link.url)
        return None if row["document"] or reason is Reason.OUTSIDE_SECTION else reason

    def excludes(self, row: sqlite3.Row) -> bool:
        """Tell whether every crawl of a known page's site has since excluded it."""
        return bool(row["depth"]) and all(o.excludes(row, row["url"]) for o in self._asking(row["site"]))

    def wants_more(self, page: Page) -> bool:
        """Tell whether the further pages of this one can be recent enough."""
        day = _latest_day(page)
        return not all(order.is_past(day) for order in self._asking(page.link.site))

    def has_cut_short(self, page: Page) -> bool:
        """Tell whether a list reaches back past the first day, and has no further address for a wider crawl."""
        oldest = min(filter(None, (link.date for link in page.links)), default=None)
        return all(order.is_past(oldest) for order in self._asking(page.link.site)) and all(
            link.role is not Role.PAGE for link in page.links
        )

    def follow(self, key: str, page: Page, newest: int) -> list[int]:
        """Sort a page's links, of which those numbered above `newest` are new. Give those that wait again."""
        site = page.link.site
        latest = self._latest.get(site, self._last)
        was_narrow = _is_narrow(latest)
        if not page.links or not (was_narrow or self._sections):
            return []
        again, has_turned = [], False
        for number, steps in self._database.execute(
            "SELECT section, steps FROM section_pages JOIN pages ON number = page WHERE key = ?", (key,)
        ).fetchall():
            if section := self._sections.get(number):
                was_site = section.covers == "site"
                again += section.extend(key, page, steps)
                has_turned |= was_site != (section.covers == "site")
        if not (was_narrow or _is_narrow(latest)):
            return again
        self._note(key, page, newest)
        if has_turned:
            again += self._sort(site, "site = ?", site)
        keys = defaultdict(list)
        for link in page.links:
            keys[link.site].append(link.key)
        for site, own in keys.items():
            again += self._sort(site, "key IN (SELECT value FROM json_each(?))", json.dumps(own))
        return again

    def _note(self, key: str, page: Page, newest: int) -> None:
        """Keep what the page tells of its links, so that any later settings can be applied to them."""
        database = self._database
        dated, whole = database.execute(
            "SELECT dated, coalesce(part_of, url) FROM pages WHERE key = ?", (key,)
        ).fetchone()
        latest = _latest_day(page)
        for link in page.links:
            if link.role in _UNLISTED and not has_headline(link):
                continue
            row = database.execute("SELECT * FROM pages WHERE key = ?", (link.key,)).fetchone()
            is_new, is_article, day, part_of = (
                row["number"] > newest,
                row["is_article"],
                row["dated"],
                row["part_of"],
            )
            if not row["depth"] or (is_article and row["visited"]):
                continue
            if link.role is Role.ITEM:
                # A short name that a menu has given before is a section's, beside one of its articles.
                if is_new or is_article or is_headline(link.link_text):
                    is_article |= bool(link.date) or is_headline(link.link_text)
                    day = link.date if part_of else max(filter(None, (day, link.date)), default=None)
                    part_of = None
            elif link.role in _UNLISTED:
                is_article = True
            elif link.role is Role.PAGE and not isinstance(page.content, Article):
                # A pager also leads backwards, so it makes no known page older.
                day = latest if is_new else day and max(day, latest)
            elif is_new or (part_of and day):
                day, part_of = dated if is_new else dated and max(day, dated), whole
            database.execute(
                "UPDATE pages SET is_article = ?, dated = ?, part_of = ? WHERE key = ?",
                (is_article, day, part_of, link.key),
            )

    def _asking(self, site: str) -> list[_Order]:
        return (self._orders if self._is_update else self._latest).get(site, self._last)

    def _sort(self, site: str, condition: str, value: str) -> list[int]:
        latest = self._latest.get(site, self._last)
        earlier = [order for order in self._orders.get(site, ()) if order.run < latest[0].run]
        revived = []
        for row in self._database.execute(f"{_ROWS} WHERE {condition} AND {_UNREAD}", (value,)).fetchall():
            reason = _objection(latest, row)
            if reason is Reason.TOO_OLD and row["depth"] == 0 and row["state"] == "waiting":
                reason = None  # a seed is read for its links
            is_postponed = bool(reason) and bool(
                row["document"] or any(not order.objection(row) for order in earlier)
            )
            state, name = ("skipped", reason.name) if reason and not is_postponed else ("waiting", None)
            if (state, is_postponed) != (row["state"], row["postponed"]) or name not in (None, row["reason"]):
                self._database.execute(
                    "UPDATE pages SET state = ?, reason = ?, detail = '', postponed = ? WHERE number = ?",
                    (state, name, is_postponed, row["number"]),
                )
                if state == "waiting" and row["state"] == "skipped":
                    revived.append(row["number"])
        return revived


def whole_site_seeds(
    database: sqlite3.Connection, seeds: Sequence[Seed], settings: CrawlSettings
) -> set[Seed]:
    """Give the seeds that are asked to stand for their sites: by the settings, or else by their last crawl."""
    if settings.whole_site is not None:
        return set(seeds if settings.whole_site else ())
    stored = database.execute("SELECT url, site, whole_site FROM seeds ORDER BY run")
    was_whole = {Seed(url, site).key: whole for url, site, whole in stored}
    return {seed for seed in seeds if was_whole.get(seed.key)}


def _is_narrow(orders: Sequence[_Order]) -> bool:
    return bool(orders) and all(order.is_narrow for order in orders)


def _objection(orders: Sequence[_Order], row: sqlite3.Row, landing: str = "") -> Reason | None:
    """Give None if any order covers the page, or else the objection of one in whose section it lies."""
    mildest = Reason.OUTSIDE_SECTION
    for order in orders:
        if (reason := order.objection(row, landing)) is None:
            return None
        mildest = reason if mildest is Reason.OUTSIDE_SECTION else mildest
    return mildest


def _latest_day(page: Page) -> str:
    """Give the latest day that the page's further pages can be of. Most lists go from new to old."""
    if not isinstance(page.content, NoArticle):
        return (page.content and page.content.date) or _ANY_DAY
    items = [link.date for link in page.links if link.role is Role.ITEM]
    days = [day for day in items if day]
    rise = sum((later > day) - (later < day) for day, later in pairwise(days))
    if rise > 0 or 2 * len(days) <= len(items):
        return _ANY_DAY
    return max(days[len(days) // 4 :])  # the first may be pinned to every page
