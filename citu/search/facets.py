"""What the documents can be filtered by."""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass

from citu.search.finding import Recent
from citu.selection import CATEGORY

MOST_VALUES = 200
"""Offered for the sources or for one column, the commonest first."""
MOST_COLUMNS = 30
LONGEST_VALUE = 100
"""Longer cells are prose, and are not offered."""


@dataclass(frozen=True)
class Facet:
    values: tuple[tuple[str, int], ...]
    """Each with its number of documents."""
    is_whole: bool


@dataclass(frozen=True)
class Facets:
    first_date: str | None
    last_date: str | None
    sources: Facet
    columns: dict[str, Facet]


_COUNTED: Recent[Facets] = Recent()


def facets(database: sqlite3.Connection, condition: str, build: str | None) -> Facets:
    """Of the documents that meet the condition, which may depend on the build alone."""
    return _COUNTED.get(database, build, lambda: _count(database, condition))


def _count(database: sqlite3.Connection, condition: str) -> Facets:
    dates: set[str] = set()
    sources: Counter[str] = Counter()
    columns: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for date, source, category, cells in database.execute(
        f"SELECT date, source, category, columns FROM documents WHERE {condition}"
    ):
        if date:
            dates.add(date[:10])
        sources[source] += 1
        for name, value in ((json.loads(cells) if cells != "{}" else {}) | {CATEGORY: category}).items():
            if isinstance(value, str) and 0 < len(value) <= LONGEST_VALUE:
                columns[name][value] += 1
    offered = {name: _facet(columns[name]) for name in list(columns)[:MOST_COLUMNS]}
    return Facets(min(dates, default=None), max(dates, default=None), _facet(sources), offered)


def _facet(counts: Counter[str]) -> Facet:
    return Facet(tuple(counts.most_common(MOST_VALUES)), len(counts) <= MOST_VALUES)
