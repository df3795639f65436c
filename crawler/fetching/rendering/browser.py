"""Start the user's own Chrome, Edge or Chromium, with no network of its own."""

import asyncio
import logging
import os
import shutil
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from playwright import async_api
from playwright.async_api import Error, Playwright, async_playwright

Result = TypeVar("Result")

_ARGUMENTS = (
    # Whatever Playwright does not intercept (sockets, prefetches) needs a proxy that cannot be found.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-server=http://offline.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--blink-settings=imagesEnabled=false",
    "--js-flags=--max-old-space-size=512",
)
_CHROMIUMS = ("chromium", "chromium-browser", "/Applications/Chromium.app/Contents/MacOS/Chromium")


async def on_loop(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, Result]) -> Result:
    """Await work that another thread's loop must do."""
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))


class Browser:
    """Playwright runs in a thread of its own, as on Windows Scrapy's kind of loop can start no process.

    Playwright's driver closes the browser when its pipe closes, so both end with the crawl however that ends.
    """

    def __init__(self) -> None:
        if sys.platform == "win32":
            self.loop = asyncio.ProactorEventLoop()
        else:
            self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self._starting = asyncio.Lock()
        self._playwright: Playwright | None = None
        self._running: async_api.Browser | None = None
        self._is_missing = False

    async def running(self) -> async_api.Browser | None:
        """Give the browser, which is started at the first call and after a crash. None if there is none."""
        async with self._starting:
            if not self._is_missing and not (self._running and self._running.is_connected()):
                self._running = await self._launch()
                self._is_missing = self._running is None
        return self._running

    async def _launch(self) -> async_api.Browser | None:
        choices: list[dict[str, Any]] = [{"channel": "chrome"}, {"channel": "msedge"}]
        choices += [{"executable_path": path} for path in map(shutil.which, _CHROMIUMS) if path]
        is_root = sys.platform == "linux" and os.geteuid() == 0  # for whom the sandbox does not start
        faults = []
        for choice in choices:
            try:
                self._playwright = self._playwright or await async_playwright().start()
                return await self._playwright.chromium.launch(
                    args=_ARGUMENTS, chromium_sandbox=not is_root, timeout=60_000, **choice
                )
            except Exception as error:  # also a driver that this system cannot run
                faults.append(str(error))
        logging.getLogger(__name__).warning("No browser could be started:\n%s", "\n".join(faults))
        return None

    async def close(self) -> None:
        with suppress(Error):
            if self._running:
                await self._running.close()
        if self._playwright:
            await self._playwright.stop()
