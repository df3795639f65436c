"""Read the coming PDFs, Word files and pages on the other cores, once they have proved slow."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from citu.importers.files.batch import Found
from citu.importers.files.file import File, Item
from citu.importers.readers import read_file
from citu.store import watching

Other = TypeVar("Other")

SUFFIXES = (".pdf", ".docx", ".doc", ".wps", ".rtf", ".ofd", ".html", ".htm", ".mhtml", ".mht")
"""Of the kinds that are slow, and that no answer of the user's bears on."""
PATIENCE_SECONDS = 1.5
"""Starting the processes takes about half as long."""
PROCESSES = min(os.cpu_count() or 1, 8)


class ReadingAhead:
    def __init__(self) -> None:
        self._pool: Any = None
        self._latest: Future[list[Item]] | None = None
        self._seconds = 0.0

    def over(self, files: Iterable[Found | Other]) -> Iterator[Found | Other]:
        """Give the same in the same order, some with their `items`."""
        waiting: deque[tuple[Found | Other, Future[list[Item]] | None]] = deque()
        for found in files:
            waiting.append((found, self._sent(found)))
            while waiting and (len(waiting) > 2 * PROCESSES or not waiting[0][1]):
                begun, head = time.monotonic(), _finished(*waiting.popleft())
                yield head
                self._seconds += (time.monotonic() - begun) * _is_slow(head)
        while waiting:
            yield _finished(*waiting.popleft())

    def close(self) -> None:
        # loky's thread fails with a traceback if it is stopped before it has passed every job on. All fit its queue.
        while self._latest and not (self._latest.running() or self._latest.done()):
            time.sleep(0.01)
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def _sent(self, found: object) -> Future[list[Item]] | None:
        if (
            PROCESSES > 1
            and self._seconds >= PATIENCE_SECONDS
            and isinstance(found, Found)
            and _is_slow(found)
        ):
            # Unlike the standard library's pool, it neither forks nor runs the user's script again.
            from joblib.externals.loky import ProcessPoolExecutor

            self._pool = self._pool or ProcessPoolExecutor(
                PROCESSES, initializer=_serve, initargs=[os.getpid()]
            )
            with suppress(BrokenExecutor):
                sent: Future[list[Item]] = self._pool.submit(_read, found.file)
                self._latest = sent
                return sent
        return None


def _is_slow(found: object) -> bool:
    """Tell whether it is a file for another process. One that stays on the disk cannot be sent."""
    return (
        isinstance(found, Found) and found.file.suffix in SUFFIXES and isinstance(found.file.content, bytes)
    )


def _finished(found: Found | Other, reading: Future[list[Item]] | None) -> Found | Other:
    """Wait for a file's items. Where their process has failed, it is read here."""
    if not (reading and isinstance(found, Found)):
        return found
    with found.file.stage("reading"):
        while not wait([reading], watching.INTERVAL_SECONDS).done:
            watching.advance()
    return found if reading.exception() else replace(found, items=reading.result())


def _serve(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and end when that does."""
    import psutil

    def await_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(parent).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.3)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=await_parent, daemon=True).start()


def _read(file: File) -> list[Item]:
    return list(read_file(file))
