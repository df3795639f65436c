"""Read one map: its regions, its documents and its phrases."""

import copy
import json
import sqlite3
import weakref
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from citu.atlas import listing
from citu.atlas.exclusions import applied_edits
from citu.atlas.passages.reading import Passages, reported
from citu.atlas.passages.records import read_passage_records
from citu.atlas.records import read_aliases, read_records
from citu.atlas.regions import read_answers, read_regions, read_tree, without
from citu.atlas.tables import AMONG, Tables, address, to_json
from citu.atlas.text.finding import any_of
from citu.atlas.tree import RegionTree
from citu.model.document import STAND_IN_TITLE, Document
from citu.model.edits import Edit, ModelAnswer
from citu.model.errors import MapLostError, UserError
from citu.model.lists import hashtags
from citu.model.messages import Message
from citu.model.passages import Stretch, Unit, document_of, parse_stretch
from citu.model.query import Query
from citu.model.selection import Selection
from citu.model.views import Count, Dot, Entry, KeyPhrase, Reading, Record, Region
from citu.store import builds, checksums, themes
from extraction.folding import fold

if TYPE_CHECKING:  # numpy is slow to load, and `citu status` needs none
    from citu.atlas.cells import StoredCells
    from citu.atlas.selected import Selected

LISTED_REPRINTS = 200
FEWEST = 12
"""Fewer texts than this fill at most two regions, which are hardly topics."""

_DOTS = f"""SELECT id, iif(title = '', substr(ltrim(text), 1, {STAND_IN_TITLE}), title), x, y, places.region
            FROM built.places JOIN documents ON number = places.document"""


class HasAtlas(Protocol):
    """What a feature needs of `Project`, which it may not import."""

    folder: Path

    def atlas(self) -> "Atlas | None": ...

    def mapped(self) -> "Atlas": ...


