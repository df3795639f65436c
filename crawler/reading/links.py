"""The addresses that a page leads to, and the words that lead there."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urldefrag, urljoin

from lxml.html import HtmlElement
from w3lib.url import safe_url_string

MAX_URL_LENGTH = 2000
"""Longer addresses come from relative links that grow at every step, not from articles."""
MAX_LINK_TEXT = 100
"""Room for a headline. An unclosed link may hold the rest of the page."""

_REFRESH_TARGET = re.compile(r"""url\s*=\s*["']?([^"']+)""", re.IGNORECASE)
_ORIGIN = r"https?://(?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}(?::[1-9]\d{0,3})?"
_PATH = r"/(?:[\w-][\w.-]*/)*(?:[\w-][\w.-]*)?(?:\?[\w=&.-]+)?"
_PLAIN_URL, _PLAIN_PATH = re.compile(_ORIGIN + _PATH, re.ASCII), re.compile(_PATH, re.ASCII)


def find_links(tree: HtmlElement, url: str, encoding: str) -> dict[str, str]:
    """Map each absolute address, without its fragment, to its longest link text, in the page's order."""
    # As in browsers, a query is sent in the page's encoding: GBK sites read no other.
    query_encoding = "utf-8" if encoding.lower().startswith(("utf", "ascii")) else encoding
    for base in tree.xpath("//base/@href")[:1]:
        with suppress(ValueError):
            url = urljoin(url, base.strip())
    root = ""
    with suppress(ValueError):
        root = _absolute("/", url, query_encoding) if url.startswith("http") else ""
    links: dict[str, str] = {}
    for target, link_text in _targets(tree):
        # Most links need no escaping or joining, which would take a fifth of a page's reading.
        if root and _PLAIN_PATH.fullmatch(target):
            link = root + target[1:]
        elif _PLAIN_URL.fullmatch(target):
            link = target
        else:
            try:
                link = _absolute(target, url, query_encoding)
            except ValueError:
                continue
        if len(link) <= MAX_URL_LENGTH:
            links[link] = max(links.get(link, ""), " ".join(link_text.split())[:MAX_LINK_TEXT], key=len)
    return links


def _absolute(target: str, base: str, query_encoding: str) -> str:
    return safe_url_string(urldefrag(urljoin(base, target.strip())).url, query_encoding)


def _targets(tree: HtmlElement) -> Iterator[tuple[str, str]]:
    for meta in tree.xpath("//meta[@http-equiv][not(ancestor::noscript)]"):
        if meta.get("http-equiv").lower() == "refresh":
            yield from ((target, "") for target in _REFRESH_TARGET.findall(meta.get("content", "")))
    for element in tree.iter("a", "area", "frame", "iframe"):
        if (target := element.get("href" if element.tag in ("a", "area") else "src")) is not None:
            yield target, _link_text(element)


def _link_text(link: HtmlElement) -> str:
    """Lists cut long headlines short and keep them whole in `title`. A picture speaks through its `alt`."""
    words = max(link.text_content().strip(), link.get("title", ""), key=len)
    return words or " ".join(part.get("alt", "") for part in link.iter("img", "area"))
