"""Read pages in worker processes, so that a slow page holds up neither the reactor nor the crawl."""

import asyncio
import logging
import multiprocessing
import os
import threading
from concurrent.futures import BrokenExecutor
from importlib import import_module

from pebble import ProcessPool

from crawler.outcomes import NoArticle, Reading, Reason
from crawler.reading.formats import FileReader

MAX_WORKERS = 4
"""More would wait for the one reactor that feeds them."""


class Readers:
    def __init__(self, timeout: float, read_file: FileReader | None = None, workers: int = 1) -> None:
        self._timeout = timeout
        self._read_file = read_file
        self._pool = ProcessPool(
            min(workers, os.cpu_count() or 1, MAX_WORKERS),
            initializer=_prepare,
            context=multiprocessing.get_context("spawn"),
        )

    async def read(self, html: bytes, url: str) -> Reading:
        task = self._pool.submit(_read, self._timeout, html, url, self._read_file)
        try:
            return await asyncio.wrap_future(task)
        except BrokenExecutor:  # workers that cannot start are the crawl's failure, not a page's
            raise
        except Exception:  # whatever a page does to a parser, or to its process, costs that page only
            logging.getLogger(__name__).exception("%s could not be read", url)
            return Reading(NoArticle(Reason.UNREADABLE), {})

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _prepare() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    import_module("crawler.reading.article")  # before any page's time runs


def _read(html: bytes, url: str, read_file: FileReader | None) -> Reading:
    from crawler.reading.article import read_page  # trafilatura is for the workers alone to load

    return read_page(html, url, read_file)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
