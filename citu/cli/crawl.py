"""`citu crawl` and `citu update`: gather web sites, and read them again."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from citu.cli.options import AsJson, CrawlOptions, Folder
from citu.cli.terminal import counted, progress_bar, tell
from citu.model.errors import UserError
from citu.project import DEFAULT_FOLDER, Project, Status
from crawler import CrawlSettings

INCOMPLETE = 3
"""The exit status of an update that could not read every known page. 1 and 2 are mistakes."""


def crawl(
    urls: list[str], /, *, options: CrawlOptions | None = None, folder: Folder = DEFAULT_FOLDER
) -> None:
    """Gather the articles of web sites. Run again, it goes on where it stopped."""
    settings = (options or CrawlOptions()).settings()
    status = watch_crawl(Project(folder), urls, settings, "Press Ctrl-C to stop; what is gathered is kept.")
    if status.advice:
        raise UserError(status.advice)


def update(
    *,
    max_pages: Annotated[
        int | None, Parameter(help="The most new pages. By default, as last crawled.")
    ] = None,
    as_json: AsJson = False,
    folder: Folder = DEFAULT_FOLDER,
) -> int:
    """Read the crawled sites again, grow the map, and say what changed."""
    with progress_bar() as progress:
        report = Project(folder).update(progress, max_pages=max_pages)
    if as_json:
        print(json.dumps(asdict(report), ensure_ascii=False))
    elif report.added or report.changed or report.vanished or sys.stdout.isatty():  # cron mails any output
        added = counted(len(report.added), "document")
        print(f"{added} added, {len(report.changed):,} changed, {len(report.vanished):,} vanished.")
    if report.unchecked:
        tell(f"{counted(report.unchecked, 'known page')} could not be read. Nothing is lost.")
    for problem in report.problems:
        tell(problem)
    return INCOMPLETE if report.unchecked else 0


def watch_crawl(
    project: Project, seeds: Sequence[str], settings: CrawlSettings, offer: str, site: str | None = None
) -> Status:
    """Crawl until the end or until Ctrl-C."""
    running = project.crawl(seeds, settings, site=site)
    try:
        with progress_bar() as progress:
            while not running.wait(0.5):
                status = project.status()
                seen = status.addresses - status.waiting
                progress(
                    f"{counted(status.documents, 'document')}. {offer}", seen / (seen + status.waiting + 1)
                )
    except KeyboardInterrupt:
        running.stop()
    status = project.status()
    if status.documents:
        waiting = (
            f" Crawl again for the {counted(status.waiting, 'page')} still waiting." if status.waiting else ""
        )
        print(f"{counted(status.documents, 'document')} in the project.{waiting}")
    return status
