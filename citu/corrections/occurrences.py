"""Find where phrases stand, through the search index."""

import json
import re
import sqlite3
from collections.abc import Collection

from citu.marking import whole
from citu.search.finding import find
from citu.search.query import Query, key


def occurrences(database: sqlite3.Connection, phrases: Collection[str]) -> dict[int, int]:
    """Document → how often it holds any of them. Unlike a search, this does not find AI in SAID."""
    keys = sorted(map(key, phrases), key=lambda text: (-len(text), text))
    pattern = re.compile("|".join(map(whole, keys)))
    rows = database.execute(
        "SELECT number, title, text FROM documents WHERE number IN (SELECT value FROM json_each(?))",
        (json.dumps(find(database, Query((tuple(keys),)), "")),),
    )
    counts = ((number, len(pattern.findall(f"{key(title)}\n{key(text)}"))) for number, title, text in rows)
    return {number: count for number, count in counts if count}
