"""Tell whether a build would have anything to do."""

import json
import sqlite3
from dataclasses import asdict
from pathlib import Path

from citu.atlas import Atlas
from citu.model.edits import ADD_PHRASE, EXCLUDE, REMOVE_SOURCE, REMOVED, Edit
from citu.model.settings import BuildSettings
from citu.store import builds, edits
from citu.store import settings as stored_settings


def taken_in(database: sqlite3.Connection) -> list[Edit]:
    """List the edits that come before the search for phrases. The others are replayed on a build's result."""
    return [
        edit
        for edit in edits.read_all(database)
        if edit.kind in (EXCLUDE, REMOVE_SOURCE, REMOVED, ADD_PHRASE)
    ]


def is_up_to_date(database: sqlite3.Connection, folder: Path, settings: BuildSettings) -> bool:
    """Tell whether the last build had today's documents, settings and edits, and is still whole."""
    last, stored = builds.current(database), stored_settings.read(database)
    if last is None or json.dumps(asdict(settings)) != json.dumps(asdict(stored)):
        return False
    if any(builds.behind(database)) or builds.is_lost(database, folder):
        return False
    atlas = Atlas(folder, last, builds.folder_of(folder, last.folder))
    return atlas.has_taken_in([edit.number for edit in taken_in(database)])
