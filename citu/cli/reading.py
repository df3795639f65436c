"""The commands that report on a project."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from citu.cli.options import Folder
from citu.cli.terminal import counted, plain
from citu.project import DEFAULT_FOLDER, Project

AsJson = Annotated[bool, Parameter(name="--json", help="Print JSON, for programs.")]


def status(*, as_json: AsJson = False, folder: Folder = DEFAULT_FOLDER) -> None:
    """Count the documents, the duplicates and what was skipped."""
    state = Project(folder).status()
    if as_json:
        print(json.dumps(asdict(state), ensure_ascii=False))
        return
    counts = {"documents": state.documents, "duplicates": state.duplicates, "list pages": state.lists}
    counts |= {f"skipped: {reason}": number for reason, number in state.skipped.items()}
    for what, number in (counts | {"pages waiting": state.waiting}).items():
        if number or what == "documents":
            print(f"{number:>8,}  {what}")
    if build := state.last_build:
        size = f"{counted(build.documents, 'document')} in {counted(build.regions, 'region')}"
        reprints = f", {counted(build.duplicates, 'reprint')} among them" if build.duplicates else ""
        print(f"Last build ({build.finished}): {size}{reprints}.")
    else:
        print("No map yet. Make one with `citu build`.")
    if state.advice:
        print(plain(state.advice))


def export(file: Path, /, *, folder: Folder = DEFAULT_FOLDER) -> None:
    """Write the documents with their phrases and regions to a .jsonl file."""
    Project(folder).export(file)
