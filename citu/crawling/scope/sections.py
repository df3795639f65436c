"""Find the pages of a section: its list, the further pages and sub-lists, and the articles that they list."""

import json
import sqlite3
from collections.abc import Iterable, Iterator

from citu.crawling.articles.likeness import han
from crawler import Article, Link, NoArticle, Page, Reason, Role
from crawler.addresses.sections import is_front, is_leaf, lies_below

MAX_STEPS = 2
"""An entry of the section may be a list that lies elsewhere, such as a dossier. What that lists is the end."""
SURE_HEADLINE = 10
"""Chinese characters. Menus have no longer names."""

_HOME = {"首页", "首頁", "网站首页", "網站首頁", "主页", "主頁"}


class Section:
    """A seed below the root. Only its page can tell whether it is a list, or stands for the whole site."""

    def __init__(self, database: sqlite3.Connection, key: str) -> None:
        self._database = database
        query = "SELECT number, document FROM pages WHERE key = ?"
        self.number, document = database.execute(query, (key,)).fetchone()
        row = database.execute("SELECT * FROM sections WHERE number = ?", (self.number,)).fetchone()
        self._heads: list[str] = json.loads(row["heads"]) if row else [key]
        self.covers: str | None = row["covers"] if row else "site" if document else None

    def begin(self) -> None:
        """Have the seed read, also if another crawl has read it, unless its meaning is known."""
        if self.covers is None:
            self._database.execute("REPLACE INTO section_pages VALUES (?1, ?1, 0)", (self.number,))
            self._database.execute("UPDATE pages SET state = 'waiting' WHERE number = ?", (self.number,))

    def extend(self, key: str, page: Page, steps: int) -> list[int]:
        """Take in what a page of the section leads to. Give the pages that must be read again for it."""
        if key in self._heads:
            self._recognise(key, page)
        if self.covers == "site" or (self._is_home(page.link.key) and key not in self._heads):
            return []
        if not steps and (any(link.role is Role.ITEM for link in page.links) or self._is_hub(key, page)):
            # A block's 更多 may also lead up, to the section above.
            self._add_heads(
                link.key
                for link in page.links
                if link.role is Role.SUBLIST and not any(lies_below(head, link.key) for head in self._heads)
            )
        joined = [
            number
            for link, further in self._members(page, steps)
            for (number,) in self._database.execute(
                """INSERT INTO section_pages SELECT number, ?2, ?3 FROM pages WHERE key = ?1 AND key != ?4
                   ON CONFLICT DO UPDATE SET steps = ?3 WHERE steps > ?3 RETURNING page""",
                (link.key, self.number, further, key),
            ).fetchall()
        ]
        # Links' roles are not stored, so a list that another crawl has read must show them again.
        again = self._database.execute(
            """UPDATE pages SET state = 'waiting' WHERE number IN (SELECT value FROM json_each(?))
               AND (+state = 'list' OR +state = 'skipped' AND reason = 'TOO_SHORT') RETURNING number""",
            (json.dumps(joined),),
        )
        return [number for (number,) in again]

    def _recognise(self, key: str, page: Page) -> None:
        """Learn from the seed's page where it leads, and whether it is a section at all."""
        roles = {link.role for link in page.links}
        onward = [link.key for link in page.links if link.role is Role.REDIRECT]
        # An article may be a picture, a file or two lines. An empty section's address is mostly a folder's.
        is_slight = page.content in (NoArticle(Reason.TOO_SHORT), NoArticle(Reason.NOT_CHINESE))
        is_article = isinstance(page.content, Article) or (
            not roles & {Role.ITEM, Role.PAGE}
            and (Role.FILE in roles or (is_slight and is_leaf(page.link.key)))
        )
        # A notice or a redirect that later takes a list's place must not widen the crawl.
        if self.covers is None or (self.covers == "site" and page.link.key == key and Role.ITEM in roles):
            if any(map(self._is_home, (page.link.key, *onward))) or _calls_itself_home(page):
                self.covers = "site"
            elif not onward:
                self.covers = "site" if is_article else "section"
        self._add_heads((page.link.key, *onward))
        self._store()

    def _is_hub(self, key: str, page: Page) -> bool:
        """Tell whether a page without entries is the seed, and has no sub-lists below its own address."""
        return key == self._heads[0] and not any(
            lies_below(link.key, page.link.key) and not lies_below(page.link.key, link.key)
            for link in page.links
        )

    def _add_heads(self, keys: Iterable[str]) -> None:
        if new := [key for key in keys if key not in self._heads and not self._is_home(key)]:
            self._heads += new
            self._store()

    def _store(self) -> None:
        self._database.execute(
            "REPLACE INTO sections VALUES (?, ?, ?)", (self.number, json.dumps(self._heads), self.covers)
        )

    def _is_home(self, key: str) -> bool:
        """Tell the site's front page. That of a subdomain, such as finance.example.com, may be a section's."""
        return key.partition("/")[0] == self._heads[0].partition("/")[0] and is_front(key)

    def _members(self, page: Page, steps: int) -> Iterator[tuple[Link, int]]:
        is_list = isinstance(page.content, NoArticle) and page.content.reason is Reason.LIST
        # A list whose entries were not told from its side bars is taken with them.
        is_unclear = is_list and not steps and all(link.role is not Role.ITEM for link in page.links)
        for link in page.links:
            if self._is_home(link.key):
                continue
            if any(lies_below(link.key, head) for head in self._heads):
                yield link, 0
            elif link.role in (Role.REDIRECT, Role.FILE):
                yield link, steps
            elif is_list and steps >= MAX_STEPS:
                continue
            elif link.role is Role.PAGE:
                yield link, steps
            elif steps < MAX_STEPS and (link.role is Role.ITEM or (is_unclear and has_headline(link))):
                yield link, steps + 1


def has_headline(link: Link) -> bool:
    return len(han(link.link_text)) >= SURE_HEADLINE


def _calls_itself_home(page: Page) -> bool:
    """Know a front page at any address: its menu's 首页 leads to itself, and nothing leads to another."""
    homes = [link.key for link in page.links if link.role is not Role.PAGE and han(link.link_text) in _HOME]
    return (
        bool(homes)
        and all(lies_below(home, page.link.key) and lies_below(page.link.key, home) for home in homes)
        and not any(is_front(link.key) or link.role is Role.PAGE for link in page.links)
    )
