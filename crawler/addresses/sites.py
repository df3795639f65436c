"""Seeds, and the sites that they name."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from crawler.addresses.tracking import route_of, untracked, without_anchor
from crawler.frontier import Link
from crawler.outcomes import Reason
from crawler.settings import Invalid

WEB_SCHEMES = ("http", "https")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)  # not the colon of host:port
_HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Seed:
    url: str
    site: str
    """Names the site in frontiers and keys: its host without `www.`, and its port if unusual."""
    vouched: bool = True
    """False if it only came with a project: it then opens no private address."""

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Make a seed of an address as a user types it, or raise `Invalid`."""
        from w3lib.url import safe_url_string  # it loads urllib.request, which is slow

        text = typed.strip()
        try:
            url = safe_url_string(without_anchor(text if _SCHEME.match(text) else f"http://{text}"))
            parts, port = urlsplit(url), unusual_port(url)
            if parts.scheme not in WEB_SCHEMES or not _HOST.fullmatch(parts.hostname or "") or port == 0:
                raise ValueError(url)
        except ValueError:
            raise Invalid("address", typed, f"{typed!r} is not a web address.") from None
        if parts.username is not None:
            raise Invalid("login", parts.hostname, "Sites that need a login cannot be crawled.")
        return cls(url, bare_host(url) + (f":{port}" if port else ""))

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def key(self) -> str:
        return self.link(self.url).key

    @property
    def doors(self) -> set[tuple[str, int | None]]:
        """The host and ports that the user has vouched for, should they be private. None is 80 and 443."""
        return {(self.host, unusual_port(self.url)), (self.host, None)} if self.vouched else set()

    @property
    def on_loopback(self) -> bool:
        return self.host == "localhost" or (is_address(self.host) and self.host.startswith("127."))

    def link(self, url: str) -> Link:
        """The link to an address on this seed's site or one of its subdomains."""
        from w3lib.url import canonicalize_url

        url = untracked(url)
        parts = urlsplit(canonicalize_url(url))
        subdomain = bare_host(url).removesuffix(bare_host(self.url))
        query = f"?{parts.query}" if parts.query else ""
        return Link(self.site, f"{subdomain}{self.site}{parts.path}{query}{route_of(url)}", url)


def second_guess(url: str, trouble: Reason) -> str | None:
    """What a browser would try next for a seed: some sites answer only by https, or only under `www.`."""
    parts = urlsplit(url)
    if trouble in (Reason.UNREACHABLE, Reason.TIMEOUT) and parts.scheme == "http":
        return parts._replace(scheme="https").geturl()
    if trouble is Reason.UNKNOWN_HOST and not parts.netloc.startswith("www."):
        return parts._replace(netloc=f"www.{parts.netloc}").geturl()
    return None


def bare_host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def unusual_port(url: str) -> int | None:
    port = urlsplit(url).port
    return None if port in (80, 443) else port


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
