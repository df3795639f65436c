"""The commands that make a map and open it."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from citu import compiling, crawling
from citu.cli.add import add_files
from citu.cli.crawl import watch_crawl
from citu.cli.options import BuildOptions, CrawlOptions, Folder, ReadOptions
from citu.cli.status import count_all
from citu.cli.terminal import progress_bar, say, tell, worded
from citu.home import Home
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.passages import explained
from citu.model.views import Count
from citu.project import DEFAULT_FOLDER, Project
from crawler import CrawlSettings

DEMO_FOLDER = Path("citu-demo")
"""Not the default project, so that fiction never mixes with a user's own documents."""


def demo(*, no_open: bool = False, folder: Folder = DEMO_FOLDER) -> None:
    """Crawl the bundled sample site and open its map."""
    from citu import sample  # http.server is slow to load

    with sample.serve() as seed:  # it stays up, so that each document's link works
        watch_crawl(Project(folder), [seed], CrawlSettings(), Message("terminal.stop_and_map"), sample.SITE)
        _build(Project(folder), {})
        if not no_open:
            open_app(folder=folder)


def map_sources(
    sources: list[str],
    /,
    *,
    options: CrawlOptions | None = None,
    reading: ReadOptions | None = None,
    building: BuildOptions | None = None,
    no_open: bool = False,
    folder: Folder = DEFAULT_FOLDER,
) -> int:
    """Crawl the URLs, add the files and folders, build the map and open it."""
    project, crawl_settings = Project(folder), (options or CrawlOptions()).settings()
    changes = (building or BuildOptions()).changes()  # a mistake in them is told before the crawl
    compiling.loops.begin()
    seeds = [source for source in sources if _is_address(source)]
    paths = [Path(source) for source in sources if source not in seeds]
    exit_status = add_files(project, paths, reading) if paths else 0
    if exit_status and not seeds and not project.status().documents:
        return exit_status  # the cause is told, and "no documents" would only hide it
    if (
        seeds
        and (status := watch_crawl(project, seeds, crawl_settings, Message("terminal.stop_and_map"))).advice
    ):
        if not status.documents:
            raise UserError(status.advice)
        tell(status.advice)
        exit_status = 1
    _build(project, changes)
    if not no_open:
        open_app(folder=folder)
    return exit_status


def build(
    *,
    building: BuildOptions | None = None,
    scheduler: str | None = None,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """Make the map of the project's documents."""
    _build(Project(folder), (building or BuildOptions()).changes(), scheduler)


def _build(project: Project, changes: Mapping[str, Any], scheduler: str | None = None) -> None:
    with progress_bar() as progress:
        atlas = project.build(None, progress, scheduler, **changes)
    Home().note(project)
    assert atlas.made
    regions, count = atlas.children(), count_all(project, atlas.made, atlas.made.documents)
    say(Message("build.done", count=count.message(), regions=len(regions)))
    for region in sorted(regions, key=lambda region: -region.size):
        label = Message("build.new", label=region.label) if region.new else region.label
        print(f"{region.size:>8,}  {worded(label)}")
    say(explained(atlas.unit, atlas.made.unit_reason))
    if note := project.unmatched():
        say(note)
    if too_few := atlas.too_few:
        say(too_few)
    for region in atlas.regions:
        if region.new and region.parent is not None:
            say(
                Message(
                    "build.new_subtopic",
                    count=Count(region.size, unit=atlas.unit).message(),
                    label=region.label,
                )
            )
    for edit in project.corrections if atlas.problems() else ():
        if edit.problem:
            say(Message("build.unplaced", number=edit.number, sentence=edit.sentence, reason=edit.reason))
    if atlas.drifted:
        say(Message("build.drifted"))
    sys.stdout.flush()


def open_app(
    *,
    port: int | None = None,
    no_browser: bool = False,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """Show the map in the browser. Only this computer can reach it."""
    from citu.ui.server import serve

    serve(folder, port, open_browser=not no_browser)


def home(*, port: int | None = None, no_browser: bool = False) -> None:
    """Show the list of projects in the browser. Plain `citu` does the same."""
    from citu.ui.home_server import serve

    compiling.loops.begin()  # while the user chooses what to map
    projects = Home()
    for folder in (DEMO_FOLDER, DEFAULT_FOLDER):
        projects.note(folder)
    serve(projects, port, open_browser=not no_browser)


def _is_address(source: str) -> bool:
    """A missing `notes.txt` is a mistyped file, and must not be looked up as a host."""
    if "://" in source:
        return True
    host = r"(www\.[\w.-]+|[\w.-]+\.(cn|com|org|net|edu|gov|info|tw|hk|mo|sg|jp|kr)|localhost|[\d.]{7,})"
    first = next(iter(crawling.parted(source)), "")
    return not Path(source).exists() and re.fullmatch(host + r"(:\d+)?([/?].*)?", first, re.I) is not None
