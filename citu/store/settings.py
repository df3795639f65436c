"""Keep a project's build settings, which hold until the user changes them."""

import json
import sqlite3
from dataclasses import asdict, replace

from citu.model.settings import BuildSettings


def read(database: sqlite3.Connection) -> BuildSettings:
    row = database.execute("SELECT value FROM settings").fetchone()
    return replace(BuildSettings(**json.loads(row[0])), fresh=False) if row else BuildSettings()


def write(database: sqlite3.Connection, settings: BuildSettings) -> None:
    database.execute("REPLACE INTO settings (rowid, value) VALUES (1, ?)", (json.dumps(asdict(settings)),))
