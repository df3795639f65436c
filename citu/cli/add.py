"""`citu add`: import files and folders."""

from collections.abc import Sequence
from pathlib import Path

from citu.cli.options import Folder, ReadOptions
from citu.cli.paths import matching_paths
from citu.cli.terminal import progress_bar, say, tell
from citu.home import Home
from citu.model.messages import Message
from citu.project import DEFAULT_FOLDER, Project

PROBLEMS_SHOWN, REMARKS_SHOWN = 100, 10


def add(paths: list[Path], /, *, reading: ReadOptions | None = None, folder: Folder = DEFAULT_FOLDER) -> int:
    """Import files and folders."""
    return add_files(Project(folder), paths, reading)


def add_files(project: Project, paths: Sequence[Path], reading: ReadOptions | None) -> int:
    """Add the files, and give the exit status: 1 if anything was left out, be it only a date."""
    with progress_bar() as progress:
        report = project.add(matching_paths(paths), (reading or ReadOptions()).settings(), progress)
    Home().note(project)
    problems, undated = report.problems, report.undated
    tell_problems(problems)
    tell_problems(undated, "files.tell_undated", REMARKS_SHOWN)
    tell_problems(report.columns_taken, "files.tell_note", REMARKS_SHOWN)
    tell_problems(report.advice, "files.tell_note", REMARKS_SHOWN)
    rest = {
        "files.count_changed": report.changed,
        "files.count_unchanged": report.unchanged,
        "files.count_left_out": report.count("all"),
        "files.count_undated": report.count("date"),
    }
    counts = [Message(code, count=count) for code, count in rest.items() if count]
    say(Message("files.outcome", counts=[Message("files.count_added", count=report.added), *counts]))
    return 1 if problems or undated else 0


def tell_problems(
    problems: Sequence[str], code: str = "files.tell_left_out", most: int = PROBLEMS_SHOWN
) -> None:
    for problem in problems[:most]:
        tell(Message(code, problem=problem))
    if len(problems) > most:
        tell(Message("files.tell_more", count=len(problems) - most))
