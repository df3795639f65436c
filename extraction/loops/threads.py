"""Use several cores within one corpus. The compiled loops and NumPy let other threads run."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

Result = TypeVar("Result")


def together(jobs: Iterable[Callable[[], Result]]) -> list[Result]:
    """Do the jobs side by side. The caller does those that no thread has begun, so a job may call this in turn."""
    sent = [(job, _threads(os.getpid()).submit(job)) for job in jobs]
    try:
        own = {future: job() for job, future in sent if future.cancel()}
        return [own[future] if future in own else future.result() for _, future in sent]
    finally:
        for _, future in sent:
            future.cancel()


def begun(job: Callable[[], Result]) -> Callable[[], Result]:
    """Start a job on another thread. Gives what waits for its result, or does the job if no thread has got to it."""
    future = _threads(os.getpid()).submit(job)
    return lambda: job() if future.cancel() else future.result()


@cache
def _threads(_process: int) -> ThreadPoolExecutor:
    """Give each process its own pool, as a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1))  # the caller takes a core too
