"""Change a copy of a build's tables. The corrections say what to change, and only this says where it is kept."""

import json
import os
import shutil
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from citu.atlas.passages.reading import Passages
from citu.atlas.records import read_aliases
from citu.atlas.tables import AMONG, address, schema, to_json
from citu.atlas.text.batches import folded
from citu.atlas.text.counting import PhraseCounter
from citu.atlas.text.finding import any_of
from citu.atlas.tree import RegionTree
from citu.model.edits import ModelAnswer
from citu.store import builds, watching
from extraction.folding import fold

_LISTS = {"label", "anchor", "neighbours", "evidence", "outline"}


class Place(NamedTuple):
    document: int
    dot: int
    region: int
    x: float
    y: float


@contextmanager
def drafting(project: Path, database: sqlite3.Connection, start: Path, home: Path) -> Iterator["Draft"]:
    """Copy the build in `start` to a new folder among the builds of `home`, and seal it when the block ends."""
    with builds.drafting(home) as (folder, tables):
        with closing(sqlite3.connect(address(start), uri=True)) as source:
            source.backup(tables, pages=2000, progress=lambda *_: watching.advance())
        tables.executescript(schema())  # an older build gains the tables that it lacks
        try:
            os.link(start / builds.VECTORS, folder / builds.VECTORS)
        except OSError:  # FAT and some network drives have no links
            shutil.copyfile(start / builds.VECTORS, folder / builds.VECTORS)
        yield Draft(project, database, folder, tables)


