"""Read a page as its scripts draw it, and turn through the further pages of its list."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from playwright.async_api import Error
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from crawler.addresses.scope import Scope
from crawler.fetching.pace import Pace
from crawler.fetching.rendering.browser import Browser, Result, on_loop
from crawler.fetching.rendering.needs import is_paged_list, may_list
from crawler.fetching.rendering.parts import Parts
from crawler.fetching.rendering.profiles import Profiles
from crawler.fetching.rendering.tab import DATA, Tab, Trouble
from crawler.frontier import Frontier, Link, Page, Unturned, Visit
from crawler.outcomes import PASSING, Article, NoArticle, Reason, Role
from crawler.settings import CrawlSettings

MAX_TABS = 3
MAX_IDLE = 10
"""Screens in a row that only uncover known links. Some lists load several screens at a time."""
MAX_SCREENS = 1000
"""Of one list in one run, whatever the budget."""

HANDFUL = 5
"""Screens whose links are queued together. A long list takes many minutes, and a crawl may be stopped meanwhile."""

_EMPTY = (Reason.SCRIPTED, Reason.TOO_SHORT, Reason.NOT_CHINESE, Reason.SOFT_404)
_OUTAGES = (Reason.BUSY, Reason.TIMEOUT, Reason.UNREACHABLE)


class Crawl(Protocol):
    """What the renderer needs of the spider."""

    crawler: Crawler
    scope: Scope
    budget: int

    def pace(self, site: str) -> Pace: ...

    async def read(self, link: Link, html: bytes, url: str) -> Page: ...

    def take_ahead(self, visit: Visit, page: Page) -> None: ...


class Renderer:
    def __init__(self, crawl: Crawl, settings: CrawlSettings, frontier: Frontier) -> None:
        self._crawl, self._settings, self._frontier = crawl, settings, frontier
        self._browser = Browser()
        self._parts = Parts(crawl.crawler.engine)
        self._profiles = Profiles(crawl.crawler.settings["USER_AGENT"])
        self._tabs = asyncio.Semaphore(MAX_TABS)

    async def render(self, visit: Visit, plain: Page, shell: Response, may_turn: bool) -> Page | None:
        """Give the page as a browser shows it, or None if there is no browser."""
        pace = self._crawl.pace(plain.link.site)
        async with pace.tab(), self._tabs:
            browser = await on_loop(self._browser.loop, self._browser.running())
            if browser is None:
                return None
            fetch = partial(self._fetch_from_thread, asyncio.get_running_loop(), plain.link)
            tab = Tab(plain.link.url, shell.replace(request=None), fetch, self._profiles, self._settings)
            try:
                await pace.rest()
                await self._step(tab.open(browser))
                page = await self._first_screen(tab, plain.link)
                if may_turn and may_list(page):
                    page = await self._turn_through(tab, visit, page)
            except (TimeoutError, Error) as error:  # a script that never ends, or takes all memory
                logging.getLogger(__name__).warning("%s could not be drawn: %r", plain.link.url, error)
                page = Page(plain.link, NoArticle(Reason.TIMEOUT))
            finally:
                with suppress(TimeoutError):
                    await self._step(tab.close())
        if is_paged_list(plain) and not (may_list(page) or isinstance(page.content, Article)):
            return replace(plain, unturned="failed")
        links = {link.key: link for link in (*plain.links, *page.links)}  # scripts may have removed some
        return replace(page, links=tuple(links.values()))

    async def _first_screen(self, tab: Tab, link: Link) -> Page:
        page = await self._screen(tab, self._crawl.scope.link(tab.url) or link)
        if isinstance(page.content, NoArticle) and page.content.reason in _EMPTY:
            await self._step(tab.linger())
            page = await self._screen(tab, self._crawl.scope.link(tab.url) or link)
        return replace(page, content=self._judged(page, tab))

    async def close(self) -> None:
        with suppress(TimeoutError):
            await self._step(self._browser.close())

    async def _step(self, work: Coroutine[Any, Any, Result]) -> Result:
        async with asyncio.timeout(self._settings.timeout):
            return await on_loop(self._browser.loop, work)

    async def _screen(self, tab: Tab, link: Link, with_menus: bool = False) -> Page:
        html, url = await self._step(tab.html(with_menus))
        if len(html) > self._settings.max_bytes:
            return Page(link, NoArticle(Reason.TOO_LARGE))
        return await self._crawl.read(link, html, url)

    def _judged(self, page: Page, tab: Tab) -> Article | NoArticle | None:
        """A page that lacks its data says nothing of itself: it takes the reason why the data did not come."""
        content = page.content
        if not isinstance(content, NoArticle):
            return content
        own = self._lost_data(tab)
        if content.reason is Reason.SOFT_404:
            causes = own
        elif content.reason in _EMPTY:  # a script that is not found does not show that the page is gone
            causes = own + [
                t for t in tab.troubles if t.kind != "stylesheet" and t.outcome.reason is not Reason.NOT_FOUND
            ]
        else:  # its menus may be all that was drawn
            has_items = any(link.role is Role.ITEM for link in page.links)
            causes = [t for t in own if t.outcome.reason in _OUTAGES and not has_items]
        if causes:
            url, _, outcome = max(causes, key=lambda t: (t in own, t.outcome.reason in PASSING))
            return NoArticle(outcome.reason, outcome.detail or url)
        return replace(content, reason=Reason.TOO_SHORT) if content.reason is Reason.SCRIPTED else content

    def _lost_data(self, tab: Tab) -> list[Trouble]:
        """Give the troubles that were for the page's content, and not for a script or another site's counter."""
        return [
            trouble
            for trouble in tab.troubles
            if trouble.kind == "document"
            or (
                trouble.kind in DATA
                and (self._crawl.scope.link(trouble.url) or tab.has_drawn_on(trouble.url))
            )
        ]

    async def _turn_through(self, tab: Tab, visit: Visit, page: Page) -> Page:
        """Gather the links of the list's further screens, and then those of its menus."""
        links = {link.key: link for link in page.links}
        unturned: Unturned | None = "failed"
        is_stuck = False
        with suppress(TimeoutError, Error):  # what was gathered is kept
            is_stale = visit.is_revisit and not self._frontier.count_unknown(page.links)
            if is_stale or not self._frontier.wants_more(page):
                unturned = None
            else:
                responses = tab.responses
                unturned = await self._gather(tab, visit, page.link, links)
                is_stuck = (
                    page.scripted_pager and len(links) == len(page.links) and tab.responses == responses
                )
            for link in (await self._screen(tab, page.link, with_menus=True)).links:
                links.setdefault(link.key, link)
        content = NoArticle(Reason.LIST) if len(links) > len(page.links) else page.content
        return Page(page.link, content, tuple(links.values()), scripted_pager=is_stuck, unturned=unturned)

    async def _gather(self, tab: Tab, visit: Visit, own: Link, links: dict[str, Link]) -> Unturned | None:
        """Turn until nothing new shows, or the links are enough to spend the budget. Say why, if pages are left.

        Screens that an earlier run has seen cost no budget, or a resumed crawl would never get further.
        """
        way, number, idle, has_failed = 0, 2, 0, False
        await self._step(tab.has_moved())
        room = self._crawl.budget - self._frontier.count_unknown(links.values())
        handed = screens = 0
        while number <= MAX_SCREENS:
            await self._crawl.pace(own.site).rest()
            if (taken := await self._step(tab.turn(way, number))) is None:
                return "failed" if has_failed else None
            screen = await self._screen(tab, own)
            new = tuple(map(_as_item, (link for link in screen.links if link.key not in links)))
            if await self._step(tab.has_moved()) and not new and idle < MAX_IDLE:
                number, idle = number + 1, idle + 1
                continue
            if not new:
                lost = {trouble.outcome.reason for trouble in self._lost_data(tab)} - {Reason.NOT_FOUND}
                has_failed |= bool(lost) or screen.content == NoArticle(Reason.TOO_LARGE)
                way = taken + 1
                continue
            links |= {link.key: link for link in new}
            way, number, idle, has_failed = 0, number + 1, 0, False
            latest = self._frontier.count_unknown(new)
            room -= latest + bool(latest)
            self._crawl.budget -= bool(latest)
            if (visit.is_revisit and not latest) or not self._frontier.wants_more(
                Page(own, NoArticle(Reason.LIST), new)
            ):
                return None
            if latest and min(room, self._crawl.budget) <= 0:
                break
            if (screens := screens + 1) % HANDFUL == 0:
                self._crawl.take_ahead(
                    visit, Page(own, NoArticle(Reason.LIST), tuple(links.values())[handed:])
                )
                handed = len(links)
        return "budget"

    async def _fetch_from_thread(
        self, loop: asyncio.AbstractEventLoop, page: Link, request: Request, kind: str
    ) -> Response | NoArticle:
        return await on_loop(loop, self._fetch(page, request, kind))

    async def _fetch(self, page: Link, request: Request, kind: str) -> Response | NoArticle:
        if kind == "document":  # a page like any other, which waits its turn and stays on the sites
            link = self._crawl.scope.link(request.url)
            if link is None or link.site != page.site:
                return NoArticle(Reason.OFF_SITE, request.url)
            return await self._parts.fetch(request, is_shared=False)
        request.meta["needed_by"] = page.url
        is_shared = kind in ("script", "stylesheet")
        # A foreign font or counter that cannot be reached must leave the page time to go on without it.
        patience = None if self._crawl.scope.link(request.url) else self._settings.timeout / 2
        try:
            return await asyncio.wait_for(self._parts.fetch(request, is_shared), patience)
        except TimeoutError:
            return NoArticle(Reason.TIMEOUT)
        finally:
            self._crawl.pace(page.site).note_part()


def _as_item(link: Link) -> Link:
    """What turning a list brings is listed, also where a last screen is too short to look like a list."""
    return replace(link, role=Role.ITEM) if link.role is Role.OTHER else link
