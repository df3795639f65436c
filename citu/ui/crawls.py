"""What the page asks about crawls, and the orders that start them."""

from collections import defaultdict
from dataclasses import asdict

from citu import Project, crawling, jobs
from citu.ui.answers import Arguments

EXAMPLES = 5
"""Addresses shown for each reason to skip."""


def accounts(project: Project, _: Arguments) -> object:
    if not project.exists:
        return None
    status = project.status()
    examples: defaultdict[str, list[object]] = defaultdict(list)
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
        "unfollowedPagers": status.unfollowed_pagers,
        "vanished": status.vanished,
    }


def plan(project: Project, arguments: Arguments) -> object:
    return project.plan_crawl(arguments["seeds"], crawling.crawl_settings(arguments.get("settings", {})))


def start(project: Project, arguments: Arguments) -> None:
    jobs.start(project, arguments["seeds"], crawling.crawl_settings(arguments.get("settings", {})))


def update(project: Project, arguments: Arguments) -> None:
    accepts = bool(arguments.get("acceptChanges"))
    jobs.start(project, [], update=True, source=arguments.get("source"), accept_changes=accepts)
