"""Downloader middlewares that every request passes: seeds, links, redirects and retries alike."""

import ipaddress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Self, cast
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.linkextractors import IGNORED_EXTENSIONS
from scrapy.utils.defer import maybe_deferred_to_future

from crawler.failures import Refused
from crawler.outcomes import NoArticle, Reason

if TYPE_CHECKING:
    from twisted.internet.base import ReactorBase

    from crawler.spider import SiteSpider

_NOT_PAGES = frozenset(f".{extension}" for extension in IGNORED_EXTENSIONS)


class Guard:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @property
    def spider(self) -> "SiteSpider":
        return cast("SiteSpider", self.crawler.spider)


class SiteGuard(Guard):
    """Keeps to the pages of the seeds' sites, and to each site's pace."""

    def process_request(self, request: Request) -> None:
        link = self.spider.scope.link(request.url)
        if link is None:
            raise Refused(NoArticle(Reason.OFF_SITE, request.url))
        if PurePosixPath(urlsplit(request.url).path).suffix.lower() in _NOT_PAGES:
            raise Refused(NoArticle(Reason.NOT_A_PAGE))
        request.meta["download_slot"] = link.site
        if self.spider.sites[link.site].on_loopback:
            request.meta["proxy"] = None  # a proxy's loopback is not ours


class AddressGuard(Guard):
    """Keeps a site's links from leading into the user's own network. It runs once the proxy is chosen."""

    async def process_request(self, request: Request) -> None:
        from twisted.internet import reactor  # importing it any sooner would install the wrong one

        host = urlsplit(request.url).hostname or ""
        if request.meta.get("proxy") or host in self.spider.seed_hosts:
            return
        # Scrapy's resolver caches this answer, so the connection goes to the address checked here.
        address = await maybe_deferred_to_future(cast("ReactorBase", reactor).resolve(host))
        if not ipaddress.ip_address(address).is_global:
            raise Refused(NoArticle(Reason.PRIVATE_ADDRESS, host))
