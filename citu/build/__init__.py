"""Make a map of a project's documents."""

import sqlite3
from pathlib import Path

from citu.build.freshness import is_up_to_date
from citu.compiling import loops
from citu.model.messages import Message
from citu.model.settings import BuildSettings, Progress
from citu.store import builds

__all__ = ["build"]


def build(
    database: sqlite3.Connection,
    folder: Path,
    settings: BuildSettings,
    progress: Progress,
    scheduler: str | None,
) -> None:
    if is_up_to_date(database, folder, settings):
        progress(Message("learning.nothing_new"), 1.0)
        with builds.lock(folder):
            builds.sweep(database, folder)  # what a killed build left
    else:
        loops.begin()
        from citu.build import pipeline  # which loads NumPy and numba

        loops.finish(progress)
        pipeline.build(database, folder, settings, progress, scheduler)
