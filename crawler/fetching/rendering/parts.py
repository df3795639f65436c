"""Fetch what a page asks the browser for, through the crawl's own downloader and so past all its guards."""

import asyncio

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
        self._kept: dict[str, asyncio.Task[Response | NoArticle]] = {}
        self._size = 0

    async def fetch(self, request: Request, is_shared: bool) -> Response | NoArticle:
        """Give the response at the end of any redirects, or why there is none."""
        task = self._kept.get(request.url) if is_shared else None
        if task is None:
            task = asyncio.create_task(self._download(request, is_shared))
            if is_shared:
                self._kept[request.url] = task
        return await asyncio.shield(task)  # the guards count on hearing how each request ends

    async def _download(self, request: Request, is_shared: bool) -> Response | NoArticle:
        answer: Response | NoArticle
        try:
            answer = await self._engine.download_async(request)
        except Exception as error:
            answer = from_error(error)
        if is_shared and isinstance(answer, Response) and answer.status == 200:
            self._size += len(answer.body)
            if self._size > MAX_KEPT:
                self._kept, self._size = {}, 0
        elif is_shared:
            self._kept.pop(request.url, None)
        return answer