class Draft:
    def __init__(
        self, project: Path, database: sqlite3.Connection, folder: Path, tables: sqlite3.Connection
    ) -> None:
        self._project, self._tables = project, tables
        self.database = database
        """The project's, for its documents."""
        self.folder = folder
        self.passages = Passages(database, tables)

    # Regions

    @cached_property
    def tree(self) -> RegionTree:
        return RegionTree(self._tables.execute("SELECT id, parent FROM regions ORDER BY id"))

    def get(self, region: int, field: str) -> Any:
        """Read one of a region's fields, as build.sql names them."""
        (value,) = self._column(f"SELECT {field} FROM regions WHERE id = ?", region)
        return json.loads(value) if field in _LISTS else value

    def put(self, region: int, **fields: object) -> None:
        values = [to_json(value) if field in _LISTS else value for field, value in fields.items()]
        changes = ", ".join(f"{field} = ?" for field in fields)
        self._tables.execute(f"UPDATE regions SET {changes} WHERE id = ?", (*values, region))
        if "parent" in fields:
            vars(self).pop("tree", None)

    def members(self, region: int) -> list[int]:
        return self._column("SELECT document FROM members WHERE region = ? ORDER BY rank", region)

    def put_members(self, region: int, members: Sequence[int]) -> None:
        """Replace a region's documents. One with none is deleted, and leaves a gap until the next build."""
        self._tables.execute("DELETE FROM members WHERE region = ?", (region,))
        self._tables.execute(
            "INSERT INTO members SELECT ?, key, value FROM json_each(?)", (region, to_json(members))
        )
        self.put(region, size=len(members))
        if not members:
            for other in self.get(region, "neighbours"):
                self.put(other, neighbours=[id for id in self.get(other, "neighbours") if id != region])
            self._tables.execute("DELETE FROM regions WHERE id = ?", (region,))
            self._tables.execute("DELETE FROM renamed WHERE region = ?", (region,))
            vars(self).pop("tree", None)

    def hand_over(self, region: int, heir: int) -> None:
        """Give a region's sub-regions and documents to another, and delete it."""
        self._tables.execute("UPDATE regions SET parent = ? WHERE parent = ?", (heir, region))
        self._tables.execute("UPDATE places SET region = ? WHERE region = ?", (heir, region))
        self.put_members(region, [])

    def by_region(self, documents: Iterable[int]) -> dict[int, list[int]]:
        """Give each region, at any level → those of these documents that are its members."""
        leaves: dict[int, list[int]] = {}
        for place in self.originals(documents):
            leaves.setdefault(place.region, []).append(place.document)
        regions: dict[int, list[int]] = {}
        for leaf, members in leaves.items():
            for region in self.tree.lineage(leaf):
                regions.setdefault(region, []).extend(members)
        return regions

    def regions_with(self, keys: Collection[str]) -> list[int]:
        """List the regions whose evidence has one of these folded phrases."""
        return [id for id, _ in _mentioning(self._tables.execute("SELECT id, evidence FROM regions"), keys)]

    def rename(self, region: int, name: str) -> None:
        self.put(region, label=[name], mixed=False)
        self._tables.execute("INSERT OR IGNORE INTO renamed VALUES (?)", (region,))

    def names(self) -> dict[int, str]:
        """Give each region that the user has named → its name."""
        return {region: self.get(region, "label")[0] for region in self._column("SELECT region FROM renamed")}

    def put_answer(self, region: int, answer: ModelAnswer) -> None:
        self._tables.execute("REPLACE INTO model_answers VALUES (?, ?)", (region, to_json(vars(answer))))

    def drop_answers(self, regions: Sequence[int]) -> None:
        self._tables.execute(f"DELETE FROM model_answers WHERE region {AMONG}", (to_json(regions),))

    def drop_unfounded_answers(self) -> None:
        """Delete what a model said after reading a text that has since left the map."""
        self._tables.execute(
            """DELETE FROM model_answers WHERE region NOT IN (SELECT id FROM regions) OR EXISTS (
                   SELECT 1 FROM json_each(answer, '$.sources') WHERE value NOT IN (SELECT document FROM places))"""
        )

    # Documents

    def placed(self) -> list[int]:
        return self._column("SELECT document FROM places")

    def originals(self, documents: Iterable[int]) -> list[Place]:
        """Give the places of those of these documents that are on the map and are no reprints."""
        query = f"SELECT document, vector, region, x, y FROM places WHERE duplicate_of IS NULL AND document {AMONG}"
        return [Place(*row) for row in self._tables.execute(query, (to_json(list(documents)),))]

    def originals_of(self, documents: Sequence[int]) -> list[int]:
        """List these documents, each reprint replaced by its original."""
        query = f"SELECT DISTINCT coalesce(duplicate_of, document) FROM places WHERE document {AMONG}"
        return self._column(query, to_json(documents))

    def seat(self, original: int, region: int, x: float, y: float) -> None:
        """Put a document and its reprints in another place."""
        query = "UPDATE places SET region = ?1, x = ?2, y = ?3 WHERE document = ?4 OR duplicate_of = ?4"
        self._tables.execute(query, (region, x, y, original))

    def heirs(self, leaving: Sequence[int]) -> dict[int, int]:
        """Give each of these originals that has a reprint outside them → its first such reprint."""
        query = f"SELECT duplicate_of, min(document) FROM places WHERE duplicate_of {AMONG} AND document NOT {AMONG}"
        return dict(self._tables.execute(f"{query} GROUP BY 1", [to_json(leaving)] * 2))

    def exclude(self, documents: Sequence[int], heirs: dict[int, int]) -> None:
        """Take these documents' places away. Each heir becomes the original of the remaining reprints."""
        self._tables.execute(
            "INSERT OR IGNORE INTO excluded SELECT value FROM json_each(?)", (to_json(documents),)
        )
        query = "UPDATE places SET duplicate_of = nullif(?2, document) WHERE duplicate_of = ?1"
        self._tables.executemany(query, heirs.items())
        self._tables.execute(
            f"UPDATE cuts SET duplicate_of = NULL WHERE duplicate_of {AMONG}", (to_json(documents),)
        )
        self._tables.execute(f"DELETE FROM places WHERE document {AMONG}", (to_json(documents),))

    def texts(self, documents: Sequence[int]) -> Iterator[str]:
        return self.passages.texts(documents)

    def occurrences(self, phrases: Collection[str]) -> dict[int, int]:
        """Give each original on the map that holds any of these phrases → how often it does."""
        first = fold(next(iter(phrases)))
        (holders,) = self.passages.find(self._project, [any_of(phrases)])
        found = [place.document for place in self.originals(holders.tolist())]
        counter = PhraseCounter([first], dict.fromkeys(map(fold, phrases), first))
        counts = zip(found, map(counter.count, self.texts(found)), strict=True)
        return {document: count[first] for document, count in counts if count}

    def keyphrases(self, originals: Sequence[int]) -> list[tuple[int, list[str]]]:
        """List these documents and their reprints, each with its key phrases."""
        query = f"SELECT document, keyphrases FROM places WHERE document {AMONG} OR duplicate_of {AMONG}"
        return [
            (number, json.loads(held))
            for number, held in self._tables.execute(query, [to_json(originals)] * 2)
        ]

    def keyed_by(self, keys: Collection[str]) -> list[tuple[int, list[str]]]:
        """List the documents that have one of these folded phrases as a key phrase, each with all that it has."""
        return _mentioning(self._tables.execute("SELECT document, keyphrases FROM places"), keys)

    def put_keyphrases(self, document: int, keyphrases: Sequence[str]) -> None:
        self._tables.execute(
            "UPDATE places SET keyphrases = ? WHERE document = ?", (to_json(keyphrases), document)
        )

    # The list of phrases

    def phrase_keys(self) -> list[str]:
        return self._column("SELECT key FROM phrases")

    def put_phrase(self, phrase: str, occurrences: dict[int, int], replaces: Collection[str]) -> None:
        """List a phrase with these counts, and with the scores of the folded phrases that it replaces."""
        (score,) = self._column(
            f"SELECT total(score) FROM phrases WHERE key {AMONG}", to_json(list(replaces))
        )
        self.delete_phrases(set(replaces) - {fold(phrase)})
        self._tables.execute(
            """INSERT INTO phrases VALUES (?1, ?2, ?3, ?4, ?5, NULL, NULL, '')
               ON CONFLICT DO UPDATE SET text = ?2, frequency = ?3, documents = ?4, score = ?5""",
            (fold(phrase), phrase, sum(occurrences.values()), len(occurrences), score),
        )

    def delete_phrases(self, keys: Collection[str]) -> None:
        self._tables.execute(f"DELETE FROM phrases WHERE key {AMONG}", (to_json(list(keys)),))

    def lessen_phrases(self, losses: Iterable[tuple[str, int, int]]) -> None:
        """Take mentions and documents from folded phrases, and as large a share of their scores."""
        self._tables.executemany(
            """UPDATE phrases SET frequency = max(frequency - ?2, documents - ?3), documents = documents - ?3,
                                  score = score * (documents - ?3) / max(documents, 1) WHERE key = ?1""",
            losses,
        )
        self._tables.execute("DELETE FROM phrases WHERE documents < 1")

    def aliases(self) -> dict[str, str]:
        return read_aliases(self._tables)

    def put_aliases(self, keys: Iterable[str], phrase: str) -> None:
        self._tables.executemany("REPLACE INTO aliases VALUES (?, ?)", [(key, phrase) for key in keys])

    # The edits

    def absorbed(self) -> list[int]:
        """List the numbers of the edits that the build took in."""
        return self._column("SELECT edit FROM absorbed")

    def forget_excluded(self) -> None:
        """Let the documents that the build left out wait for a place, until an edit excludes them again."""
        self._tables.execute("DELETE FROM excluded")

    def problems(self) -> dict[int, str | None]:
        """Give the number of each edit that was tried → why it has no place, or None."""
        return dict(self._tables.execute("SELECT edit, problem FROM applied"))

    def put_problem(self, edit: int, problem: str | None) -> None:
        self._tables.execute("REPLACE INTO applied VALUES (?, ?)", (edit, problem))

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._tables.execute(query, values)]


def _mentioning(rows: Iterable[tuple[int, str]], keys: Collection[str]) -> list[tuple[int, Any]]:
    """Parse the rows whose JSON may have one of the keys as a string. The quick test spares parsing most."""
    quoted, rows, found = [f'"{key}"' for key in keys], iter(rows), []
    while some := list(islice(rows, 10_000)):
        watching.advance()
        found += [
            (id, json.loads(held))
            for (id, held), key in zip(some, folded(held for _, held in some), strict=True)
            if "\\" in held or any(map(key.__contains__, quoted))
        ]
    return found
