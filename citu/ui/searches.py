"""What the page asks about a search. Each answer is bounded, however many documents match."""

import threading
from dataclasses import asdict

from citu import Project, Selection
from citu.findings.views import Hit
from citu.ui.answers import Answer, Arguments
from citu.ui.tasks import Task

LONGEST_SCAN = 50_000
"""Documents. With more to scan, the page shows the index's progress and asks again."""
ALIKE = 8


class SearchDesk:
    """Extends the index in the background, from the moment that the user turns to the search box."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._indexing: Task[None] | None = None

    def questions(self) -> dict[str, Answer]:
        return {
            "search": self.search,
            "facets": _facets,
            "date": _date,
            "alike": _alike,
            "spellings": _spellings,
        }

    def prepare(self, project: Project, _: Arguments) -> None:
        self._keep_indexing(project)
        project.results(Selection())  # so that the first search finds the places and the dates read

    def search(self, project: Project, arguments: Arguments) -> object:
        selection = Selection.from_url(arguments["selection"])
        if self._keep_indexing(project) > LONGEST_SCAN and self._indexing:
            return {"preparing": self._indexing.share}
        found = project.results(selection, int(arguments["offset"]))
        return {
            "hits": list(map(_hit, found.hits)),
            "total": asdict(found.total),
            "here": asdict(found.here),
            "counts": found.counts,
            "dots": {"x": [x for x, _ in found.dots], "y": [y for _, y in found.dots]},
            "phrase": found.phrase and asdict(found.phrase),
        }

    def _keep_indexing(self, project: Project) -> int:
        """Give the number of documents that the index is about to take in."""
        backlog = project.search_backlog()
        with self._lock:
            if backlog and (self._indexing is None or self._indexing.is_done()):
                self._indexing = Task(project.prepare_search)
                self._indexing.is_done(
                    0.2 if backlog > LONGEST_SCAN else 0
                )  # it ends at once if it cannot write
        return backlog if self._indexing and not self._indexing.is_done() else 0


def _hit(hit: Hit) -> dict[str, object]:
    return {
        "id": hit.place,
        "date": hit.date,
        "source": hit.source,
        "region": hit.region,
        "duplicateOf": hit.duplicate_of,
        "heading": [vars(span) for span in hit.heading],
        "snippet": [vars(span) for span in hit.snippet],
    }


def _facets(project: Project, _: Arguments) -> object:
    return asdict(project.facets())


def _date(_: Project, arguments: Arguments) -> object:
    return Selection(since=arguments["typed"]).since


def _alike(project: Project, arguments: Arguments) -> object:
    return [_hit(hit) for hit in project.alike(arguments["id"], ALIKE)]


def _spellings(project: Project, arguments: Arguments) -> object:
    return project.spellings(arguments["id"], arguments["query"])
