"""Tell how far the stored documents have come, so that caches know when they are behind."""

import sqlite3
from typing import NamedTuple


class Reach(NamedTuple):
    """The numbers of the last document, and of the last change to one."""

    document: int = 0
    revision: int = 0


def latest(database: sqlite3.Connection) -> Reach:
    query = "SELECT (SELECT ifnull(max(number), 0) FROM documents), (SELECT ifnull(max(number), 0) FROM revisions)"
    return Reach(*database.execute(query).fetchone())


def witness(database: sqlite3.Connection, reach: Reach) -> str:
    """Give what tells these documents from those of a database that was put in their place."""
    query = """SELECT (SELECT id FROM documents WHERE number = ?1), (SELECT mark FROM revisions WHERE number = ?2),
                      ifnull((SELECT mark FROM revisions WHERE number > ?2 AND document = ?1 ORDER BY number LIMIT 1),
                             (SELECT digest FROM documents WHERE number = ?1))"""
    return repr(tuple(database.execute(query, reach).fetchone()))


def touch(database: sqlite3.Connection) -> None:
    """Let caches know that they are behind, though no document has changed."""
    database.execute("INSERT INTO revisions (document, mark) SELECT number, digest FROM documents LIMIT 1")
