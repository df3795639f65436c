"""How often a site is asked. Scrapy's own delay knows neither Crawl-delay nor Retry-After."""

import asyncio
import math
import time
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from crawler.fetching.failures import Refused
from crawler.outcomes import NoArticle, Reason

MAX_WAIT = 300.0
"""Seconds. A site that asks for more is left alone for this run, which would otherwise seem to hang."""
OVERLOADED = (429, 503)
MAX_BACKOFF = 30.0
"""Seconds between requests to an overloaded site that names no time."""
BROKEN_PAGE_FACTOR = 4
"""Other server errors are mostly one page's fault, so they slow a crawl down by this much at most."""
LEAST_BACKOFF = 0.1
"""Seconds: what is doubled where there is no delay."""
PATIENCE = 10
"""Addresses in a row that find the site overloaded, before it is left for this run."""


class Pace:
    """The gate that one site's requests go through."""

    def __init__(self, delay: float) -> None:
        self.left: NoArticle | None = None
        """Why the site is asked no more in this run."""
        self._delay = delay
        self._backoff = 0.0
        self._last = self._paused_until = -math.inf
        self._overloaded: set[str] = set()
        self._turn = asyncio.Lock()
        # A server's queue of new connections may hold only five, and one that overflows costs a second.
        self._connections = asyncio.Semaphore(2 if delay else 4)
        self._parts = asyncio.Semaphore(2)
        self._tab = asyncio.Lock()
        self._last_part = -math.inf

    def slow_to(self, delay: float) -> None:
        self._delay = max(self._delay, delay)

    async def enter(self) -> None:
        """Wait until a request may be sent. Call `leave` when it has ended."""
        async with self._turn:
            await self._connections.acquire()
            # In steps, since an answer that arrives meanwhile changes the wait.
            while not self.left and (wait := self._opens() - time.monotonic()) > 0:
                await asyncio.sleep(min(wait, 1))
            if self.left:
                self.leave()
                raise Refused(self.left)
            self._last = time.monotonic()

    async def enter_part(self) -> None:
        """As `enter`, for a script or data that a page needs: it waits only for a site that is in trouble."""
        await self._parts.acquire()
        while not self.left and (wait := self._opens_for_parts() - time.monotonic()) > 0:
            await asyncio.sleep(min(wait, 1))
        if self.left:
            self.leave(is_part=True)
            raise Refused(self.left)
        self.note_part()

    def leave(self, is_part: bool = False) -> None:
        (self._parts if is_part else self._connections).release()

    def note_part(self) -> None:
        self._last_part = time.monotonic()

    def tab(self) -> AbstractAsyncContextManager[None]:
        """Hold this while a page is drawn: a site with a delay has one drawn at a time."""
        return self._tab if self._delay else nullcontext()

    async def rest(self) -> None:
        """Wait until a browser may go on to the next page, counting from the last request of the one before."""
        opens = max(self._opens_for_parts(), self._last_part + self._delay)
        if not self.left:
            await asyncio.sleep(opens - time.monotonic())

    def hear(self, url: str, status: int, retry_after: str = "") -> None:
        """Each failure doubles the wait, and each other answer halves it again."""
        if status != 429 and status < 500:
            self._backoff /= 2
            self._overloaded.clear()
            return
        usual = max(self._delay, LEAST_BACKOFF)
        most = MAX_BACKOFF if status in OVERLOADED else BROKEN_PAGE_FACTOR * usual
        self._backoff = max(self._backoff, min(2 * max(self._backoff, usual), most))
        if status in OVERLOADED:
            self._overloaded.add(url)
        pause = seconds_to_wait(retry_after)
        self._paused_until = max(self._paused_until, time.monotonic() + pause)
        if pause > MAX_WAIT:
            self.left = NoArticle(Reason.BUSY, f"HTTP {status}, Retry-After: {pause:.0f}")
        elif len(self._overloaded) >= PATIENCE:
            self.left = NoArticle(Reason.BUSY, f"HTTP {status}")

    def _opens_for_parts(self) -> float:
        return max(self._paused_until, self._last_part + self._backoff)

    def _opens(self) -> float:
        return max(self._paused_until, self._last + max(self._delay, self._backoff))


def seconds_to_wait(retry_after: str) -> float:
    """From a Retry-After header, which holds seconds or a date. 0 if it holds neither."""
    if retry_after.strip().isdecimal():
        return min(float(retry_after), 1e9)
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0.0
    return max(0.0, (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
