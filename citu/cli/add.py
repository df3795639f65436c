"""`citu add`: import files and folders."""

from collections.abc import Sequence
from pathlib import Path

from citu.cli.options import Folder, ReadOptions
from citu.cli.terminal import counted, tell
from citu.project import DEFAULT_FOLDER, Project

PROBLEMS_SHOWN, REMARKS_SHOWN = 100, 10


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
