"""`citu status`: report on a project."""

import json
from contextlib import suppress
from dataclasses import asdict

from citu.cli.options import AsJson, Folder
from citu.cli.terminal import plain, say, worded
from citu.model.errors import MapLostError
from citu.model.messages import Message
from citu.model.passages import explained
from citu.model.settings import BuildSettings
from citu.model.views import Count
from citu.project import DEFAULT_FOLDER, Project, Status
from citu.store.builds import Build

WORDS_SHOWN = 20


def status(*, skipped: bool = False, as_json: AsJson = False, folder: Folder = DEFAULT_FOLDER) -> None:
    """Count the documents and what was skipped, and show the settings and any unfinished work."""
    if skipped:
        for skip in map(asdict, Project(folder).skips()):
            print(json.dumps(skip, ensure_ascii=False) if as_json else "\t".join(map(plain, skip.values())))
        return
    state = Project(folder).status()
    if as_json:
        print(json.dumps(asdict(state), ensure_ascii=False))
        return
    _print_documents(Project(folder, rebuilds=False), state)
    if state.addresses:
        _print_accounts(state)
    if build := state.last_build:
        say(Message("terminal.last_build", finished=build.finished, regions=build.regions))
        say(explained(build.unit, build.unit_reason))
    else:
        say(Message("terminal.no_map"))
    _print_settings(state.settings)
    for note in state.unfinished:
        say(note)


def count_all(project: Project, build: Build, documents: int) -> Count:
    """Count what is on the map or waits for it. Loading the map is slow, and only corrections or passages need it."""
    if build.corrected or build.unit != "document":
        return project.count()
    return Count(documents - build.duplicates, build.duplicates)


def _print_documents(project: Project, state: Status) -> None:
    stored = count = Count(state.documents - state.reprints, state.reprints)
    if state.last_build:
        with suppress(MapLostError):  # which `unfinished` tells
            count = count_all(project, state.last_build, state.documents)
    say(Message("terminal.documents", count=(count if count.unit == "document" else stored).message()))
    if count.unit != "document":
        say(Message("units.counted", count=count.message()))
    elif (excluded := state.documents - count.documents - count.reprints) > 0:
        say(Message("terminal.excluded", documents=excluded))
    if state.vanished:
        say(Message("terminal.vanished", documents=state.vanished))


def _print_accounts(state: Status) -> None:
    counts = {
        Message("terminal.pages_documents"): state.articles,
        Message("terminal.pages_duplicates"): state.duplicates - state.reprints,
        Message("terminal.pages_lists"): state.lists,
        **{
            Message("terminal.pages_skipped", reason=reason): number
            for reason, number in state.skipped.items()
        },
        Message("terminal.pages_waiting"): state.waiting,
    }
    for what, number in ({Message("terminal.pages"): state.addresses} | counts).items():
        if number:
            print(f"{number:>8,}  {worded(what)}")
    if state.unfollowed_pagers:
        say(Message("scope.pagers", pages=state.unfollowed_pagers))


def _print_settings(settings: BuildSettings) -> None:
    """Print those that are not the defaults, as the options that give them."""
    options = []
    for name, value in vars(settings).items():
        words = value if isinstance(value, list | tuple) else None
        if words:
            value = ", ".join(words[:WORDS_SHOWN]) + (f" … ({len(words):,})" if words[WORDS_SHOWN:] else "")
        if words or (words is None and value != getattr(BuildSettings(), name)):
            options.append(f"--{name.replace('_', '-')} {value}")
    if options:
        say(Message("terminal.settings", options="; ".join(options)))
