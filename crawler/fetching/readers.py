"""Read pages in worker processes, so that a slow page holds up neither the reactor nor the crawl."""

import asyncio
import multiprocessing
import os
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from crawler.outcomes import Article, NoArticle, Reason
from crawler.reading.formats import FileReader

Reading = tuple[Article | NoArticle, dict[str, str]]

MAX_WORKERS = 4
"""More would wait for the one reactor that feeds them."""


class Readers:
    def __init__(self, timeout: float, read_file: FileReader | None = None) -> None:
        self._timeout = timeout
        self._workers = [_Worker(read_file) for _ in range(min(os.cpu_count() or 1, MAX_WORKERS))]
        # Last in, first out: a polite crawl keeps to one worker, and the others never start.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)

    async def read(self, html: bytes, url: str) -> Reading:
        worker = await self._idle.get()
        try:
            return await asyncio.to_thread(worker.read, html, url, self._timeout)
        finally:
            self._idle.put_nowait(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.end()


class _Worker:
    """One process, started when first needed and replaced when a page hangs or kills it."""

    def __init__(self, read_file: FileReader | None) -> None:
        self._read_file = read_file
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def read(self, html: bytes, url: str, timeout: float) -> Reading:
        pipe = self._running[1] if self._running else self._start()
        with suppress(EOFError, OSError):
            pipe.send((html, url))
            if pipe.poll(timeout):
                reading: Reading = pipe.recv()
                return reading
        self.end()
        return NoArticle(Reason.UNREADABLE), {}

    def end(self) -> None:
        if self._running:
            process, pipe = self._running
            self._running = None
            process.kill()
            process.join()
            pipe.close()

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._read_file), daemon=True)
        process.start()
        theirs.close()
        self._running = process, ours
        ours.recv()  # a worker that cannot start is the crawl's failure, not a page's
        return ours


def _serve(pipe: Connection, read_file: FileReader | None) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from crawler.reading.article import read_page  # trafilatura is for the workers alone to load

    with suppress(EOFError, OSError):  # the crawl is over
        pipe.send("ready")
        while True:
            html, url = pipe.recv()
            try:
                reading = read_page(html, url, read_file)
            except Exception:  # whatever a page does to a parser costs that page only
                traceback.print_exc()
                reading = NoArticle(Reason.UNREADABLE), {}
            pipe.send(reading)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
