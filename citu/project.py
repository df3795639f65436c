"""The one way into a project, for the command line, the app and scripts alike."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from citu import crawling, exports, findings, importers, submaps
from citu.atlas import Atlas
from citu.atlas.text import index
from citu.build import build
from citu.corrections.restoring import open_atlas
from citu.model.document import Document, Version
from citu.model.errors import MapLostError, UserError
from citu.model.languages import Language, terminal_language
from citu.model.messages import Message
from citu.model.selection import Selection
from citu.model.settings import BuildSettings, Progress, unmatched
from citu.model.views import Count
from citu.sources import Sources, keep_out
from citu.sources.managing import Named
from citu.store import builds, database, documents, faults, locks, names, trust, versions
from citu.store import settings as stored_settings
from citu.store.watching import watched
from crawler import CrawlSettings as CrawlSettings  # `citu` hands it on
from extraction.folding import fold

if TYPE_CHECKING:  # a command loads only the features that it uses
    from citu.corrections.editing import Corrections
    from citu.findings.mentions import Mention
    from citu.findings.summaries import Summary
    from citu.findings.themes import Themes
    from citu.findings.viewing import Views
    from citu.findings.views import (
        Arrivals,
        Burst,
        Comparison,
        Facets,
        Hit,
        News,
        Results,
        Rows,
        Table,
        Timeline,
        Unit,
        UnitWish,
    )
    from citu.naming.asking import Naming

DEFAULT_FOLDER = Path("citu-project")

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
    unfollowed_pagers: int
    """Pages, counted above, whose further pages could not be reached."""
    advice: str | None
    """Why the last crawl yielded nothing, and what to try."""
    last_build: builds.Build | None
    crawled: bool
    unfinished: tuple[Message, ...]
    """Work that was begun and not finished, each with its next step."""
    settings: BuildSettings
    """What the next build uses."""


class Project:
    """A folder of documents and their map. It is created when something is first gathered."""

    def __init__(self, folder: AnyPath = DEFAULT_FOLDER, *, rebuilds: bool = True) -> None:
        """Where a map's files are lost, reading it builds it again, saying so on stderr; Ctrl-C cancels that.

        Without `rebuilds`, as in the app, reading raises `MapLostError` instead.
        """
        self.folder, self._rebuilds = Path(folder), rebuilds

    @property
    def exists(self) -> bool:
        return database.exists(self.folder)

    @property
    def name(self) -> str:
        """What the home screen calls it: its folder's name, unless the user has given another."""
        return names.read(self.folder)

    @property
    def sources(self) -> Sources:
        """List the sites and files as they were given; resume, read again, remove, undo and erase them."""
        return Sources(self)

    def add(
        self,
        paths: Iterable[AnyPath],
        settings: importers.ReadSettings | None = None,
        progress: Progress | None = None,
    ) -> importers.AddReport:
        """Import files and folders, each file whole or not at all. An exception of `progress` ends the work."""
        with watched(progress):
            report = importers.add(self.folder, [Path(path) for path in paths], settings)
        keep_out(self.folder)
        return report

    def upload(
        self,
        name: str,
        data: importers.Content,
        settings: importers.ReadSettings | None = None,
        progress: Progress | None = None,
    ) -> importers.AddReport:
        """Import a file's bytes. Its name tells its kind."""
        with watched(progress):
            report = importers.add_upload(
                self.folder, importers.File(name, data, settings or importers.ReadSettings())
            )
        keep_out(self.folder)
        return report

    def crawl(
        self, seeds: Sequence[str], settings: CrawlSettings | None = None, *, site: str | None = None
    ) -> crawling.Crawl:
        """Start a crawl in the background. `site` names a site whose address changes from run to run."""
        crawl = crawling.start(self.folder, seeds, settings or CrawlSettings(), site=site)
        keep_out(self.folder)  # a removed site that is crawled again is back
        return crawl

    def plan_crawl(self, seeds: Sequence[str], settings: CrawlSettings | None = None) -> list[Message]:
        """Say what `crawl` would cover, without fetching anything."""
        with database.connect(self.folder) if self.exists else nullcontext() as connection:
            return crawling.plan(connection, seeds, settings or CrawlSettings())

    def update(
        self,
        progress: Progress = lambda *_: None,
        *,
        source: Named | None = None,
        max_pages: int | None = None,
        accept_changes: bool = False,
        stopped: Callable[[], bool] = lambda: False,
    ) -> crawling.UpdateReport:
        """Read the crawled sites again, or one `source` of them, and grow the map if anything is new or changed.

        `max_pages` limits the new pages, by default as in the last crawl. An update that is cut short, or
        `stopped`, is taken up by the next one, whose report covers both. With `accept_changes`, the sites are
        believed however much of them has changed.
        """
        if max_pages is not None and max_pages < 1:
            raise UserError("crawl.invalid_max_pages", value=max_pages)
        with database.connect(self.folder, thorough=True):
            pass
        site = None if source is None else self.sources.get(source, "update").name
        is_whole = crawling.updating.revisit(
            self.folder, site, max_pages, progress, stopped, accept_changes=accept_changes
        )
        with database.connect(self.folder) as connection:
            report = crawling.updating.report(connection)
            try:
                if report.added or report.changed or any(builds.behind(connection)):
                    atlas = self.build(progress=progress)
                    report = replace(report, reprints=atlas.repeats_among(report.added))
            except UserError:  # it would fail again, so the next update should look for more
                crawling.updating.close(connection)
                raise
            if is_whole:
                crawling.updating.close(connection)
        return report

    def settings(self) -> BuildSettings:
        """Give the settings that builds use until they are changed."""
        with database.connect(self.folder) as connection:
            return stored_settings.read(connection)

    def unmatched(self) -> Message | None:
        """Say which of the phrases to keep the map lacks, if any."""
        keep = self.settings().extraction().keep
        return unmatched(keep, self.mapped().phrases(list(map(fold, keep))))

    def build(
        self,
        settings: BuildSettings | None = None,
        progress: Progress = lambda *_: None,
        scheduler: str | None = None,
        **changes: Any,
    ) -> Atlas:
        """Map the documents. `settings` replace the project's, and `changes` only the fields that they name.

        The last map stays in place until the new one is whole. `scheduler` is the address of a Dask
        cluster to work on; it is never remembered, as the texts are sent there.
        """
        if model := changes.get("embeddings", settings and settings.embeddings):
            changes["embeddings"] = trust.model_name(model)
            trust.grant(changes["embeddings"])
        with self._building(progress) as connection:
            chosen = replace(settings or stored_settings.read(connection), **changes)
            self._build(connection, chosen, progress, scheduler)
        return self.mapped()

    @contextmanager
    def _building(self, progress: Progress) -> Iterator[sqlite3.Connection]:
        """Let one build run at a time. The system frees the lock however its holder ends."""
        with database.connect(self.folder, thorough=True) as connection:
            lock = FileLock(self.folder / locks.BUILD)
            try:
                held = lock.acquire(blocking=False)
            except Timeout:
                progress(Message("build.waiting"), 0.0)
                held = lock.acquire()
            with held:
                yield connection

    def _build(
        self,
        connection: sqlite3.Connection,
        settings: BuildSettings,
        progress: Progress,
        scheduler: str | None = None,
    ) -> None:
        if settings.embeddings and not trust.is_trusted(trust.model_name(settings.embeddings)):
            raise UserError("build.untrusted_model", model=settings.embeddings)
        progress(Message("build.reading"), 0.0)
        crawling.settle(connection)  # a crawl that was stopped has not
        keep_out(self.folder)
        build(connection, self.folder, settings, progress, scheduler)

    def atlas(self) -> Atlas | None:
        """Open the current map, or give None before the first build."""
        try:
            return open_atlas(self.folder) if self.exists else None
        except MapLostError:
            if not self._rebuilds:
                raise
        _say_aloud(Message("map.rebuilding"))
        with self._building(_say_aloud) as connection:
            if builds.is_lost(connection, self.folder):  # and not built by another while we waited
                self._build(connection, stored_settings.read(connection), _say_aloud)
        return open_atlas(self.folder)

    def mapped(self) -> Atlas:
        """Open the current map, which there must be."""
        if (atlas := self.atlas()) is None:
            raise UserError("map.none")
        return atlas

    def _view(self) -> Atlas:
        """Open the current map or, before the first build, one on which nothing has a place."""
        return self.atlas() or Atlas(self.folder)

    def count(self, selection: Selection | None = None) -> Count:
        """Count the selected documents, and their reprints as an addition."""
        return self._view().select(selection).count

    def documents(self, selection: Selection | None = None) -> Iterator[Document]:
        """Read the selected documents, reprints too, in the order in which they were added."""
        atlas = self._view()
        return (record.document for record in atlas.records(atlas.select(selection).documents()))

    def search(self, query: str | Selection, progress: Progress | None = None) -> Iterator[Hit]:
        """List every document that matches, whether or not it is on the map yet."""
        return findings.search.search(
            self._view(), Selection(query) if isinstance(query, str) else query, progress
        )

    def mentions(self, query: str | Selection) -> Iterator[Mention]:
        """List each place where a matching document's title or text has one of the query's terms."""
        return findings.mentions.mentions(self._view(), Selection(query) if isinstance(query, str) else query)

    @property
    def views(self) -> Views:
        """See a selection by its columns' values, its mentions, its phrases and their network."""
        return findings.viewing.Views(self._view)

    def results(self, selection: Selection, offset: int = 0) -> Results:
        """Give a page of a search's hits, the newest first, and how they all lie on the map."""
        return findings.search.results(self._view(), selection, offset)

    def spellings(self, id: str, query: str) -> list[str]:
        """List how one document writes a query's terms."""
        return findings.search.spellings(self._view(), id, query)

    def search_backlog(self) -> int:
        """Count about how many documents `prepare_search` would take in. Searches scan those meanwhile."""
        return index.backlog(self.folder)

    def prepare_search(self, progress: Progress | None = None) -> None:
        """Bring the search index up to date."""
        index.extend(self.folder, progress)

    def alike(self, id: str, limit: int = 10) -> list[Hit]:
        """List the documents on the map that are most like this one."""
        atlas = self.atlas()
        return list(findings.search.hits(atlas, atlas.alike(id, limit))) if atlas else []

    def facets(self) -> Facets:
        """List the dates, sources and imported columns that a `Selection` can ask for."""
        return findings.facets.facets(self._view())

    def table(
        self,
        by: str,
        selection: Selection | None = None,
        *,
        rows: Rows = "regions",
        phrases: Sequence[str] = (),
        most: int = 60,
        pooled: bool = False,
    ) -> Table:
        """Count regions, themes or phrases by a column's name, "source", "year", "month", "week" or "day".

        With `phrases`, those are the rows. Of more values than `most`, the commonest are shown, or else ranges.
        With `pooled`, the nearly empty periods at either end are one column.
        """
        return findings.tables.table(self._view(), by, selection, rows, phrases, most, pooled=pooled)

    def table_choices(self) -> list[str]:
        """List what `table` can count by."""
        return findings.tables.choices(self._view())

    def timeline(
        self,
        selection: Selection | None = None,
        *,
        unit: UnitWish = "monthly",
        phrases: Sequence[str] | None = (),
    ) -> Timeline:
        """Count the selected documents through time, in all and for each region, theme and given phrase.

        With None for `unit`, the span chooses one. None for `phrases` takes the leading ones.
        """
        return findings.timeline.timeline(self.mapped(), selection, unit, phrases)

    def bursts(self, selection: Selection | None = None, *, unit: Unit | None = None) -> list[Burst]:
        """List the key phrases that burst most strongly, each with its periods."""
        return findings.bursts.leading_bursts(self.mapped(), selection, unit)

    @property
    def themes(self) -> Themes:
        """Add, list and remove the user's own themes, and see what they cover."""
        return findings.themes.Themes(self.folder, self._view)

    def compare(self, before: Selection, after: Selection) -> Comparison:
        """Find the regions that grew or shrank as a share of the whole, and the phrases that rose or fell."""
        return findings.comparison.compare(self.mapped(), before, after)

    def summary(self, region: int, selection: Selection | None = None) -> Summary:
        """Quote three typical sentences of a region's selected documents, and give a model's summary if it has one."""
        return findings.summaries.summary_of(self.mapped(), region, selection)

    def arrivals(self) -> Arrivals | None:
        """Count what the last build added, if it grew the map. This is much quicker than `news`."""
        return findings.news.arrivals(self._view())

    def news(self) -> News | None:
        """Tell what is new since the build before the current one, or give None if there was none."""
        return findings.news.news(self.mapped())

    @property
    def corrections(self) -> Corrections:
        """Edit phrases, regions and documents; list the edits, and undo them."""
        from citu.corrections.editing import Corrections

        return Corrections(self, self.build)

    def naming(
        self,
        url: str,
        model: str,
        selection: Selection | None = None,
        *,
        key: str | None = None,
        timeout: float | None = None,
    ) -> Naming:
        """Prepare to have a language model name and sum up the regions. Only its `ask` sends anything."""
        from citu.naming.asking import Naming
        from citu.naming.server import ChatServer

        server = ChatServer(url, model, key, timeout)
        return Naming(self.mapped(), server, selection or Selection(), self.corrections.keep_answers)

    def versions(self, id: str) -> list[Version]:
        """What the document said before files or crawls replaced it, the last replaced first."""
        with database.connect(self.folder) as connection:
            return versions.read(connection, id)

    def restore(self, id: str, version: int) -> None:
        """Put an earlier version back. The text that it replaces is kept as a version in its turn."""
        with database.connect(self.folder) as connection, database.transaction(connection):
            versions.restore(connection, id, version)

    def submap(self, selection: Selection, name: str = "", *, build: bool = True) -> Project:
        """A project of the selected documents, with a map of its own."""
        with faults.explained(self.folder):
            folder = submaps.create(self.mapped(), selection, name, self.corrections.of_phrases())
        part = Project(folder, rebuilds=self._rebuilds)
        if build:
            part.build()
        return part

    def submaps(self) -> list[Project]:
        return [Project(folder, rebuilds=self._rebuilds) for folder in submaps.folders(self.folder)]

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
                unfollowed_pagers=tally.unfollowed_pagers,
                advice=tally.advice,
                last_build=last_build,
                crawled=crawling.has_seeds(connection),
                unfinished=(*crawling.unfinished(connection), *builds.unfinished(connection, self.folder)),
                settings=stored_settings.read(connection),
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
        self,
        target: AnyPath,
        selection: Selection | None = None,
        progress: Progress = lambda *_: None,
        *,
        language: Language | None = None,
    ) -> exports.Report:
        """Write the selected documents and their map, in the format that the suffix names.

        A report is in `language`, "zh" or "en", or else in the terminal's. With "zh", tables get Chinese headings.
        """
        return exports.export(self._view(), Path(target), selection or Selection(), progress, language)


def _say_aloud(step: Message, _share: float = 0.0) -> None:
    print(f"citu: {step.worded(terminal_language())}", file=sys.stderr, flush=True)
