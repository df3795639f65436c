"""Set endless calendars and parameter loops aside: pages that lead to more of their kind, and to no article.

Addresses that differ only in numbers and values have one shape. A page is suspect when a page of its own
shape, or another suspect, led to it without being an article. Once the suspects of a shape have given
nothing many times in a row, the rest are skipped. An article at or below one of them brings them all back.
"""

import re
import sqlite3

from crawler import Reason

PATIENCE = 30
"""Suspects of one shape in a row that give no article: more than the empty lists of a thin archive."""
PATIENCE_PER_ARTICLE = 3
"""A shape that has led to articles is trusted for longer."""
CREDITED = 3
"""The pages that share an article's credit: itself, its list, and the index of that list."""

_NUMBERED = re.compile(r"(?<![a-z\d])[a-z]*\d[a-z\d]*", re.IGNORECASE)
_VALUE = re.compile(r"=(?![a-z]{1,10}$).*")
"""Any but a short word, which tells kinds of page apart: a=list, a=show."""


def shape(key: str) -> str:
    place, _, query = key.partition("?")
    host, *steps = place.rstrip("/").split("/")
    steps = [_NUMBERED.sub("0", step) for step in steps]
    if steps and not query and "0" not in steps[-1]:
        steps[-1] = "*"
    # A path that repeats itself, and filters that pile up, must not make a new shape at every step.
    names = sorted({_NUMBERED.sub("0", _VALUE.sub("", part)) for part in query.split("&")})[:2]
    return f"{'/'.join([host, *sorted(set(steps))])}?{'&'.join(names)}"


def note_links(database: sqlite3.Connection, key: str, after: int) -> None:
    """The pages numbered above `after` were just found on this one."""
    parent = database.execute("SELECT * FROM pages WHERE key = ?", (key,)).fetchone()
    # A seed's own links are the site's sections, which may all come before its first article.
    may_loop = parent["state"] != "document" and parent["depth"] > 0
    own_path = shape(key).partition("?")[0]
    for number, found in database.execute(
        "SELECT number, key FROM pages WHERE number > ?", (after,)
    ).fetchall():
        kind = shape(found)
        suspect = may_loop and (parent["suspect"] or kind.partition("?")[0] == own_path)
        database.execute(
            "UPDATE pages SET parent = ?, suspect = ? WHERE number = ?",
            (parent["number"], kind if suspect else None, number),
        )
        if suspect:
            _set_aside(database, kind)


def note_nothing(database: sqlite3.Connection, key: str) -> None:
    """The page was read, and was no new article."""
    (kind,) = database.execute("SELECT suspect FROM pages WHERE key = ?", (key,)).fetchone()
    if kind:
        database.execute(
            "INSERT INTO shapes VALUES (?, 1, 0) ON CONFLICT (shape) DO UPDATE SET barren = barren + 1",
            (kind,),
        )
        _set_aside(database, kind)


def note_article(database: sqlite3.Connection, key: str) -> None:
    page = database.execute("SELECT key, parent FROM pages WHERE key = ?", (key,)).fetchone()
    kinds = set()
    for _ in range(CREDITED):
        if page:
            kinds.add(shape(page["key"]))
            page = database.execute("SELECT key, parent FROM pages WHERE number = ?", (page[1],)).fetchone()
    for kind in kinds:
        database.execute(
            """INSERT INTO shapes VALUES (?, 0, 1)
               ON CONFLICT (shape) DO UPDATE SET barren = 0, articles = articles + 1""",
            (kind,),
        )
        database.execute(
            """UPDATE pages INDEXED BY pages_suspect SET state = 'waiting', reason = NULL
               WHERE suspect = ? AND state = 'skipped' AND reason = ?""",
            (kind, Reason.ENDLESS.name),
        )


def forgive(database: sqlite3.Connection, site: str) -> None:
    """Each run tries a few more, so that no page is lost for good to a wrong guess."""
    database.execute(
        "UPDATE shapes SET barren = 0 WHERE shape IN (SELECT suspect FROM pages WHERE site = ?)", (site,)
    )
    database.execute(
        "UPDATE pages SET state = 'waiting', reason = NULL WHERE state = 'skipped' AND reason = ? AND site = ?",
        (Reason.ENDLESS.name, site),
    )


def _set_aside(database: sqlite3.Connection, kind: str) -> None:
    spent = "SELECT 1 FROM shapes WHERE shape = ? AND barren >= ? + ? * articles"
    if database.execute(spent, (kind, PATIENCE, PATIENCE_PER_ARTICLE)).fetchone():
        database.execute(
            """UPDATE pages INDEXED BY pages_suspect SET state = 'skipped', reason = ?, detail = ''
               WHERE suspect = ? AND state = 'waiting'""",
            (Reason.ENDLESS.name, kind),
        )
