"""Name the locks of a project's long work, and keep all such work out while its files are taken away."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from citu.model.errors import UserError
from citu.store.faults import explained
from citu.store.symlinks import refuse_links

JOB, BUILD, CRAWL = "citu-job.lock", "citu-build.lock", "citu-crawl.lock"
PATIENCE_SECONDS = 1
"""Whoever asks if work is running holds its lock for a moment, and a job frees it just after it reports its end."""


@contextmanager
def idle(*folders: Path) -> Iterator[None]:
    """Refuse if any of these projects is being crawled or built, and let no such work start during the block."""
    with ExitStack() as held:
        for folder in folders:
            with explained(folder):
                refuse_links(folder)
                try:
                    for name in (JOB, BUILD, CRAWL):
                        held.enter_context(FileLock(folder / name, timeout=PATIENCE_SECONDS))
                except Timeout:
                    raise UserError("app.job_running") from None
        yield
