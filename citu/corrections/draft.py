"""A build's tables (build.sql) while edits are applied to them."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

AMONG = "IN (SELECT value FROM json_each(?))"
_LISTS = {"label", "anchor", "neighbours", "evidence", "outline"}

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Draft:
    tables: sqlite3.Connection
    project: sqlite3.Connection
    """Only read."""
    folder: Path
    drawing: int | None
    """The last build that was drawn afresh, or None if this is it and it has no number yet."""

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.tables.execute(query, values)]

    def get(self, region: int, field: str) -> Any:
        (value,) = self.column(f"SELECT {field} FROM regions WHERE id = ?", region)
        return json.loads(value) if field in _LISTS else value

    def set(self, region: int, **fields: object) -> None:
        values = [to_json(value) if field in _LISTS else value for field, value in fields.items()]
        changes = ", ".join(f"{field} = ?" for field in fields)
        self.tables.execute(f"UPDATE regions SET {changes} WHERE id = ?", (*values, region))

    def children(self, parent: int | None) -> list[int]:
        return self.column("SELECT id FROM regions WHERE parent IS ?", parent)

    def lineage(self, region: int | None) -> list[int]:
        """From the top level down to the region."""
        return [] if region is None else [*self.lineage(self.get(region, "parent")), region]

    def members(self, region: int, limit: int = -1) -> list[int]:
        return self.column(
            "SELECT document FROM members WHERE region = ? ORDER BY rank LIMIT ?", region, limit
        )

    def set_members(self, region: int, members: Sequence[int]) -> None:
        """A region with none is deleted, and leaves a gap in the map until the next build."""
        self.tables.execute("DELETE FROM members WHERE region = ?", (region,))
        self.tables.execute(
            "INSERT INTO members SELECT ?, key, value FROM json_each(?)", (region, to_json(members))
        )
        self.set(region, size=len(members))
        if not members:
            for other in self.get(region, "neighbours"):
                self.set(other, neighbours=[id for id in self.get(other, "neighbours") if id != region])
            self.tables.execute("DELETE FROM regions WHERE id = ?", (region,))

    def by_region(self, documents: Iterable[int]) -> dict[int, list[int]]:
        """Region, at any level → those of these documents that are its members."""
        leaves: dict[int, list[int]] = {}
        query = f"SELECT region, document FROM places WHERE duplicate_of IS NULL AND document {AMONG}"
        for leaf, document in self.tables.execute(query, (to_json(list(documents)),)):
            leaves.setdefault(leaf, []).append(document)
        regions: dict[int, list[int]] = {}
        for leaf, members in leaves.items():
            for region in self.lineage(leaf):
                regions.setdefault(region, []).extend(members)
        return regions

    def is_renamed(self, region: int) -> bool:
        return bool(self.column("SELECT 1 FROM renamed WHERE region = ?", region))
