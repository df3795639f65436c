"""Store the user's themes, which are queries with names."""

import sqlite3


def read(database: sqlite3.Connection) -> dict[str, str]:
    """Give each theme's name → its query, in the order in which they were added."""
    return dict(map(tuple, database.execute("SELECT name, query FROM themes ORDER BY number")))


def put(database: sqlite3.Connection, name: str, query: str) -> None:
    """Add a theme, or give the one of this name another query."""
    database.execute(
        "INSERT INTO themes (name, query) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET query = ?2",
        (name, query),
    )


def rename(database: sqlite3.Connection, name: str, new_name: str) -> None:
    database.execute("UPDATE themes SET name = ? WHERE name = ?", (new_name, name))


def delete(database: sqlite3.Connection, name: str) -> None:
    database.execute("DELETE FROM themes WHERE name = ?", (name,))
