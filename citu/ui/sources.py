"""What the page asks about a project's sources and settings, and the orders that change them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace

from citu import Project, jobs
from citu.model.errors import UserError
from citu.model.settings import BuildSettings
from citu.ui.answers import Answer, Arguments

CHANGES_SHOWN = 500
"""Of each kind. The rest are counted."""
SETTINGS = "regions", "unit", "stop_words", "keep", "method"


def _changes(project: Project, _: Arguments) -> object:
    changes = project.sources.changes() if project.exists else []
    kinds = {kind: [c for c in changes if c.kind == kind] for kind in ("changed", "vanished", "added")}
    return [
        {"kind": kind, "count": len(own), "documents": list(map(asdict, own[:CHANGES_SHOWN]))}
        for kind, own in kinds.items()
        if own
    ]


def _resume(project: Project, arguments: Arguments) -> None:
    run = project.sources.last_run(int(arguments["number"]))
    jobs.start(project, [seed.url for seed in run.seeds], run.settings)


def _changing(change: Callable[[Project, Arguments], object]) -> Answer:
    """Make an order that changes the list, and then has the map built if that is needed."""

    def order(project: Project, arguments: Arguments) -> None:
        change(project, arguments)
        jobs.forget(project)  # its complaint may be about the source that is now gone
        if project.sources.needs_build:
            with suppress(UserError):  # a page has seen that the map is lost, and has been quicker
                jobs.start(project, [])

    return order


def _settings(project: Project, _: Arguments) -> object:
    return asdict(project.settings() if project.exists else BuildSettings())


def _build_with(project: Project, arguments: Arguments) -> None:
    """Build with other settings. They are kept once that has succeeded, as on the command line."""
    changes = {name: arguments[name] for name in SETTINGS if name in arguments}
    if arguments.get("dropModel"):  # the page can only take a model away, as one may hold code
        changes["embeddings"] = None
    before = project.settings()
    after = replace(before, **changes)  # a mistake is told at once
    jobs.start(
        project, [], fresh=(after.regions, after.unit) != (before.regions, before.unit), changes=changes
    )


QUESTIONS: dict[str, Answer] = {
    "sources": lambda project, _: list(map(asdict, project.sources)),
    "source-changes": _changes,
    "settings": _settings,
}
ORDERS: dict[str, Answer] = {
    "resume-source": _resume,
    "remove-source": _changing(lambda project, given: project.sources.remove(int(given["number"]))),
    "remove-seed": _changing(lambda project, given: project.sources.remove_seed(given["url"])),
    "undo-source": _changing(lambda project, given: project.sources.undo(int(given["number"]), build=False)),
    "erase-source": _changing(
        lambda project, given: project.sources.erase(int(given["number"]), build=False)
    ),
    "build-with": _build_with,
}
