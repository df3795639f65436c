"""Share work among the cores ourselves.

The map is thousands of small matrix products. BLAS's own threads gain nothing on those, and on a busy
computer they wait for each other so long that a build takes several times longer.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

CORES = os.cpu_count() or 1
Item = TypeVar("Item")
Result = TypeVar("Result")

_controller = cache(ThreadpoolController)


@cache
def _threads(_process: int) -> ThreadPoolExecutor:
    """Give a process its pool. A forked child has its parent's pool without the threads, and would wait for ever."""
    return ThreadPoolExecutor(CORES)


def one_blas_thread() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limit


def for_each(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Do the work on threads that last. It must not call this function in turn."""
    return list(_threads(os.getpid()).map(work, items))
