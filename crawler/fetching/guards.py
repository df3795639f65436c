"""Downloader middlewares that every request passes: seeds, links, redirects and retries alike."""

import asyncio
import ipaddress
import socket
from collections import defaultdict
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Self, cast
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.linkextractors import IGNORED_EXTENSIONS
from scrapy.utils.defer import maybe_deferred_to_future

from crawler.addresses.scope import Scope
from crawler.addresses.sites import unusual_port
from crawler.fetching.failures import Refused
from crawler.fetching.pace import OVERLOADED
from crawler.fetching.spider import SiteSpider
from crawler.outcomes import NoArticle, Reason
from crawler.reading.formats import SUFFIXES

if TYPE_CHECKING:
    from twisted.internet.base import ReactorBase

_NOT_PAGES = frozenset(f".{extension}" for extension in IGNORED_EXTENSIONS) - SUFFIXES
_THE_WEB = Scope([], leave_sites=True)
_PROXIED = ipaddress.ip_network("198.18.0.0/15")
"""Clash and its like answer every look-up from this range, and carry the connection to the name's real host."""
OVERLOAD_RETRIES = 3
"""A busy site has said nothing about the page, and the wait before each retry grows."""


class Guard:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @property
    def spider(self) -> SiteSpider:
        return cast(SiteSpider, self.crawler.spider)


class SiteGuard(Guard):
    """Keeps to the pages of the seeds' sites. What a page needs, such as a script, may lie on any site."""

    def process_request(self, request: Request) -> None:
        request.meta.pop("proxy", None)  # a redirect inherits it, but no_proxy goes by the host
        is_needed = "needed_by" in request.meta
        # robots.txt holds wherever it has moved (RFC 9309, 2.3.1.2).
        scope = _THE_WEB if is_needed or request.meta.get("is_robots") else self.spider.scope
        link = self.spider.scope.link(request.url) or scope.link(request.url)
        if link is None:
            raise Refused(NoArticle(Reason.OFF_SITE, request.url))
        suffix = PurePosixPath(urlsplit(request.url).path).suffix.lower()
        if suffix in _NOT_PAGES and not (is_needed and suffix in (".js", ".css")):
            raise Refused(NoArticle(Reason.NOT_A_PAGE))
        request.meta["download_slot"] = link.site
        if link.site in self.spider.sites and self.spider.sites[link.site].on_loopback:
            request.meta["proxy"] = None  # a proxy's loopback is not ours


class AddressGuard(Guard):
    """Keeps a site's links from leading into the user's own network. It runs once the proxy is chosen."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._looking_up: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def process_request(self, request: Request) -> None:
        from twisted.internet import reactor  # importing it any sooner would install the wrong one

        host = urlsplit(request.url).hostname or ""
        # One seed's scripts may not reach into another seed's private host.
        asker = urlsplit(request.meta.get("needed_by", request.url)).hostname
        if asker == host and (host, unusual_port(request.url)) in self.spider.doors:
            return
        address = _spelled_address(host)
        if address is None and not request.meta.get("proxy"):  # a proxy looks names up itself
            # One look-up a host, which Scrapy's resolver caches: the connection goes to the address checked.
            async with self._looking_up[host]:
                address = await maybe_deferred_to_future(cast("ReactorBase", reactor).resolve(host))
            if ipaddress.ip_address(address) in _PROXIED:
                return
        if address and not ipaddress.ip_address(address).is_global:
            raise Refused(NoArticle(Reason.PRIVATE_ADDRESS, host))


def _spelled_address(host: str) -> str | None:
    """The address that a host stands for without a look-up, in any spelling, such as 127.1."""
    if f".{host.rstrip('.')}".endswith(".localhost"):
        return "127.0.0.1"
    with suppress(OSError, ValueError):
        return socket.inet_ntoa(socket.inet_aton(host.rstrip(".")))
    return host if ":" in host else None


class PaceGuard(Guard):
    """Holds each request until its site's turn. It runs last, so that it hears every answer as it came."""

    async def process_request(self, request: Request) -> None:
        pace = self.spider.pace(request.meta["download_slot"])
        await (pace.enter_part() if "needed_by" in request.meta else pace.enter())
        request.meta["under_way"] = True

    def process_response(self, request: Request, response: Response) -> Response:
        retry_after = (response.headers.get("Retry-After") or b"").decode("latin-1")
        self.spider.pace(request.meta["download_slot"]).hear(request.url, response.status, retry_after)
        if response.status in OVERLOADED:
            request.meta["max_retry_times"] = OVERLOAD_RETRIES
        self._leave(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._leave(request)

    def _leave(self, request: Request) -> None:
        if request.meta.pop("under_way", False):
            self.spider.pace(request.meta["download_slot"]).leave("needed_by" in request.meta)
