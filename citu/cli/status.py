"""The commands that report on a project."""

import json
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from citu.cli.options import AsJson, Folder
from citu.cli.terminal import counted, plain
from citu.project import DEFAULT_FOLDER, Project, Status

Skipped = Annotated[bool, Parameter(help="List each skipped address with its reason instead.")]


def status(*, skipped: Skipped = False, as_json: AsJson = False, folder: Folder = DEFAULT_FOLDER) -> None:
    """Count the documents, the duplicates and what was skipped."""
    if skipped:
        for skip in map(asdict, Project(folder).skips()):
            print(json.dumps(skip, ensure_ascii=False) if as_json else "\t".join(map(plain, skip.values())))
        return
    state = Project(folder).status()
    if as_json:
        print(json.dumps(asdict(state), ensure_ascii=False))
        return
    kept = f", {state.vanished:,} of them gone from their sites" if state.vanished else ""
    print(f"{counted(state.documents, 'document')}{kept}.")
    if state.addresses:
        _print_accounts(state)
    if build := state.last_build:
        size = f"{counted(build.documents, 'document')} in {counted(build.regions, 'region')}"
        reprints = f", {counted(build.duplicates, 'reprint')} among them" if build.duplicates else ""
        print(f"Last build ({build.finished}): {size}{reprints}.")
    else:
        print("No map yet. Make one with `citu build`.")
    if state.advice:
        print(plain(state.advice))


def _print_accounts(state: Status) -> None:
    counts = {
        "documents": state.articles,
        "duplicates": state.duplicates - state.reprints,
        "lists": state.lists,
    }
    counts |= {f"skipped: {reason}": number for reason, number in state.skipped.items()}
    print(f"{state.addresses:>8,}  addresses found by crawls, of which")
    for what, number in (counts | {"waiting": state.waiting}).items():
        if number:
            print(f"{number:>8,}  {what}")
