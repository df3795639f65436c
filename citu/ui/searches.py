"""What the page asks about a search. Each answer is bounded, however many documents match."""

import sqlite3
import threading
from contextlib import suppress
from dataclasses import asdict, replace

import numpy as np

from citu import Project, Selection, UserError
from citu.search import hits, index
from citu.search.finding import Recent
from citu.search.ground import Ground, Rows, days, ground_of
from citu.search.query import Query
from citu.ui.answers import Answer, Arguments

PAGE = 30
LIT_DOTS = 5_000
"""At most, on the whole map and again in the chosen region."""
COUNTED_REGIONS = 2_000
"""At most, from the top level down and again from the chosen region."""
LONGEST_SCAN = 50_000
"""Documents. With more to scan, the page shows the index's progress and asks again."""
ALIKE = 8


class SearchDesk:
    """Extends the index in a thread, from the moment that the user turns to the search box."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._indexing: threading.Thread | None = None
        self._share = 0.0
        self._located: Recent[tuple[Rows, list[int]]] = Recent()

    def questions(self) -> dict[str, Answer]:
        return {"search": self.search, "facets": _facets, "alike": _alike, "spellings": _spellings}

    def prepare(self, project: Project, _: Arguments) -> None:
        if atlas := project.atlas():
            with atlas.connect() as database:
                self._keep_indexing(project, database)
                ground_of(database)  # so that the first search finds both ready
                days(database)

    def search(self, project: Project, arguments: Arguments) -> object:
        selection, offset = Selection.from_url(arguments["selection"]), int(arguments["offset"])
        atlas = project.atlas()
        if atlas is None:
            return None
        with atlas.connect() as database:
            if self._keep_indexing(project, database) > LONGEST_SCAN:
                return {"preparing": self._share}
            ground = ground_of(database)
            question = atlas.build, replace(selection, region=None)
            rows, unmapped = self._located.get(
                database, question, lambda: _locate(database, ground, selection)
            )
            here = ground.within(rows, selection.region)
            waiting = unmapped if selection.region is None else []
            start, end = (max(0, edge - len(waiting)) for edge in (offset, offset + PAGE))
            numbers = waiting[offset : offset + PAGE] + ground.places["document"][here[start:end]].tolist()
            listed = {"hits": [_hit(hit) for hit in hits.page(database, numbers, selection.query)]}
            if offset:
                return listed
            return listed | {
                "total": len(rows) + len(unmapped),
                "here": len(here) + len(waiting),
                "unmapped": len(waiting),
                "counts": _counts(ground, rows, selection.region),
                "dots": _dots(ground, rows, here),
                "phrase": _phrase(database, selection.query),
            }

    def _keep_indexing(self, project: Project, database: sqlite3.Connection) -> int:
        """Gives the number of documents that the index is about to take in."""
        backlog = index.backlog(database)
        if backlog < index.WORTH_INDEXING:
            return 0
        with self._lock:
            if not (self._indexing and self._indexing.is_alive()):
                self._indexing = threading.Thread(target=self._index, args=[project], daemon=True)
                self._indexing.start()
                self._indexing.join(
                    0.2 if backlog > LONGEST_SCAN else 0
                )  # it ends at once if it cannot write
            return backlog if self._indexing.is_alive() else 0

    def _index(self, project: Project) -> None:
        with suppress(OSError, sqlite3.OperationalError, UserError):  # scanning still answers
            index.extend(project.folder, lambda _, share: setattr(self, "_share", share))


def _locate(database: sqlite3.Connection, ground: Ground, selection: Selection) -> tuple[Rows, list[int]]:
    """The rows of the hits on the map, newest first, and the numbers of the others."""
    numbers = selection.numbers(database)
    rows, unmapped = ground.locate(ground.places["document"].tolist() if numbers is None else numbers)
    order = np.argsort(-days(database)[ground.places["document"][rows]], kind="stable")
    return rows[order], unmapped[::-1].tolist()


def _counts(ground: Ground, rows: Rows, region: int | None) -> dict[int, int]:
    counts = ground.count(rows)
    around = [id for above in ground.lineage(region) for id in ground.children[above]]
    shown = *ground.regions[:COUNTED_REGIONS], *around, *ground.below(region)[:COUNTED_REGIONS]
    return {id: counts[id] for id in shown}


def _dots(ground: Ground, rows: Rows, here: Rows) -> dict[str, list[float]]:
    lit = np.union1d(*(some[:: -(-len(some) // LIT_DOTS) or 1] for some in (rows, here)))
    return {axis: ground.places[axis][lit].astype(float).round(3).tolist() for axis in "xy"}


def _phrase(database: sqlite3.Connection, text: str) -> object:
    """The evidence for a query that is one of the map's key phrases."""
    query = Query.parse(text)
    terms = [term for group in query.wanted for term in group]
    if len(terms) != 1 or query.unwanted:
        return None
    row = database.execute("SELECT * FROM built.phrases WHERE key = ?", terms).fetchone()
    return row and dict(row) | {"methods": row["methods"].split()}


def _hit(hit: hits.Hit) -> dict[str, object]:
    return {
        "id": hit.id,
        "date": hit.date,
        "source": hit.source,
        "region": hit.region,
        "duplicateOf": hit.duplicate_of,
        "heading": [vars(passage) for passage in hit.heading],
        "snippet": [vars(passage) for passage in hit.snippet],
    }


def _facets(project: Project, _: Arguments) -> object:
    return asdict(project.facets())


def _alike(project: Project, arguments: Arguments) -> object:
    return [_hit(hit) for hit in project.alike(arguments["id"], ALIKE)]


def _spellings(project: Project, arguments: Arguments) -> object:
    atlas = project.atlas()
    if atlas is None:
        return []
    with atlas.connect() as database:
        return hits.spellings(database, arguments["id"], arguments["query"])
