"""A build's places as arrays, so that any number of hits is counted and placed in milliseconds."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.search.finding import Recent
from citu.search.index import latest

Rows = NDArray[np.intp]
_PLACE = [("document", "i8"), ("region", "i4"), ("x", "f4"), ("y", "f4"), ("vector", "i4"), ("is_copy", "?")]


class Ground:
    def __init__(self, file: Path) -> None:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro&immutable=1", uri=True)) as built:
            rows = built.execute(
                "SELECT document, region, x, y, vector, duplicate_of IS NOT NULL FROM places ORDER BY 1"
            )
            places = np.fromiter(rows, _PLACE)
            self.parent: dict[int, int | None] = dict(built.execute("SELECT id, parent FROM regions"))
            self.excluded = np.array([row[0] for row in built.execute("SELECT * FROM excluded")], np.int64)
        self.places: dict[str, NDArray[Any]] = {name: places[name].copy() for name, _ in _PLACE}
        self.children: dict[int | None, list[int]] = {id: [] for id in (None, *self.parent)}
        for id, parent in self.parent.items():
            self.children[parent].append(id)
        self.regions = self.below(None)
        """Level by level, from the top."""

    def below(self, region: int | None) -> list[int]:
        found = list(self.children.get(region, ()))
        for id in found:
            found.extend(self.children[id])
        return found

    def lineage(self, region: int | None) -> list[int]:
        """The region and those above it, upwards."""
        return [region, *self.lineage(self.parent[region])] if region in self.parent else []

    def locate(self, numbers: Sequence[int]) -> tuple[Rows, NDArray[np.int64]]:
        """The rows of those documents that have a place, and the numbers of those still waiting for one."""
        wanted, placed = np.array(numbers, np.int64), self.places["document"]
        rows = np.searchsorted(placed, wanted).clip(max=len(placed) - 1)
        has_place = placed[rows] == wanted
        return rows[has_place], np.setdiff1d(wanted[~has_place], self.excluded)

    def within(self, rows: Rows, region: int | None) -> Rows:
        if region is None:
            return rows
        return rows[np.isin(self.places["region"][rows], [region, *self.below(region)])]

    def count(self, rows: Rows) -> dict[int, int]:
        """Region → how many of the rows lie in it, at every level."""
        deepest = np.bincount(self.places["region"][rows], minlength=max(self.regions) + 1).tolist()
        counts = {id: deepest[id] for id in self.regions}
        for id in reversed(self.regions):
            if (parent := self.parent[id]) is not None:
                counts[parent] += counts[id]
        return counts


_ground = lru_cache(maxsize=1)(Ground)
_DAYS: Recent[NDArray[np.int32]] = Recent()


def ground_of(database: sqlite3.Connection) -> Ground:
    """Of the attached build, which never changes."""
    files = {name: file for _, name, file in database.execute("PRAGMA database_list")}
    return _ground(Path(files["built"]))


def days(database: sqlite3.Connection) -> NDArray[np.int32]:
    """Document number → its date as in 20240305, or 0."""

    def read() -> NDArray[np.int32]:
        last = latest(database).document
        rows = database.execute(
            """SELECT number, CAST(replace(substr(date || '-01-01', 1, 10), '-', '') AS INTEGER)
               FROM documents WHERE date IS NOT NULL AND number <= ?""",
            (last,),
        )
        dated = np.fromiter(map(tuple, rows), [("number", "i8"), ("day", "i4")])
        found = np.zeros(last + 1, np.int32)
        found[dated["number"]] = dated["day"]
        return found

    return _DAYS.get(database, "days", read)
