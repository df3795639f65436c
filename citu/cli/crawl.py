"""`citu crawl` and `citu update`: gather web sites, and read them again."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict

from citu import compiling
from citu.cli.options import AsJson, CrawlOptions, Folder
from citu.cli.terminal import progress_bar, say, tell
from citu.home import Home
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.project import DEFAULT_FOLDER, Project, Status
from crawler import CrawlSettings

INCOMPLETE = 3
"""The exit status of an update that could not read or believe every known page. 1 and 2 are mistakes."""


def crawl(urls: list[str], /, *, options: CrawlOptions | None = None, folder: Folder = DEFAULT_FOLDER) -> int:
    """Gather the articles of web sites. Run again, it goes on where it stopped."""
    settings = (options or CrawlOptions()).settings()
    status = watch_crawl(Project(folder), urls, settings, Message("crawl.offer_stop"))
    if status.advice:
        raise UserError(status.advice)
    return INCOMPLETE if any(note.code == "crawl.held_host" for note in status.unfinished) else 0


def update(
    *,
    max_pages: int | None = None,
    accept_changes: bool = False,
    as_json: AsJson = False,
    folder: Folder = DEFAULT_FOLDER,
) -> int:
    """Read the crawled sites again, grow the map, and say what changed."""
    project = Project(folder)
    with progress_bar() as progress:
        report = project.update(progress, max_pages=max_pages, accept_changes=accept_changes)
    if as_json:
        print(json.dumps(asdict(report), ensure_ascii=False))
    elif report.added or report.changed or report.vanished or sys.stdout.isatty():  # cron mails any output
        added = report.count_added().message()
        say(Message("crawl.updated", added=added, changed=len(report.changed), vanished=len(report.vanished)))
        for change in project.sources.changes():
            if change.kind != "added":
                say(Message(f"sources.line_{change.kind}", title=change.title, url=change.url or ""))
    if report.unchecked:
        tell(Message("crawl.unchecked", pages=report.unchecked))
    # What earlier crawls left undone is no news, and cron would mail it every day.
    earlier = _unfinished(project.status()) if sys.stdout.isatty() else []
    for problem in dict.fromkeys([*report.problems, *earlier]):
        tell(problem)
    return INCOMPLETE if report.unchecked else 0


def watch_crawl(
    project: Project, seeds: Sequence[str], settings: CrawlSettings, offer: str, site: str | None = None
) -> Status:
    """Crawl until the end or until Ctrl-C, and say what is left undone."""
    plan = [] if site else project.plan_crawl(seeds, settings)
    running = project.crawl(seeds, settings, site=site)
    compiling.loops.begin()  # for the build that will follow
    Home().note(project)
    try:
        # That a site's address means the site is no news for a script's log.
        if sys.stdout.isatty() or any(line.code != "scope.plan_site" for line in plan):
            for line in plan:
                say(line)
        with progress_bar() as progress:
            while not running.wait(0.5):
                status = project.status()
                seen = status.addresses - status.waiting
                step = Message("crawl.gathered", documents=status.documents, offer=offer)
                progress(step, seen / (seen + status.waiting + 1))
    except KeyboardInterrupt:
        running.stop()
    status = project.status()
    if status.documents:
        say(Message("crawl.in_project", documents=status.documents))
    for message in _unfinished(status):
        if message != status.advice:  # which the caller tells, as its failure
            say(message)
    return status


def _unfinished(status: Status) -> list[Message]:
    return [note for note in status.unfinished if note.code.startswith("crawl.")]
