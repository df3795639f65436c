"""The commands that make a map and open it."""

import re
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from citu.cli.add import add_files
from citu.cli.crawl import watch_crawl
from citu.cli.options import BuildOptions, CrawlOptions, Folder, NoOpen, ReadOptions
from citu.cli.terminal import counted, plain, progress_bar, tell
from citu.model.errors import UserError
from citu.model.settings import BuildSettings
from citu.project import DEFAULT_FOLDER, Project
from crawler import CrawlSettings

STOP_AND_MAP = "Press Ctrl-C to stop and map what there is."
DEMO_FOLDER = Path("citu-demo")
"""Not the default project, so that fiction never mixes with a user's own documents."""


def demo(*, no_open: NoOpen = False, folder: Folder = DEMO_FOLDER) -> None:
    """Crawl the bundled sample site and open its map."""
    from citu import sample  # http.server is slow to load

    with sample.serve() as seed:  # it stays up, so that each document's link works
        watch_crawl(Project(folder), [seed], CrawlSettings(), STOP_AND_MAP, sample.SITE)
        _build(Project(folder), BuildSettings())
        if not no_open:
            open_app(folder=folder)


def map_sources(
    sources: list[str],
    /,
    *,
    options: CrawlOptions | None = None,
    reading: ReadOptions | None = None,
    building: BuildOptions | None = None,
    no_open: NoOpen = False,
    folder: Folder = DEFAULT_FOLDER,
) -> int:
    """Crawl the URLs, add the files and folders, build the map and open it."""
    project, crawl_settings = Project(folder), (options or CrawlOptions()).settings()
    build_settings = (building or BuildOptions()).settings()  # a mistake in them is told before the crawl
    seeds = [source for source in sources if _is_address(source)]
    paths = [Path(source) for source in sources if source not in seeds]
    exit_status = add_files(project, paths, reading) if paths else 0
    if exit_status and not seeds and not project.status().documents:
        return exit_status  # the cause is told, and "no documents" would only hide it
    if seeds and (status := watch_crawl(project, seeds, crawl_settings, STOP_AND_MAP)).advice:
        if not status.documents:
            raise UserError(status.advice)
        tell(status.advice)
        exit_status = 1
    _build(project, build_settings)
    if not no_open:
        open_app(folder=folder)
    return exit_status


def build(
    *,
    building: BuildOptions | None = None,
    scheduler: Annotated[
        str | None, Parameter(help="A Dask cluster to work on. Needs the extra `dask`.")
    ] = None,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """Make the map of the project's documents."""
    _build(Project(folder), (building or BuildOptions()).settings(), scheduler)


def _build(project: Project, settings: BuildSettings | None, scheduler: str | None = None) -> None:
    with progress_bar() as progress:
        atlas = project.build(settings, progress, scheduler)
    regions = atlas.children()
    print(
        f"{counted(sum(region.size for region in regions), 'document')} in {counted(len(regions), 'region')}:"
    )
    for region in sorted(regions, key=lambda region: -region.size):
        print(f"{region.size:>8,}  {plain(region.label)}{' (mixed)' * region.mixed}{' (new)' * region.new}")
    for region in atlas.regions:
        if region.new and region.parent is not None:
            print(f"New sub-topic of {counted(region.size, 'document')}: {plain(region.label)}")
    for correction in project.corrections:
        if correction.problem:
            print(
                f"Correction {correction.number} is kept, but has no place on this map: {plain(str(correction))}"
            )
    if atlas.drifted:
        print("The documents have drifted far from this map. `citu build --fresh` draws one that suits them.")
    sys.stdout.flush()


def open_app(
    *,
    port: Annotated[int | None, Parameter(help="By default, a free one.")] = None,
    no_browser: Annotated[bool, Parameter(help="Only print the address.")] = False,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """Show the map in the browser. Only this computer can reach it."""
    from citu.ui.server import serve

    serve(folder, port, open_browser=not no_browser)


def _is_address(source: str) -> bool:
    """A missing `notes.txt` is a mistyped file, and must not be looked up as a host."""
    if "://" in source:
        return True
    host = r"(www\.[\w.-]+|[\w.-]+\.(cn|com|org|net|edu|gov|info|tw|hk|mo|sg|jp|kr)|localhost|[\d.]{7,})"
    return not Path(source).exists() and re.fullmatch(host + r"(:\d+)?([/?].*)?", source, re.I) is not None
