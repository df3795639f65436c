"""Use several cores within one corpus. The compiled loops and NumPy let other threads run."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")


def together(jobs: Iterable[Callable[[], Result]]) -> list[Result]:
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return [job.result() for job in list(map(threads.submit, jobs))]
