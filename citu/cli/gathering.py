"""The commands that bring documents in."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from citu.cli.options import AsJson, CrawlOptions, Folder, ReadOptions
from citu.cli.terminal import counted, progress_bar, tell
from citu.errors import UserError
from citu.project import DEFAULT_FOLDER, Project, Status
from crawler import CrawlSettings

PROBLEMS_SHOWN, REMARKS_SHOWN = 100, 10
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


def add(paths: list[Path], /, *, reading: ReadOptions | None = None, folder: Folder = DEFAULT_FOLDER) -> int:
    """Import files and folders."""
    return add_files(Project(folder), paths, reading)


def add_files(project: Project, paths: Sequence[Path], reading: ReadOptions | None) -> int:
    """The exit status: 1 if anything was left out, be it only a date."""
    report = project.add(paths, (reading or ReadOptions()).settings())
    tell_problems(report.problems)
    tell_problems(report.undated, "No date for", REMARKS_SHOWN)
    tell_problems(report.advice, "Note on", REMARKS_SHOWN)
    rest = {
        "changed": report.changed,
        "already there": report.unchanged,
        "left out": len(report.problems),
        "without a date": len(report.undated),
    }
    details = "".join(f", {number:,} {what}" for what, number in rest.items() if number)
    print(f"{counted(report.added, 'document')} added{details}.")
    return 1 if report.problems or report.undated else 0


def tell_problems(problems: Sequence[str], opening: str = "Left out", most: int = PROBLEMS_SHOWN) -> None:
    for problem in problems[:most]:
        tell(f"{opening} {problem}")
    if len(problems) > most:
        tell(f"… and {len(problems) - most:,} more.")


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
