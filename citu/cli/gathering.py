"""The commands that bring documents in."""

from collections.abc import Sequence
from pathlib import Path

from citu.cli.options import CrawlOptions, Folder
from citu.cli.terminal import counted, progress_bar, tell
from citu.errors import UserError
from citu.project import DEFAULT_FOLDER, Project, Status
from crawler import CrawlSettings

PROBLEMS_SHOWN = 20


def crawl(
    urls: list[str], /, *, options: CrawlOptions | None = None, folder: Folder = DEFAULT_FOLDER
) -> None:
    """Gather the articles of web sites. Run again, it goes on where it stopped."""
    settings = (options or CrawlOptions()).settings()
    status = watch_crawl(Project(folder), urls, settings, "Press Ctrl-C to stop; what is gathered is kept.")
    if status.advice:
        raise UserError(status.advice)


def add(paths: list[Path], /, *, folder: Folder = DEFAULT_FOLDER) -> int:
    """Import files and folders."""
    return add_files(Project(folder), paths)


def add_files(project: Project, paths: Sequence[Path]) -> int:
    """The exit status: 1 if anything was left out."""
    report = project.add(paths)
    tell_problems(report.problems)
    rest = {"changed": report.changed, "already there": report.unchanged, "left out": len(report.problems)}
    details = "".join(f", {number:,} {what}" for what, number in rest.items() if number)
    print(f"{counted(report.added, 'document')} added{details}.")
    return 1 if report.problems else 0


def tell_problems(problems: Sequence[str]) -> None:
    for problem in problems[:PROBLEMS_SHOWN]:
        tell(f"Left out {problem}")


def watch_crawl(
    project: Project, seeds: Sequence[str], settings: CrawlSettings, offer: str, site: str | None = None
) -> Status:
    """Crawl until the end or until Ctrl-C."""
    running = project.crawl(seeds, settings, site=site)
    try:
        with progress_bar() as progress:
            while not running.wait(0.5):
                status = project.status()
                seen = status.documents + status.duplicates + status.lists + sum(status.skipped.values())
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
