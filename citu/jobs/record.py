"""What a job's process and its watchers share: a few files in the project's folder."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

FIRST_MAP_AT = 200
"""Documents: enough for topics to show, and a few minutes of a polite crawl."""

RECORD, LOCK, STOP, CANCEL, LOG = (
    f"citu-job.{suffix}" for suffix in ("json", "lock", "stop", "cancel", "log")
)


@dataclass(frozen=True)
class Job:
    pid: int
    started: float
    seeds: Sequence[str]
    running: bool = True
    crawling: bool = False
    stopping: bool = False
    cancelled: bool = False
    step: str | None = None
    """What a build is doing, while one runs. The first runs beside the crawl."""
    share: float = 0.0
    """How much of that build is done."""
    problem: str | None = None
    """What went wrong and what to do, in one line."""
    news: dict[str, int] | None = None
    """Of an update: how many documents were added, changed and vanished."""


def read(folder: Path) -> Job | None:
    try:
        return Job(**json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None  # the record only informs, and the next job writes it anew
