"""Lend each tab an empty profile. A new one costs more than most pages do, so a host's are emptied and lent again."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import Browser, BrowserContext, CDPSession, Error, Page

_SCRIPT = Path(__file__).with_name("page.js").read_text(encoding="utf-8")


class Profile(NamedTuple):
    host: str
    """No other host gets it: a request that outlives its page would pass for the next page's."""
    context: BrowserContext
    blank: Page
    """It keeps the profile's window open."""
    session: CDPSession


class Profiles:
    """Everything here runs in the browser's thread."""

    def __init__(self, agent: str) -> None:
        self._agent = agent
        self._idle: list[Profile] = []

    async def take(self, browser: Browser, host: str) -> Profile:
        for profile in self._idle:
            if profile.host == host and profile.context.browser is browser:
                self._idle.remove(profile)
                return profile
        if self._idle:  # so there are never more profiles than tabs
            await close(self._idle.pop(0).context)
        context = await browser.new_context(
            user_agent=f"Mozilla/5.0 AppleWebKit/537.36 Chrome/{browser.version} Safari/537.36 {self._agent}",
            locale="zh-CN",
            timezone_id="Asia/Shanghai",
            accept_downloads=False,
            service_workers="block",
        )
        blank = await context.new_page()
        await context.add_init_script(_SCRIPT)
        return Profile(host, context, blank, await context.new_cdp_session(blank))

    async def give_back(self, profile: Profile, origins: Iterable[str]) -> None:
        """Close a profile's pages, and drop all that the documents of these origins have stored in it."""
        context = profile.context
        try:
            for page in set(context.pages) - {profile.blank}:
                await page.close()
            await context.unroute_all(behavior="ignoreErrors")
            await context.clear_cookies()
            for origin in origins:
                await profile.session.send(
                    "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"}
                )
        except Error:
            await close(context)
        else:
            self._idle.append(profile)


async def close(target: Page | BrowserContext) -> None:
    with suppress(Error):
        await target.close()
