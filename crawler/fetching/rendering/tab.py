"""One page in the browser, in an empty profile. Everything here runs in the browser's thread."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urldefrag, urlsplit

from playwright import async_api
from playwright.async_api import Error, Page, Route
from scrapy import Request
from scrapy.http import Response

from crawler.decoding import encoding_of
from crawler.fetching.failures import from_status
from crawler.fetching.rendering.profiles import Profile, Profiles, close
from crawler.outcomes import NoArticle, Reason
from crawler.settings import CrawlSettings

Fetch = Callable[[Request, str], Awaitable[Response | NoArticle]]
"""Takes a request, and what the browser wants it for: `document`, `script`, `stylesheet`, `xhr` or `fetch`."""

DATA = ("xhr", "fetch")

MAX_REQUESTS = 300
"""For one screen. A large application loads a hundred scripts."""
MAX_PARTS = 5
"""What one screen may fetch in all, as a multiple of the limit on one response."""
MAX_DOCUMENTS = 10
"""That one screen may pass through, as with redirects."""
MAX_WAYS = 5
"""Of turning a list: four kinds of control, and scrolling."""
RESTLESS_SECONDS = 5.0
"""A page that never comes to rest, for a clock or a carousel, is read after this long."""
LINGER_SECONDS = 2.0
POLL_SECONDS = 0.05

_CODE = ("script", "stylesheet")
_OURS = (
    "host",
    "cookie",
    "user-agent",
    "accept-encoding",
    "content-length",
    "connection",
    "proxy-",
    "sec-",
    "if-",
)
_SPENT = ("content-", "transfer-", "link", "refresh", "location", "alt-svc", "report", "nel", "www-auth")


class Trouble(NamedTuple):
    """A request of the page's that came to nothing."""

    url: str
    kind: str
    outcome: NoArticle


