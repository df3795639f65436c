"""What can be done with a project's sources: `Project.sources`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Protocol

from citu import crawling, importers
from citu.atlas import Atlas, HasAtlas
from citu.corrections.restoring import open_atlas
from citu.model.errors import MapLostError, UserError
from citu.sources import erasing, listing, removing
from citu.sources.listing import Action, Change, Source
from citu.store import database, locks, sources, watching
from citu.store.database import connect, transaction
from citu.store.sources import Given, Removal

Named = Source | int | str | PathLike[str]
"""A source, or its number, its name, its path or one of its seeds."""


class _Builds(HasAtlas, Protocol):
    def build(self) -> Atlas: ...


class Sources:
    """Iterating lists them in the order in which they were first given, the removed ones too."""

    def __init__(self, project: _Builds) -> None:
        self._project, self._folder = project, project.folder

    def __iter__(self) -> Iterator[Source]:
        if not database.exists(self._folder):
            return iter(())
        with connect(self._folder) as connection:
            connection.execute("BEGIN")  # one moment's counts, also while a crawl runs
            return iter(listing.describe(connection, self._folder))

    def any(self) -> bool:
        """Tell whether there are any, which is much quicker than listing them."""
        if not database.exists(self._folder):
            return False
        with connect(self._folder) as connection:
            return sources.count(connection) > 0

    def get(self, named: Named, action: Action | None = None) -> Source:
        """Find the one source that is meant, among those with which this can be done."""
        wanted = (
            named.number if isinstance(named, Source) else named if isinstance(named, int) else fspath(named)
        )
        path = str(Path(wanted).resolve()) if isinstance(wanted, str) else None
        found = [s for s in self if wanted in (s.number, s.name, *s.seeds) or path == s.place]
        able = [source for source in found if action is None or action in source.actions]
        if not found:
            raise UserError("sources.unknown", name=str(wanted))
        if not able:
            raise UserError(f"sources.cannot_{action}", name=found[0].name)
        if len(able) > 1:
            raise UserError("sources.ambiguous", name=str(wanted), numbers=[source.number for source in able])
        return able[0]

    def changes(self) -> list[Change]:
        """List the documents that the last update changed, found gone or added, in that order."""
        with connect(self._folder) as connection:
            return listing.changes(connection)

    def last_run(self, named: Named) -> crawling.Run:
        """Give the seeds and the options with which a site's crawl goes on."""
        site = self.get(named, "resume").name
        with connect(self._folder) as connection:
            run = crawling.site_account(connection, site).run
        assert run
        return run

    def resume(self, named: Named) -> crawling.Crawl:
        """Go on with a site's crawl in the background."""
        run = self.last_run(named)
        return crawling.start(self._folder, [seed.url for seed in run.seeds], run.settings)

    def reread(
        self, named: Named, settings: importers.ReadSettings | None = None, *, file: str | None = None
    ) -> importers.AddReport:
        """Read a file, folder or upload again, as before or with other columns. `file` picks one in a folder."""
        given = self._given(self.get(named, "reread"))
        report = importers.add_again(self._folder, given, settings or importers.ReadSettings(), file)
        removing.keep_out(self._folder)
        return report

    def remove(self, named: Named) -> Source:
        """Take out all that only this source has given, and stop its updates. The texts stay, for `undo`."""
        source = self.get(named, "remove")
        if isinstance(named, str) and named in source.barren_seeds:
            return self.remove_seed(named)
        return self._mark(source, "removed")

    def remove_seed(self, url: str) -> Source:
        """Forget one of a site's `barren_seeds`. Its other seeds and its documents stay."""
        if url not in (source := self.get(url)).barren_seeds:
            raise UserError("sources.fruitful_seed", url=url)
        with locks.idle(self._folder), connect(self._folder) as connection, transaction(connection):
            crawling.forget_seed(connection, url)
        return self.get(source)

    def undo(self, named: Named, *, build: bool = True) -> Source:
        """Bring a removed source back. It builds, unless told not to, if a build has left it out meanwhile."""
        source = self._mark(self.get(named, "undo"), None)
        if build and self.needs_build:
            self._project.build()
        return source

    def erase(self, named: Named, *, build: bool = True) -> None:
        """Make a removal final: delete the source's texts from the disk, and with them the map's files.

        Unless told not to, it then builds the map of the rest again, with its layout and corrections.
        """
        erasing.erase(self._folder, self._given(self.get(named, "erase")))
        if build and self.needs_build:
            self._project.build()

    @property
    def needs_build(self) -> bool:
        """Whether only a build can bring the map in line with the sources."""
        try:
            atlas = open_atlas(self._folder)
        except MapLostError:
            return True
        return bool(atlas and atlas.needs_build)

    def _mark(self, source: Source, removal: Removal | None) -> Source:
        before = self._given(source).removal
        self._set_removal(source, removal)
        try:
            with suppress(MapLostError):
                open_atlas(self._folder)  # corrects the map now, and not at the next reader's cost
        except BaseException:  # it was cancelled, or the map cannot follow
            self._set_removal(source, before)
            raise
        return self.get(source)

    def _set_removal(self, source: Source, removal: Removal | None) -> None:
        with watching.unwatched(), locks.idle(self._folder):
            with connect(self._folder) as connection:
                sources.mark(connection, source.number, removal)
            removing.keep_out(self._folder)

    def _given(self, source: Source) -> Given:
        with connect(self._folder) as connection:
            return next(given for given in sources.read_all(connection) if given.number == source.number)
