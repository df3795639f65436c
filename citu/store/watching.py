"""Report how far long work has come, from wherever it is done, and let whoever watches end it.

Work is ended by an exception of the watcher's `Progress`, which is also called during long SQL statements.
Where nobody watches, all of this does nothing.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from citu.model.messages import Message
from citu.model.settings import Progress

Item = TypeVar("Item")

INTERVAL_SECONDS = 0.1
SQL_STEPS = 100_000
"""Of SQLite's, between two looks at the clock: a few milliseconds."""


@dataclass
class _Watch:
    progress: Progress
    step: Message
    span: tuple[float, float] | None = None
    """The part of the whole that the stage in hand takes."""
    share: float = 0.0
    told: float = 0.0
    ending: BaseException | None = None
    """What the watcher raised. It is not asked again, so that the work can clear up."""

    def tell(self) -> None:
        self.told = time.monotonic()
        try:
            if not self.ending:
                self.progress(self.step, self.share)
        except BaseException as ending:
            self.ending = ending
            raise

    def place(self, share: float) -> float:
        start, end = self.span or (0.0, 1.0)
        return min(start + share * (end - start), end)


_CURRENT: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched(progress: Progress | None) -> Iterator[None]:
    """Report the block's work to `progress`, or with None to whoever watches already."""
    if progress is None:
        yield
        return
    token = _CURRENT.set(watch := _Watch(progress, Message("waits.working"), told=time.monotonic()))
    try:
        yield
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_INTERRUPT:
            raise
        raise watch.ending or KeyboardInterrupt from None  # SQLite has swallowed it
    finally:
        _CURRENT.reset(token)


@contextmanager
def unwatched() -> Iterator[None]:
    """Keep the watcher from ending the block, which finishes what is as good as done."""
    token = _CURRENT.set(None)
    try:
        yield
    finally:
        _CURRENT.reset(token)


@contextmanager
def stage(step: Message | None, start: float = 0.0, end: float = 1.0) -> Iterator[None]:
    """Name the block's work, and give it a part of the stage around it. Within a stage the share never falls."""
    if (watch := _CURRENT.get()) is None:
        yield
        return
    outer = watch.step, watch.span
    watch.step, watch.share = step or watch.step, watch.share if watch.span else 0.0
    watch.span = watch.place(start), watch.place(end)
    watch.share = max(watch.share, watch.span[0])
    try:
        watch.tell()
        yield
    finally:
        watch.step, watch.span = outer


def advance(share: float = 0.0, step: Message | None = None) -> None:
    """Say how much of the stage is done. Outside one, `step` names the work. Any call is a chance to cancel."""
    if (watch := _CURRENT.get()) and time.monotonic() - watch.told >= INTERVAL_SECONDS:
        if step and not watch.span:
            watch.step, watch.share = step, watch.place(share)
        watch.share = max(watch.share, watch.place(share))
        watch.tell()


def counted(items: Iterable[Item], total: int, step: Message | None = None) -> Iterator[Item]:
    """Advance as the items are taken."""
    for done, item in enumerate(items):
        advance(done / max(total, 1), step)
        yield item


def watch_statements(database: sqlite3.Connection) -> None:
    """Let Cancel and Ctrl-C end this connection's long statements, if its work is watched."""
    if _CURRENT.get():
        database.set_progress_handler(advance, SQL_STEPS)
