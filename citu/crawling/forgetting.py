"""Drop the addresses of a site, or one seed. Documents are not touched."""

import sqlite3

from citu.crawling.scope.traps import shape
from crawler import Seed


def forget(database: sqlite3.Connection, site: str) -> None:
    database.execute("DELETE FROM seeds WHERE site = ?", (site,))
    keys = database.execute("SELECT key FROM pages WHERE site = ?", (site,))
    database.executemany("DELETE FROM shapes WHERE shape = ?", {(shape(key),) for (key,) in keys})
    database.execute("DELETE FROM pages WHERE site = ?", (site,))
    _drop_dangling(database)


def forget_seed(database: sqlite3.Connection, url: str) -> None:
    (site,) = database.execute("SELECT site FROM seeds WHERE url = ?", (url,)).fetchone()
    database.execute("DELETE FROM seeds WHERE url = ?", (url,))
    others = database.execute("SELECT url FROM seeds WHERE site = ?", (site,)).fetchall()
    if (key := Seed(url, site).key) not in {Seed(other, site).key for (other,) in others}:
        database.execute("DELETE FROM pages WHERE key = ?", (key,))
        _drop_dangling(database)


def _drop_dangling(database: sqlite3.Connection) -> None:
    """Leave nothing that refers to a deleted page, whose number a later one may get."""
    is_gone = "NOT IN (SELECT number FROM pages)"
    database.execute(f"DELETE FROM sections WHERE number {is_gone}")
    database.execute(f"DELETE FROM section_pages WHERE page {is_gone} OR section {is_gone}")
    database.execute(f"DELETE FROM links WHERE source {is_gone} OR target {is_gone}")
    database.execute(f"UPDATE pages SET parent = NULL WHERE parent {is_gone}")
    database.execute("DELETE FROM changes WHERE key NOT IN (SELECT key FROM pages)")
    database.execute(
        "UPDATE updates SET last_page = min(last_page, (SELECT ifnull(max(number), 0) FROM pages))"
    )
