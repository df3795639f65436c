"""The addresses that a page leads to, and the words that lead there."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from urllib.parse import urljoin

from lxml.html import HtmlElement
from w3lib.url import safe_url_string

from crawler.addresses.tracking import without_anchor
from crawler.outcomes import Lead, Role
from crawler.reading.items import find_items
from crawler.reading.paging import is_pager_link

MAX_URL_LENGTH = 2000
"""Longer addresses come from relative links that grow at every step, not from articles."""
MAX_LINK_TEXT = 100
"""Room for a headline. An unclosed link may hold the rest of the page."""

_RANKS = list(Role)
_REFRESH_TARGET = re.compile(r"""url\s*=\s*["']?([^"']+)""", re.IGNORECASE)
_ORIGIN = r"https?://(?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}(?::[1-9]\d{0,3})?"
_PATH = r"/(?:[\w-][\w.-]*/)*(?:[\w-][\w.-]*)?(?:\?[\w=&.-]+)?"
_PLAIN_URL, _PLAIN_PATH = re.compile(_ORIGIN + _PATH, re.ASCII), re.compile(_PATH, re.ASCII)


def find_links(tree: HtmlElement, url: str, encoding: str, *, is_article: bool = False) -> dict[str, Lead]:
    """Map each absolute address, without its fragment, to its longest link text and its role."""
    for base in tree.xpath("//base/@href")[:1]:
        with suppress(ValueError):
            url = urljoin(url, base.strip())
    resolve = resolver(url, encoding)
    found = [
        (element, link, " ".join(_link_text(element).split())[:MAX_LINK_TEXT], role)
        for element, target, role in _targets(tree)
        if (link := resolve(target))
    ]
    pager = [element for element, _, text, _ in found if is_pager_link(element, text)]
    items = {} if is_article else find_items([each[:3] for each in found], pager)
    links: dict[str, Lead] = {}
    for element, link, text, role in found:
        known = links.get(link, Lead())
        placed = Role.PAGE if element in pager else Role.ITEM if element in items else Role.OTHER
        links[link] = Lead(
            max(known.text, text, key=len),
            min(known.role, role, placed, key=_RANKS.index),
            known.date or items.get(element),
        )
    return links


def resolver(base: str, encoding: str) -> Callable[[str], str | None]:
    """Make the function that gives a link's absolute address, or None where it has no usable one."""
    # As in browsers, a query is sent in the page's encoding: GBK sites read no other.
    query_encoding = "utf-8" if encoding.lower().startswith(("utf", "ascii")) else encoding

    def absolute(target: str) -> str:
        try:
            return safe_url_string(without_anchor(urljoin(base, target.strip())), query_encoding)
        except ValueError:
            return ""

    root = absolute("/") if base.startswith("http") else ""

    def resolve(target: str) -> str | None:
        # Most links need no escaping or joining, which would take a fifth of a page's reading.
        if root and _PLAIN_PATH.fullmatch(target):
            link = root + target[1:]
        else:
            link = target if _PLAIN_URL.fullmatch(target) else absolute(target)
        return link if 0 < len(link) <= MAX_URL_LENGTH else None

    return resolve


def _targets(tree: HtmlElement) -> Iterator[tuple[HtmlElement, str, Role]]:
    for meta in tree.xpath("//meta[@http-equiv][not(ancestor::noscript)]"):
        if meta.get("http-equiv").lower() == "refresh":
            for target in _REFRESH_TARGET.findall(meta.get("content", "")):
                yield meta, target, Role.REDIRECT
    for element in tree.iter("a", "area", "frame", "iframe"):
        if (target := element.get("href" if element.tag in ("a", "area") else "src")) is not None:
            yield element, target, Role.REDIRECT if element.tag == "frame" else Role.OTHER


def _link_text(link: HtmlElement) -> str:
    """Lists cut long headlines short and keep them whole in `title`. A picture speaks through its `alt`."""
    words = max(link.text_content().strip(), link.get("title", ""), key=len)
    return words or " ".join(part.get("alt", "") for part in link.iter("img", "area"))
