"""The stored formats. `formats/N.sql` takes a database from format N - 1 to N, and a new one takes every step."""

import sqlite3
from collections.abc import Iterator
from importlib.resources import files

FORMAT_VERSION = 2


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, target: int = FORMAT_VERSION) -> None:
    """Take all the steps in one transaction, so that a kill leaves the old format whole."""
    database.execute("BEGIN IMMEDIATE")
    with database:
        # Read under the write lock: another process may have been quicker.
        for version in range(version_of(database) + 1, target + 1):
            for statement in _statements(version):
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {version}")


def _statements(version: int) -> Iterator[str]:
    """Split a step into its statements, as `executescript` would end the transaction."""
    statement = ""
    script = (files("citu.store") / "formats" / f"{version}.sql").read_text(encoding="utf-8")
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
