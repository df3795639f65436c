"""The part of a project that an export holds."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path

from citu.atlas import Atlas
from citu.model.errors import UserError
from citu.model.settings import Progress
from citu.model.views import Region
from citu.selection import Selection
from citu.store.database import connect

ORIGINAL = "(SELECT id FROM documents AS originals WHERE originals.number = duplicate_of)"
_REPORT_EVERY = 200
_UNPLACED = "(SELECT NULL document, NULL region, NULL x, NULL y, NULL keyphrases, NULL duplicate_of)"


class Extract:
    def __init__(self, folder: Path, atlas: Atlas | None, selection: Selection, progress: Progress) -> None:
        self.folder, self.atlas, self.selection = folder, atlas, selection
        self._progress = progress
        self._regions = {region.id: region for region in atlas.regions} if atlas else {}

    def connect(self) -> AbstractContextManager[sqlite3.Connection]:
        return self.atlas.connect() if self.atlas else connect(self.folder)

    def mapped(self) -> Atlas:
        """The map, for the formats that show it."""
        if self.atlas is None or not self.size:
            raise UserError("These documents are not on a map yet. Make one with `citu build`.")
        return self.atlas

    def rows(self, columns: str) -> Iterator[sqlite3.Row]:
        """Of every selected document and its place, if it has one."""
        with self.connect() as database:
            rows = database.execute(
                f"""SELECT {columns} FROM documents
                    LEFT JOIN {"built.places" if self.atlas else _UNPLACED} ON document = number
                    WHERE {self.selection.condition(database)} ORDER BY number"""
            )
            for done, row in enumerate(rows):
                if done % _REPORT_EVERY == 0:
                    self._progress("Writing the file", done / max(1, self.count))
                yield row

    def places(self, database: sqlite3.Connection) -> str:
        """A subquery for the selected places. A document and its reprints have one between them."""
        return f"""(SELECT region, x, y, keyphrases FROM built.places
                    WHERE {self.selection.condition(database, "document")}
                    GROUP BY coalesce(duplicate_of, document))"""

    def path(self, region: int | None) -> list[Region]:
        """From the top level down."""
        return [] if region is None else [*self.path(self._regions[region].parent), self._regions[region]]

    @cached_property
    def count(self) -> int:
        """The documents, reprints included."""
        with self.connect() as database:
            query = f"SELECT count(*) FROM documents WHERE {self.selection.condition(database)}"
            return int(database.execute(query).fetchone()[0])

    @cached_property
    def sizes(self) -> dict[int, int]:
        """Region → its selected places, for each region at any level that has some."""
        sizes: Counter[int] = Counter()
        if self.atlas:
            with self.connect() as database:
                for id, size in database.execute(
                    f"SELECT region, count(*) FROM {self.places(database)} GROUP BY 1"
                ):
                    sizes.update({region.id: size for region in self.path(id)})
        return dict(sizes)

    @cached_property
    def size(self) -> int:
        return sum(size for id, size in self.sizes.items() if self._regions[id].parent is None)

    def column_names(self) -> list[str]:
        """Of the imported columns."""
        with self.connect() as database:
            query = f"""SELECT DISTINCT cells.key FROM documents, json_each(columns) AS cells
                        WHERE {self.selection.condition(database)}"""
            return [name for (name,) in database.execute(query)]

    def terms(self) -> list[str]:
        """The selection, for a caption in any language."""
        chosen = self.selection
        terms = [
            " › ".join(region.label for region in self.path(chosen.region)),
            chosen.query and f"“{chosen.query}”",
            ", ".join(chosen.sources),
            f"{chosen.since or '…'} – {chosen.until or '…'}" if chosen.since or chosen.until else "",
            *(f"{name} = {', '.join(values)}" for name, values in chosen.columns.items()),
        ]
        return [term for term in terms if term]
