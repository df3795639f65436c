"""Where a build's jobs run: in this process, in a pool of processes, or on a Dask cluster."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from citu.model.errors import UserError
from extraction.analysis import Run

CONNECT_SECONDS = 15


@contextmanager
def workers(processes: int, scheduler: str | None) -> Iterator[Run | None]:
    """Something like `map`, or None to work here. Results come in order, so they are the same wherever the jobs ran."""
    if scheduler:
        with _cluster(scheduler) as (executor, threads):
            yield partial(_run, executor, 2 * threads)
    elif processes > 1:
        # Unlike the standard library's pool, it neither forks nor runs the user's script again.
        from joblib.externals.loky import ProcessPoolExecutor

        # It replaces a worker whose memory has grown, which is as it should be, and would alarm the user.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        each = str(max((os.cpu_count() or 1) // processes, 1))
        pool = ProcessPoolExecutor(processes, env={"OMP_NUM_THREADS": each, "OPENBLAS_NUM_THREADS": each})
        try:
            yield partial(_run, pool, 2 * processes)
        except BrokenExecutor:
            raise UserError("build.worker_ended") from None
        finally:
            pool.shutdown(kill_workers=True)
    else:
        yield None


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UserError("build.no_dask") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise UserError("build.no_scheduler", address=address) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise UserError("build.no_workers", address=address) from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker:
            raise UserError("build.workers_killed") from None


def _run(executor: Executor, ahead: int, job: Callable[[Any], Any], inputs: Iterable[Any]) -> Iterator[Any]:
    """Only a few jobs are sent ahead, so that their inputs are not all in memory at once."""
    sent: deque[Future[Any]] = deque()
    for value in inputs:
        sent.append(executor.submit(job, value))
        if len(sent) > ahead:
            yield sent.popleft().result()
    while sent:
        yield sent.popleft().result()
