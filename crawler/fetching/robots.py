"""Obey robots.txt (RFC 9309). Scrapy's own middleware lets requests by while the file is on its way."""

import asyncio
from collections import defaultdict
from urllib.parse import urljoin

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler

from crawler.fetching.failures import Refused, from_error, from_status
from crawler.fetching.guards import Guard
from crawler.fetching.pace import MAX_WAIT
from crawler.outcomes import PASSING, NoArticle, Reason

AGENT = "citu"
MAX_BYTES = 500 * 1024
"""As much as the RFC asks a crawler to read."""


class RobotsGuard(Guard):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._rules: dict[str, Protego | NoArticle] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("is_robots"):
            return
        url = urljoin(request.url, "/robots.txt")
        async with self._locks[url]:
            if url not in self._rules:
                self._rules[url] = await self._fetch(url)
        rules = self._rules[url]
        if isinstance(rules, NoArticle):
            raise Refused(rules)
        if not rules.can_fetch(request.url, AGENT):
            raise Refused(NoArticle(Reason.ROBOTS))
        if (site := request.meta["download_slot"]) not in self.spider.sitemaps:
            self.spider.sitemaps[site] = list(rules.sitemaps) or [urljoin(url, "/sitemap.xml")]
        delay = rules.crawl_delay(AGENT) or 0.0
        if delay > MAX_WAIT:
            raise Refused(NoArticle(Reason.ROBOTS, f"Crawl-delay: {delay:g}"))
        self.spider.pace(request.meta["download_slot"]).slow_to(delay)

    async def _fetch(self, url: str) -> Protego | NoArticle:
        """The rules, or the trouble that hides them: a site that cannot answer has permitted nothing."""
        try:
            response = await self.crawler.engine.download_async(Request(url, meta={"is_robots": True}))
        except Exception as error:
            trouble = from_error(error)
            return trouble if trouble.reason in PASSING else Protego.parse("")
        if 200 <= response.status < 300:
            return Protego.parse(response.body[:MAX_BYTES].decode("utf-8-sig", errors="replace"))
        trouble = from_status(response.status)
        return trouble if trouble.reason is Reason.BUSY else Protego.parse("")
