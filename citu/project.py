"""The one way into a project, for the command line, the app and scripts alike."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from filelock import FileLock, Timeout

from citu import crawling, exports, importers, submaps
from citu.atlas import Atlas
from citu.corrections import Corrections
from citu.crawling import updating
from citu.model.document import Version
from citu.model.errors import UserError
from citu.model.settings import BuildSettings, Progress
from citu.search import facets, hits
from citu.selection import Selection
from citu.store import builds, database, documents, faults, trust, versions
from citu.trends.views import Comparison, News, Timeline
from crawler import CrawlSettings

DEFAULT_FOLDER = Path("citu-project")
BUILD_LOCK = "citu-build.lock"

AnyPath = str | PathLike[str]


@dataclass(frozen=True)
class Status:
    """addresses = articles + duplicates - reprints + lists + skipped + waiting."""

    documents: int
    """From crawls and files, with the reprints and the vanished among them."""
    reprints: int
    vanished: int
    addresses: int
    """All that crawls have found on their sites."""
    articles: int
    """The addresses that give a document."""
    duplicates: int
    """Copied pages that were not kept, and the reprints that the last build found among the documents."""
    lists: int
    """Pages whose links were followed, and which were not kept."""
    skipped: dict[str, int]
    """Reason → pages."""
    waiting: int
    """Pages found and not yet fetched."""
    advice: str | None
    """Why the last crawl yielded nothing, and what to try."""
    last_build: builds.Build | None


class Project:
    """A folder of documents and their map. It is created when something is first gathered."""

    def __init__(self, folder: AnyPath = DEFAULT_FOLDER) -> None:
        self.folder = Path(folder)

    @property
    def exists(self) -> bool:
        return database.exists(self.folder)

    def add(
        self, paths: Iterable[AnyPath], settings: importers.ReadSettings | None = None
    ) -> importers.AddReport:
        """Import files and folders."""
        return importers.add(self.folder, [Path(path) for path in paths], settings)

    def upload(
        self, name: str, data: bytes, settings: importers.ReadSettings | None = None
    ) -> importers.AddReport:
        """Import a file's content. Its name tells its kind."""
        return importers.add_upload(
            self.folder, importers.File(name, data, settings or importers.ReadSettings())
        )

    def crawl(
        self, seeds: Sequence[str], settings: CrawlSettings | None = None, *, site: str | None = None
    ) -> crawling.Crawl:
        """Start a crawl in the background. `site` names a site whose address changes from run to run."""
        return crawling.start(self.folder, seeds, settings or CrawlSettings(), site=site)

    def update(
        self,
        progress: Progress = lambda *_: None,
        *,
        max_pages: int | None = None,
        stopped: Callable[[], bool] = lambda: False,
    ) -> crawling.UpdateReport:
        """Read the crawled sites again, and grow the map if anything is new or changed.

        `max_pages` limits the new pages, by default as in the last crawl. An update that is cut short, or
        `stopped`, is taken up by the next one, whose report covers both.
        """
        if max_pages is not None and max_pages < 1:
            raise UserError(f"The page budget must be 1 or more, not {max_pages}.")
        with database.connect(self.folder, thorough=True):
            pass
        is_whole = updating.revisit(self.folder, max_pages, progress, stopped)
        with database.connect(self.folder) as connection:
            report = updating.report(connection)
            last = builds.current(connection)
            is_stale = documents.count(connection) != (last.documents if last else 0)
            try:
                if report.added or report.changed or is_stale:
                    self.build(progress=progress)
            except UserError:  # it would fail again, so the next update should look for more
                updating.close(connection)
                raise
            if is_whole:
                updating.close(connection)
        return report

    def build(
        self,
        settings: BuildSettings | None = None,
        progress: Progress = lambda *_: None,
        scheduler: str | None = None,
    ) -> Atlas:
        """Map the documents, by default with the last build's settings.

        The last map stays in place until the new one is whole. `scheduler` is the address of a Dask
        cluster to work on; it is never remembered, as the texts are sent there.
        """
        if settings and settings.embeddings:
            trust.grant(model := trust.model_name(settings.embeddings))
            settings = replace(settings, embeddings=model)
        with self._building(progress) as connection:
            self._build(connection, settings, progress, scheduler)
        return self._mapped()

    @contextmanager
    def _building(self, progress: Progress) -> Iterator[sqlite3.Connection]:
        """One build at a time. The system frees the lock however its holder ends."""
        with database.connect(self.folder, thorough=True) as connection:
            lock = FileLock(self.folder / BUILD_LOCK)
            try:
                held = lock.acquire(blocking=False)
            except Timeout:
                progress("Waiting for another build", 0.0)
                held = lock.acquire()
            with held:
                yield connection

    def _build(
        self,
        connection: sqlite3.Connection,
        settings: BuildSettings | None = None,
        progress: Progress = lambda *_: None,
        scheduler: str | None = None,
    ) -> None:
        from citu.build import build  # numba is slow to load

        build(connection, self.folder, settings or builds.last_settings(connection), progress, scheduler)

    def atlas(self) -> Atlas | None:
        """The current map, or None before the first build. If its files are damaged, it is built again."""
        while self.exists and (build := self._current()):
            with faults.explained(self.folder):
                if atlas := self._intact(build):
                    return atlas
            if self._current() == build:  # and not just replaced while we looked
                with self._building(lambda *_: None) as connection:
                    if self._current() == build and not self._intact(build):
                        self._build(connection)
        return None

    def _current(self) -> builds.Build | None:
        with database.connect(self.folder) as connection:
            return builds.current(connection)

    def _intact(self, build: builds.Build) -> Atlas | None:
        def is_intact() -> bool:
            return all(builds.is_intact(self.folder, folder) for folder in {build.folder, build.shown})

        try:
            return Atlas(self.folder, build) if is_intact() else None
        except (FileNotFoundError, UserError):
            if is_intact():
                raise
            return None  # swept since it was checked

    def search(self, query: str | Selection, progress: Progress = lambda *_: None) -> Iterator[hits.Hit]:
        """Every document that matches, whether or not it is on the map yet."""
        selection = Selection(query) if isinstance(query, str) else query
        return hits.search(self.folder, self.atlas(), selection, progress)

    def alike(self, id: str, limit: int = 10) -> list[hits.Hit]:
        """The documents on the map that are most like this one."""
        from citu.search.alike import alike  # numpy is slow to load

        atlas = self.atlas()
        return alike(atlas, id, limit) if atlas else []

    def facets(self) -> facets.Facets:
        """The dates, sources and imported columns that a `Selection` can ask for."""
        atlas = self.atlas()
        with atlas.connect() if atlas else database.connect(self.folder) as connection:
            return facets.facets(
                connection, Selection().condition(connection), atlas.build if atlas else None
            )

    def timeline(self, selection: Selection | None = None) -> Timeline:
        """The selected documents by month, in all and for each region."""
        from citu.trends.timeline import timeline

        return timeline(self._mapped(), selection or Selection())

    def compare(self, before: Selection, after: Selection) -> Comparison:
        """The regions that grew or shrank as a share of the whole, and the phrases that rose or fell."""
        from citu.trends.comparison import compare

        return compare(self._mapped(), before, after)

    def news(self) -> News | None:
        """What is new since the build before the current one, or None if there was none."""
        from citu.trends.news import news

        return news(self.folder, self._mapped())

    def _mapped(self) -> Atlas:
        if (atlas := self.atlas()) is None:
            raise UserError("This project has no map yet. Make one first, in the app or with `citu build`.")
        return atlas

    @property
    def corrections(self) -> Corrections:
        """Edit phrases, regions and documents; list the edits, and undo them."""
        return Corrections(self)

    def versions(self, id: str) -> list[Version]:
        """What the document said before files or crawls replaced it, the last replaced first."""
        with database.connect(self.folder) as connection:
            return versions.read(connection, id)

    def restore(self, id: str, version: int) -> None:
        """Put an earlier version back. The text that it replaces is kept as a version in its turn."""
        with database.connect(self.folder) as connection, database.transaction(connection):
            versions.restore(connection, id, version)

    def submap(self, selection: Selection, name: str = "", *, build: bool = True) -> "Project":
        """A project of the selected documents, with a map of its own."""
        with faults.explained(self.folder):
            part = Project(submaps.create(self.folder, self.atlas(), selection, name))
        if build:
            part.build()
        return part

    def submaps(self) -> list["Project"]:
        return [Project(folder) for folder in submaps.folders(self.folder)]

    def status(self) -> Status:
        with database.connect(self.folder) as connection:
            connection.execute("BEGIN")  # one moment's counts, also while a crawl runs
            tally = crawling.tally(connection)
            last_build = builds.current(connection)
            reprints = last_build.duplicates if last_build else 0
            return Status(
                documents=documents.count(connection),
                reprints=reprints,
                vanished=documents.count_vanished(connection),
                addresses=tally.addresses,
                articles=tally.documents,
                duplicates=tally.duplicates + reprints,
                lists=tally.lists,
                skipped=tally.skipped,
                waiting=tally.waiting,
                advice=tally.advice,
                last_build=last_build,
            )

    def runs(self) -> list[crawling.Run]:
        """The crawls that can be resumed, the latest last."""
        with database.connect(self.folder) as connection:
            return crawling.runs(connection)

    def skips(self, most_per_reason: int = -1) -> Iterator[crawling.Skip]:
        """The addresses that crawls skipped, each with its reason."""
        with database.connect(self.folder) as connection:
            yield from crawling.skips(connection, most_per_reason)

    def export(
        self, target: AnyPath, selection: Selection | None = None, progress: Progress = lambda *_: None
    ) -> exports.Report:
        """Write the selected documents and their map, in the format that the suffix names."""
        return exports.export(self.folder, self.atlas(), Path(target), selection or Selection(), progress)
