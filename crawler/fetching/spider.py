"""The spider: takes visits from the frontier, and hands each back with what came of it."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from itertools import starmap
from typing import TYPE_CHECKING

from scrapy import Request, Spider
from scrapy.http import Response
from twisted.python.failure import Failure

from crawler.addresses.scope import Scope
from crawler.addresses.sites import Seed, second_guess
from crawler.addresses.tracking import route_of
from crawler.fetching.failures import Refused, from_error, from_status
from crawler.fetching.pace import Pace
from crawler.fetching.readers import MAX_WORKERS, Readers
from crawler.fetching.rendering.needs import is_paged_list, is_shell
from crawler.frontier import ANYWHERE, Frontier, Link, Page, Version, Visit
from crawler.outcomes import PASSING, NoArticle, Reason
from crawler.reading.formats import FileReader, is_readable
from crawler.settings import POLITE_DELAY, CrawlSettings

if TYPE_CHECKING:
    from crawler.fetching.rendering.renderer import Renderer

OPEN_VISITS = 8
"""Per site. They keep the readers fed, and are all that a killed crawl fetches again."""
MAX_SITEMAPS = 3
"""Of those that a robots.txt names. One holds up to 50,000 addresses, and each costs a page of the budget."""


class SiteSpider(Spider):
    name = "sites"

    def __init__(
        self, seeds: Sequence[Seed], limits: CrawlSettings, frontier: Frontier, read_file: FileReader | None
    ) -> None:
        super().__init__()
        self.scope = Scope(seeds, limits.leave_sites)
        self.sites = {seed.site: seed for seed in seeds}
        self.doors = {door for seed in seeds for door in seed.doors}
        self._delay = limits.delay
        self._paces: dict[str, Pace] = {}
        self._depth = limits.depth
        self._limits = limits
        self._renderer: Renderer | None = None
        self.budget = limits.max_pages
        self._frontier = frontier
        # One reader keeps up with a site that is asked once a second.
        is_fast = limits.leave_sites or any(self._usual_delay(site) < POLITE_DELAY for site in self.sites)
        self._readers = Readers(limits.timeout, read_file, MAX_WORKERS if is_fast else len(self.sites))
        # Turns among all the sites that links lead to would spend the budget off the topic.
        turns = [ANYWHERE] if limits.leave_sites else list(self.sites)
        self._open: dict[str, set[str]] = {site: set() for site in turns}
        self.sitemaps: dict[str, list[str]] = {}
        self._mutates = limits.strategy == "genetic" and limits.mutation > 0

    async def start(self) -> AsyncIterator[Request]:
        for request in self._next_requests():
            yield request

    def pace(self, site: str) -> Pace:
        if site not in self._paces:
            self._paces[site] = Pace(self._usual_delay(site))
        return self._paces[site]

    def _usual_delay(self, site: str) -> float:
        if self._delay is not None:
            return self._delay
        return 0.0 if site in self.sites and self.sites[site].on_loopback else POLITE_DELAY

    async def closed(self, reason: str) -> None:
        self._readers.close()
        if self._renderer:
            await self._renderer.close()

    async def _fetched(self, response: Response, visit: Visit) -> list[Request]:
        if response.status == 304 and visit.known != Version():
            return self._finish(visit, Page(visit.link, None))
        etag, modified = (response.headers.get(name) for name in ("ETag", "Last-Modified"))
        version = Version(*(value.decode("latin-1") if value else None for value in (etag, modified)))
        page = await self._read(response, visit)
        may_turn = self._depth is None or visit.depth < self._depth
        if is_shell(page) or (is_paged_list(page) and may_turn and self._frontier.wants_more(page)):
            # It gets no version, as the file may stay the same while its data changes.
            return self._finish(visit, await self._render(visit, page, response, may_turn))
        return self._finish(visit, replace(page, version=version))

    async def _render(self, visit: Visit, plain: Page, shell: Response, may_turn: bool) -> Page:
        if self._limits.render:
            from crawler.fetching.rendering.renderer import Renderer  # other crawls load no Playwright

            self._renderer = self._renderer or Renderer(self, self._limits, self._frontier)
            if page := await self._renderer.render(visit, plain, shell, may_turn):
                return page
        if is_shell(plain):
            return Page(plain.link, NoArticle(Reason.SCRIPTED), plain.links)
        return replace(plain, content=NoArticle(Reason.LIST), unturned="browser")

    def _failed(self, failure: Failure) -> list[Request]:
        request: Request = failure.request  # type: ignore[attr-defined]
        visit: Visit = request.cb_kwargs["visit"]
        assert failure.value is not None
        trouble = from_error(failure.value)
        if first := request.meta.get("first_trouble"):
            trouble = first if trouble.reason in PASSING else trouble
        elif visit.depth == 0 and (guess := second_guess(request.url, trouble.reason)):
            return [self._request(visit).replace(url=guess, meta={"first_trouble": trouble})]
        if isinstance(failure.value, Refused) and "redirect_urls" not in request.meta:
            self.budget += 1  # nothing was fetched
        return self._finish(visit, Page(visit.link, trouble))

    async def _read(self, response: Response, visit: Visit) -> Page:
        link = (
            self.scope.link(response.url + route_of(response.request.url if response.request else ""))
            or visit.link
        )
        if not 200 <= response.status < 300:
            return Page(link, from_status(response.status))
        if not is_readable(response.body, response.headers.get("Content-Type")):
            return Page(link, NoArticle(Reason.NOT_A_PAGE))
        return await self.read(link, response.body, response.url)

    async def read(self, link: Link, html: bytes, url: str) -> Page:
        reading = await self._readers.read(html, url)
        links = tuple(filter(None, starmap(self.scope.link, reading.links.items())))
        return Page(link, reading.content, links, scripted_pager=reading.scripted_pager)

    def take_ahead(self, visit: Visit, page: Page) -> None:
        self._frontier.take_ahead(visit, page)
        for request in self._next_requests():
            self.crawler.engine.crawl(request)

    def _finish(self, visit: Visit, page: Page) -> list[Request]:
        if self._mutates and visit.depth == 0:
            sitemaps = map(self.scope.link, self.sitemaps.get(visit.link.site, [])[:MAX_SITEMAPS])
            page = replace(page, sitemaps=tuple(filter(None, sitemaps)))
        self._frontier.finish(visit, page)
        self._open[ANYWHERE if ANYWHERE in self._open else visit.link.site].remove(visit.link.key)
        return self._next_requests()

    def _next_requests(self) -> list[Request]:
        """The sites take turns, so that none spends the others' share of the budget."""
        requests = []
        turns = sorted(self._open, key=lambda site: len(self._open[site]))
        while turns and self.budget > 0:
            site = turns.pop(0)
            busy = self._open[site]
            if self.pace(site).left:
                continue
            if len(busy) < OPEN_VISITS and (visit := self._frontier.next(site, self._depth, busy)):
                busy.add(visit.link.key)
                self.budget -= 1
                turns.append(site)
                requests.append(self._request(visit))
        return requests

    def _request(self, visit: Visit) -> Request:
        conditions = {"If-None-Match": visit.known.etag, "If-Modified-Since": visit.known.modified}
        return Request(
            visit.link.url,
            self._fetched,
            errback=self._failed,
            headers={name: value.encode("latin-1") for name, value in conditions.items() if value},
            cb_kwargs={"visit": visit},
            priority=-visit.depth,
            dont_filter=True,  # the frontier knows what has been seen
        )
