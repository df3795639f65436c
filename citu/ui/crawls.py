"""What the page asks about crawls, and the orders that start them."""

from collections import defaultdict
from dataclasses import asdict

from citu import CrawlSettings, Project, jobs
from citu.model.errors import UserError
from citu.store.database import connect
from citu.ui.answers import Arguments

EXAMPLES = 5
"""Addresses shown for each reason to skip. `citu status --skipped` lists them all."""


def any_yet(project: Project) -> bool:
    with connect(project.folder) as database:
        return database.execute("SELECT 1 FROM seeds").fetchone() is not None


def accounts(project: Project, _: Arguments) -> object:
    if not project.exists:
        return None
    status = project.status()
    examples = defaultdict(list)
    for skip in project.skips(EXAMPLES):
        examples[skip.reason].append(asdict(skip))
    return {
        "addresses": status.addresses,
        "documents": status.articles,
        "duplicates": status.duplicates - status.reprints,
        "lists": status.lists,
        "skipped": [
            {"reason": reason, "count": count, "examples": examples[reason]}
            for reason, count in status.skipped.items()
        ],
        "waiting": status.waiting,
        "vanished": status.vanished,
        "advice": status.advice,
        "runs": [
            {"seeds": [seed.url for seed in run.seeds], "settings": asdict(run.settings)}
            for run in reversed(project.runs())
        ],
    }


def start(project: Project, arguments: Arguments) -> None:
    try:
        settings = CrawlSettings(**arguments.get("settings", {}))
    except (ValueError, TypeError) as error:
        raise UserError(str(error)) from None
    jobs.start(project, arguments["seeds"], settings)


def update(project: Project, _: Arguments) -> None:
    jobs.start(project, [], update=True)