class Tab:
    def __init__(
        self, url: str, shell: Response, fetch: Fetch, profiles: Profiles, settings: CrawlSettings
    ) -> None:
        self.url = url
        """Of the document, which changes if the page sends the browser on."""
        self.troubles: list[Trouble] = []
        """Of the latest screen."""
        self.responses = 0
        """How often the page has got data, or shown other links."""
        self._sights: set[int] = set()
        self._sources: set[str] = set()
        self._fetch, self._settings = fetch, settings
        self._ready = {urldefrag(url).url: shell}
        self._pending: list[Trouble] = []
        self._requests = self._bytes = self._documents = 0
        self._answered: set[str] = set()
        self._loaded = 0.0
        self._is_probing = False
        self._profiles = profiles
        self._profile: Profile | None = None
        self._origins: set[str] = set()
        self._page: Page

    async def open(self, browser: async_api.Browser) -> None:
        self._profile = await self._profiles.take(browser, urlsplit(self.url).netloc)
        context = self._profile.context
        await context.route("**/*", self._route)
        self._page = await context.new_page()
        self._page.on("popup", close)
        with suppress(Error):  # the page may send the browser on before it has arrived
            await self._page.goto(self.url, wait_until="commit", timeout=0)
        await self._settle()

    async def linger(self) -> None:
        """Give a page that seems empty time for what `_settle` cannot see coming, such as a worker's answer."""
        await asyncio.sleep(LINGER_SECONDS)
        await self._settle()

    async def turn(self, way: int, number: int) -> int | None:
        """Ask for screen `number` of the list, by the page's first means from the `way`th on. Give which that was."""
        self.troubles, self._requests, self._bytes, self._documents = [], 0, 0, 0
        taken = await self._call("turn", way, number)
        self._answered.clear()
        if taken not in range(way, MAX_WAYS):
            return None
        await self._settle()
        return int(taken)

    async def html(self, with_menus: bool = False) -> tuple[bytes, str]:
        """Give the page as it stands, with a link for each item that navigates when clicked, and its address."""
        url = self._page.url
        self._is_probing = True
        try:
            html = await self._call(
                "snapshot", with_menus, self._settings.max_bytes, self._settings.timeout / 2
            )
        finally:
            self._is_probing = False
        return str(html).encode(errors="replace"), url

    async def has_moved(self) -> bool:
        """Tell whether the links in sight are others than at any earlier call."""
        sight = hash(str(await self._call("shownLinks")))
        is_new = sight not in self._sights
        self.responses += is_new and bool(self._sights)
        self._sights.add(sight)
        return is_new

    def has_drawn_on(self, url: str) -> bool:
        """Tell whether the address's host has given this page data."""
        return urlsplit(url).netloc in self._sources

    async def close(self) -> None:
        if self._profile:
            await self._profiles.give_back(self._profile, self._origins)

    async def _call(self, name: str, *arguments: object) -> Any:
        return await self._page.evaluate(f"given => __citu.{name}(...given)", list(arguments))

    async def _settle(self) -> None:
        self._loaded = start = time.monotonic()
        while time.monotonic() - start < 0.8 * self._settings.timeout:
            await asyncio.sleep(POLL_SECONDS)
            if self._pending:
                continue
            requests = self._requests
            try:
                is_quiet = await self._call("isQuiet", time.monotonic() - self._loaded > RESTLESS_SECONDS)
            except Error:  # between two documents
                if self._page.is_closed():
                    raise
                continue
            if is_quiet and requests == self._requests:
                return
        self.troubles += self._pending

    async def _route(self, route: Route) -> None:
        request = route.request
        kind = request.resource_type
        with suppress(Error):  # the page is gone
            if not self._is_wanted(request):
                await _refuse(route)
                return
            self._requests += 1
            self._pending.append(late := Trouble(request.url, kind, NoArticle(Reason.TIMEOUT)))
            try:
                await self._answer(route, await self._response(request))
                await self._call("stir")
            finally:
                self._pending.remove(late)
                if (
                    address := request.url.partition("?")[0]
                ) not in self._answered:  # asking the same again is polling
                    self._answered.add(address)
                    self._loaded = time.monotonic()

    def _is_wanted(self, request: async_api.Request) -> bool:
        """Frames are pages of their own to the crawl. A click that only looks for an address sends no data."""
        kind = request.resource_type
        if request.method not in ("GET", "POST") or not request.url.startswith("http"):
            return False
        if kind == "document":
            with suppress(Error):  # a pop-up has no frame yet
                return request.frame == self._page.main_frame and not self._is_probing
            return False
        return kind in _CODE or (kind in DATA and not self._is_probing)

    async def _response(self, request: async_api.Request) -> Response | NoArticle:
        kind = request.resource_type
        if kind == "document":
            self._documents += 1
            self._origins.add("{}://{}".format(*urlsplit(request.url)))
            if ready := self._ready.pop(urldefrag(request.url).url, None):
                return ready
        if self._documents > MAX_DOCUMENTS:
            return NoArticle(Reason.REDIRECT_LOOP)
        if self._requests > MAX_REQUESTS or self._bytes > MAX_PARTS * self._settings.max_bytes:
            return NoArticle(Reason.TOO_LARGE)
        assert self._profile
        # The crawl's jar has what servers have set, and this adds what scripts have.
        stored = await self._profile.context.cookies(request.url)
        cookies = [cookie for cookie in stored if not cookie["httpOnly"]]
        try:
            ours = Request(
                request.url,
                method=request.method,
                headers={
                    name: value for name, value in request.headers.items() if not name.startswith(_OURS)
                },
                body=request.post_data_buffer,
                cookies=[{"name": c["name"], "value": c["value"], "path": c["path"]} for c in cookies],
            )
        except ValueError:
            return NoArticle(Reason.UNREACHABLE)
        return await self._fetch(ours, kind)

    async def _answer(self, route: Route, response: Response | NoArticle) -> None:
        url, kind = route.request.url, route.request.resource_type
        if isinstance(response, NoArticle) or response.status >= 300:
            outcome = response if isinstance(response, NoArticle) else from_status(response.status)
            self.troubles.append(Trouble(url, kind, outcome))
            if isinstance(response, NoArticle) or response.status < 400 or kind not in DATA:
                await _refuse(route)
                return
        self._bytes += len(response.body)
        if kind in DATA and response.status < 300:
            self.responses += 1
            self._sources.add(urlsplit(url).netloc)
        headers = {
            name.decode().lower(): b"\n".join(values).decode("latin-1")
            for name, values in response.headers.items()
        }
        content_type = headers.get("content-type", "")
        if kind == "document":
            content_type = _as_page(response.body, content_type)
            if (
                response.request
                and "redirect_urls" in response.request.meta
                and response.url != urldefrag(url).url
            ):
                # Playwright would not intercept the request that follows a redirect.
                self._ready = {response.url: response.replace(request=None)}
                target = json.dumps(response.request.url).replace("<", "\\u003c")
                await route.fulfill(
                    content_type="text/html", body=f"<script>location.replace({target})</script>"
                )
                return
            if self._documents > 1:
                self.url = url
        headers = {name: value for name, value in headers.items() if not name.startswith(_SPENT)}
        await route.fulfill(
            status=response.status, headers=headers | {"content-type": content_type}, body=response.body
        )


async def _refuse(route: Route) -> None:
    """A page stays in place if its navigation is answered with nothing, and scripts wait for their styles."""
    kind = route.request.resource_type
    if kind == "document":
        await route.fulfill(status=204)
    elif kind == "stylesheet":
        await route.fulfill(content_type="text/css", body="")
    else:
        await route.abort()


def _as_page(body: bytes, content_type: str) -> str:
    """Browsers never guess UTF-8. A page in plain ASCII passes what it declares on to its scripts."""
    is_declared = "charset" in content_type or b"charset" in body[:1024].lower()
    is_utf8 = not is_declared if body.isascii() else encoding_of(body) == "utf-8"
    return "text/html; charset=utf-8" if is_utf8 else content_type if "html" in content_type else "text/html"