class Atlas:
    """It shows the same map for as long as it lives, whatever is built or edited meanwhile.

    The documents are read as they are now. Each call opens its own connection, so threads can share an atlas.
    """

    def __init__(self, folder: Path, build: builds.Build | None = None, files: Path | None = None) -> None:
        """`files` is the build's folder, if not the one that it names. With no build, nothing has a place yet."""
        self.folder, self.made = folder, build
        self._hidden: frozenset[str] = frozenset()
        files = files or (builds.folder_of(folder, build.shown) if build else None)
        self._tables = Tables(folder.absolute(), files.absolute() if files else None)
        try:
            if files:
                weakref.finalize(self, checksums.hold(files).close)
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            raise MapLostError("map.lost") from None
        self.build = files.name if files else ""
        """Names the map as it is shown, for caches. It changes with each build and each correction."""
        self.newest = build.newest if build else 0
        """The highest number among the documents that the build saw."""
        self.drifted = bool(build and build.drifted)
        """Whether a fresh map would suit the documents much better than this grown one."""
        self.unit: Unit = build.unit if build else "document"
        """What the dots are. Sizes and counts are in this unit."""
        with self._tables.connect() as database:
            frame = database.execute("SELECT * FROM built.frame").fetchone()
            self.drawing = builds.drawing(database, build.number) if build else 0
            """Changes when the map is drawn afresh, after which a region's id means another region."""
        self.width, self.height, self.topographic_error, self.quantisation_error = map(float, frame)

    # Selections

    def select(self, selection: Selection | None = None) -> "Selected":
        """Resolve a selection. Documents that are not on the map yet are selected too, and excluded ones never."""
        if selection and selection.region is not None and not self.made:
            raise UserError("search.no_regions")
        from citu.atlas.contents import contents_of
        from citu.atlas.selected import resolve

        selection = selection or Selection()
        selected = resolve(contents_of(self._tables), self.tree, selection)
        known = self.themes() if selection.themes or selection.unthemed else {}
        for name in selection.themes:
            if name not in known:
                raise UserError("themes.unknown", name=name)
            selected = selected.where(selected.contents.finds(Query.parse(known[name])))
        for query in known.values() if selection.unthemed else ():
            selected = selected.where(~selected.contents.finds(Query.parse(query)))
        return selected

    def themes(self) -> dict[str, str]:
        """Give each of the user's themes as they are now: its name → its query."""
        with self._tables.connect() as database:
            return themes.read(database)

    def holding(self, phrases: Collection[str]) -> "Selected":
        """Select the documents that hold any of these phrases."""
        everything = self.select()
        return everything.where(everything.contents.matches(any_of(phrases)))

    # Regions

    @property
    def tree(self) -> RegionTree:
        return read_tree(self._tables)

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        """The regions of all levels."""
        return self.regions_with(sorted(self.tree.parent))

    def regions_with(self, ids: Sequence[int]) -> tuple[Region, ...]:
        """Read the regions that have these ids, in this order."""
        found = read_regions(self._tables, ids, self._answers)
        return tuple(without(region, self._hidden) if self._hidden else region for region in found)

    @cached_property
    def _answers(self) -> dict[int, ModelAnswer]:
        return read_answers(self._tables)

    def keeping_to(self, numbers: Collection[int], hidden: Collection[str] = ()) -> "Atlas":
        """Give this map without what a model said after reading other texts, and with these phrases in no label."""
        allowed, view = set(numbers if self._answers else ()), copy.copy(self)
        vars(view).pop("regions", None)
        vars(view)["_whole"] = self  # it holds the build's seal
        view._hidden = frozenset(hidden)
        view._answers = {
            id: answer for id, answer in self._answers.items() if allowed.issuperset(answer.sources)
        }
        return view

    def children(self, parent: int | None = None) -> tuple[Region, ...]:
        """Read a region's sub-regions, or else the top level."""
        return self.regions_with(self.tree.children(parent))

    def region(self, id: int) -> Region | None:
        return next(iter(self.regions_with([id])), None)

    def members(self, region: int, offset: int = 0, limit: int = -1) -> list[int]:
        """List the numbers of a region's documents, most typical first and without reprints."""
        query = "SELECT document FROM built.members WHERE region = ? AND rank >= ? ORDER BY rank LIMIT ?"
        return [number for (number,) in self._rows(query, region, offset, limit)]

    def typical(self, selected: "Selected", region: int, limit: int) -> list[int]:
        """List the numbers of a region's selected texts, the most typical first. Reprints that stand in come last."""
        inside = selected.within(region)
        numbers = inside.numbers(inside.counted)
        wanted, first = set(numbers), self.members(region, limit=limit)
        ranked = first if wanted.issuperset(first) else [n for n in self.members(region) if n in wanted]
        return list(dict.fromkeys([*ranked[:limit], *numbers[: 2 * limit]]))[:limit]

    def all_members(self) -> Iterator[tuple[int, int]]:
        """List each region with each of its `members`."""
        with self._tables.connect() as database:
            yield from database.execute("SELECT region, document FROM built.members ORDER BY region, rank")

    @cached_property
    def cells(self) -> "StoredCells":
        """The cells of the top level's SOM."""
        from citu.atlas.cells import read_cells

        return read_cells(self._tables)

    @property
    def too_few(self) -> Message | None:
        """The word that a map of a handful of texts needs."""
        size = sum(region.size for region in self.children())
        return Message("som.too_few", count=Count(size, unit=self.unit).message()) if size < FEWEST else None

    # Documents

    def numbers_of(self, ids: Sequence[str]) -> list[int]:
        """Give the numbers of documents and passages. Any other stretch stands for the passage that it starts in."""
        found = dict(
            map(tuple, self._rows(f"SELECT id, number FROM documents WHERE id {AMONG}", to_json(ids)))
        )
        for id in ids:
            if id not in found:
                if (located := self._locate(id)) is None:
                    raise UserError("map.no_document", id=id)
                found[id] = located[0]
        return [found[id] for id in ids]

    def _locate(self, id: str) -> tuple[int, Stretch | None] | None:
        """Give the number of what an id names, and the stretch if it names one."""
        query = "SELECT number FROM documents WHERE id = ?"
        with self._tables.connect() as database:
            if row := database.execute(query, (id,)).fetchone():
                return row[0], None
            if not (parts := parse_stretch(id)) or not (row := database.execute(query, parts[:1]).fetchone()):
                return None
            number = row[0]
            for number, (_, end) in Passages(database, database).stretches([row[0]]):  # noqa: B007
                if end > parts[1]:
                    break
        return number, parts[1:]

    def records(self, numbers: Sequence[int]) -> Iterator[Record]:
        """Read the documents or passages that have these numbers, in this order."""
        with self._tables.connect() as database:
            if self.unit == "document":
                yield from reported(read_records(database, numbers), len(numbers))
            else:
                yield from reported(read_passage_records(database, self.tree, numbers), len(numbers))

    def texts(self, numbers: Sequence[int]) -> Iterator[str]:
        """Read these documents or passages as a build does: the title as the first line, then the text."""
        with self._tables.connect() as database:
            yield from Passages(database, database).texts(numbers)

    def column_names(self, numbers: Sequence[int]) -> list[str]:
        """List the imported columns that any of these documents has."""
        query = f"SELECT DISTINCT cells.key FROM documents, json_each(columns) AS cells WHERE number {AMONG}"
        return [name for (name,) in self._rows(query, to_json(sorted(set(map(document_of, numbers)))))]

    def columns_of(self, document: Document) -> dict[str, list[str]]:
        """Give the name of each of a document's columns → its values, with lists parted and prose whole."""
        whole = {name: [cell] for name, cell in document.columns.items() if cell}
        if not (whole or document.keywords or document.category or hashtags(document.full_text)):
            return {}  # which spares reading all documents' columns
        return whole | self.select().contents.values_of(*self.numbers_of([document.id]))

    def reprints_of(self, numbers: Sequence[int]) -> list[int]:
        query = f"""SELECT document FROM built.places WHERE duplicate_of {AMONG} UNION ALL
                    SELECT document FROM cuts WHERE duplicate_of {AMONG} AND document NOT IN built.excluded"""
        return [number for (number,) in self._rows(query, *[to_json(numbers)] * 2)]

    def repeats_among(self, ids: Sequence[str]) -> list[str]:
        """List those of these documents that add no text to the others. Of copies among them, one does."""
        numbers = self.numbers_of(ids)
        _, new = self.select().split(numbers)
        texts = set(new.documents(new.counted))
        return [id for id, number in zip(ids, numbers, strict=True) if number not in texts]

    def dot(self, id: str) -> Dot | None:
        """Tell where a document or a passage lies. A reprint lies where its original does."""
        located = self._locate(id)
        return next(listing.dots(self.records(located[:1] if located else ()), tidy=True), None)

    def dots(self, region: int | None = None, limit: int | None = None) -> list[Dot]:
        """List the dots of a region or of the whole map. Beyond the limit, an even sample."""
        ids = self.tree.children(None) if region is None else [region]
        ((size,),) = self._rows(f"SELECT sum(size) FROM built.regions WHERE id {AMONG}", to_json(ids))
        step = -(-size // limit) if size and limit else 1
        select = _DOTS if self.unit == "document" else "SELECT places.document FROM built.places"
        if region is None:
            rows = self._rows(f"{select} WHERE duplicate_of IS NULL AND vector % ? = 0", step)
        else:
            members = "JOIN built.members ON members.document = places.document"
            rows = self._rows(f"{select} {members} WHERE members.region = ? AND rank % ? = 0", region, step)
        if self.unit == "document":
            return [Dot(*row) for row in rows]
        return list(listing.dots(self.records(sorted((number for (number,) in rows), key=document_of))))

    def entries(self, region: int, offset: int = 0, limit: int = 50) -> list[Entry]:
        """List a region's documents, most typical first."""
        return self.entries_of(self.members(region, offset, limit))

    def entries_of(self, numbers: Sequence[int]) -> list[Entry]:
        return list(map(listing.entry, self.records(numbers)))

    def read(self, id: str) -> Reading | None:
        if (located := self._locate(id)) is None:
            return None
        number, stretch = located
        (record,) = self.records([number])
        reprints = self.records(self.reprints_of([number])[:LISTED_REPRINTS]) if record.reprints else ()
        excluded = record.region is None and not self.select().contents.has(number)
        return listing.reading(record, reprints, self.aliases, stretch, excluded=excluded)

    def alike(self, id: str, limit: int) -> list[int]:
        """List the numbers of the dots that are most like this one, by the build's vectors."""
        from citu.atlas.likeness import most_alike

        build, located = self._tables.build, self._locate(id)
        return most_alike(build, self.select().on_map(), located[0], limit) if build and located else []

    # Phrases

    def phrases(self, keys: Sequence[str]) -> dict[str, KeyPhrase]:
        """Look up folded phrases. One that is no key phrase of the map is left out."""
        rows = self._rows(f"SELECT * FROM built.phrases WHERE key {AMONG}", to_json(keys))
        return {
            key: KeyPhrase(text, frequency, documents, score, mi, sig, tuple(methods.split()))
            for key, text, frequency, documents, score, mi, sig, methods in rows
        }

    def keyed(self, numbers: Sequence[int]) -> Counter[str]:
        """Count how many of these have each phrase, as they spell it, among their key phrases."""
        rows = self._rows(f"SELECT keyphrases FROM built.places WHERE document {AMONG}", to_json(numbers))
        return Counter(chain.from_iterable(json.loads(f"[{','.join(phrases for (phrases,) in rows)}]")))

    def keyphrases(self, numbers: Sequence[int]) -> dict[int, list[str]]:
        rows = self._rows(
            f"SELECT document, keyphrases FROM built.places WHERE document {AMONG}", to_json(numbers)
        )
        lists = json.loads(f"[{','.join(phrases for _, phrases in rows)}]")
        return dict(zip((number for number, _ in rows), lists, strict=True))

    @cached_property
    def aliases(self) -> dict[str, str]:
        """A folded phrase → the phrase that the user has merged it into."""
        with self._tables.connect() as database:
            return read_aliases(database)

    def merged_with(self, phrase: str) -> list[str]:
        """List a phrase and, folded, those that the user has merged into it."""
        key = fold(phrase)
        return [phrase, *(alias for alias, main in self.aliases.items() if fold(main) == key != alias)]

    # Corrections and earlier builds

    def edits(self) -> list[Edit]:
        """List the corrections that this map shows."""
        with self._tables.connect() as database:
            return applied_edits(database)

    def problems(self) -> dict[int, str]:
        """Give the number of each correction that has no place on this map → why not."""
        return dict(
            map(tuple, self._rows("SELECT edit, problem FROM built.applied WHERE problem IS NOT NULL"))
        )

    @property
    def needs_build(self) -> bool:
        """Whether an undone correction is still in the map, because the build had taken it in."""
        return bool(
            self._rows("SELECT 1 FROM built.absorbed WHERE edit NOT IN (SELECT edit FROM built.applied)")
        )

    def has_taken_in(self, edits: Collection[int]) -> bool:
        """Tell whether the build took in just these edits. One of format 1, which has no SOM, never counts."""
        absorbed = {edit for (edit,) in self._rows("SELECT edit FROM built.absorbed")}
        return absorbed == set(edits) and bool(self._rows("SELECT 1 FROM som"))

    def earlier(self) -> "Atlas | None":
        """Open the build before this one, without corrections, if there was one and it is still kept."""
        with self._tables.connect() as database:
            before = builds.current(database, self.made.number if self.made else 0)
        try:
            return (
                Atlas(self.folder, before, builds.folder_of(self.folder, before.folder)) if before else None
            )
        except MapLostError:
            return None

    def changed_and_removed(self, earlier: "Atlas") -> tuple[int, int]:
        """Count the documents of an earlier map whose content is another here, and those that are gone."""
        assert earlier._tables.build
        past, now = ("places" if atlas.unit == "document" else "cuts" for atlas in (earlier, self))
        with self._tables.connect() as database:
            database.execute("ATTACH ? AS earlier", (address(earlier._tables.build),))
            changed, removed = database.execute(
                f"""SELECT total(now.digest != past.digest), total(now.digest IS NULL)
                   FROM earlier.{past} AS past LEFT JOIN built.{now} AS now USING (document)
                   WHERE document NOT IN built.excluded"""
            ).fetchall()[0]
            database.execute("DETACH earlier")
        return int(changed), int(removed)

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._tables.connect() as database:
            return database.execute(query, values).fetchall()
