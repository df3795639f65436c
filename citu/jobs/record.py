"""What a job's process and its watchers share: a few files in the project's folder."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from citu.model.messages import Message
from citu.store.replacing import patiently

FIRST_MAP_AT = 200
"""Documents: enough for topics to show, and a few minutes of a polite crawl."""

RECORD, STOP, CANCEL, LOG = (f"citu-job.{suffix}" for suffix in ("json", "stop", "cancel", "log"))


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
    remark: str | None = None
    """Why the map is as it was, if a build had nothing to do."""
    news: dict[str, int] | None = None
    """Of an update: how many documents were added, changed and vanished, and how many reprints came."""


def write(folder: Path, job: Job) -> None:
    fields = {name: v.to_json() if isinstance(v, Message) else v for name, v in vars(job).items()}
    draft = (folder / RECORD).with_suffix(".draft")
    draft.write_text(json.dumps(fields), encoding="utf-8")
    patiently(lambda: draft.replace(folder / RECORD))


def read(folder: Path) -> Job | None:
    try:
        fields = json.loads(patiently((folder / RECORD).read_bytes))
        worded = [name for name in ("step", "problem", "remark") if isinstance(fields.get(name), dict)]
        return Job(**fields | {name: Message.from_json(fields[name]) for name in worded})
    except (OSError, ValueError, TypeError, LookupError, AttributeError):
        return None  # the record only informs, and the next job writes it anew
