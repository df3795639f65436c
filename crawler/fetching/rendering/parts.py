"""Fetch what a page asks the browser for, through the crawl's own downloader and so past all its guards."""

import asyncio
from functools import partial
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.core.engine import ExecutionEngine
from scrapy.http import Response

from crawler.fetching.failures import from_error
from crawler.outcomes import NoArticle

MAX_KEPT = 64 * 2**20
"""Bytes of scripts and styles, which a site's pages share and a crawl fetches once."""


class Parts:
    def __init__(self, engine: ExecutionEngine) -> None:
        self._engine = engine
        self._kept: dict[tuple[str | None, str], asyncio.Task[Response | NoArticle]] = {}
        self._size = 0

    async def fetch(self, request: Request, is_shared: bool) -> Response | NoArticle:
        """Give the response at the end of any redirects, or why there is none."""
        # By the page's host too, as the guards let one host's pages have what they refuse to another's.
        key = urlsplit(request.meta.get("needed_by", "")).hostname, request.url
        task = self._kept.get(key) if is_shared else None
        if task is None:
            task = asyncio.create_task(self._download(request))
            if is_shared:
                self._kept[key] = task
                task.add_done_callback(partial(self._weigh, key))
        return await asyncio.shield(task)  # the guards count on hearing how each request ends

    async def _download(self, request: Request) -> Response | NoArticle:
        try:
            return await self._engine.download_async(request)
        except Exception as error:
            return from_error(error)

    def _weigh(self, key: tuple[str | None, str], task: asyncio.Task[Response | NoArticle]) -> None:
        answer = None if task.cancelled() else task.result()
        if not isinstance(answer, Response) or answer.status != 200:
            self._kept.pop(key, None)
        elif (size := self._size + len(answer.body)) > MAX_KEPT:
            self._kept, self._size = {}, 0
        else:
            self._size = size
