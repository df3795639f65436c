"""The addresses that a page leads to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urldefrag, urljoin

from lxml.html import HtmlElement
from w3lib.url import safe_url_string

MAX_URL_LENGTH = 2000
"""Longer addresses come from relative links that grow at every step, not from articles."""

_TARGETS = "//a/@href | //area/@href | //frame/@src | //iframe/@src"
_REFRESH_TARGET = re.compile(r"""url\s*=\s*["']?([^"']+)""", re.IGNORECASE)


def find_links(tree: HtmlElement, url: str, encoding: str) -> list[str]:
    """Absolute, without fragments, each once, in the page's order."""
    # As in browsers, a query is sent in the page's encoding: GBK sites read no other.
    query_encoding = "utf-8" if encoding.lower().startswith(("utf", "ascii")) else encoding
    for base in tree.xpath("//base/@href")[:1]:
        with suppress(ValueError):
            url = urljoin(url, base.strip())
    links = []
    for target in dict.fromkeys(_targets(tree)):
        with suppress(ValueError):
            links.append(safe_url_string(urldefrag(urljoin(url, target.strip())).url, query_encoding))
    return [link for link in dict.fromkeys(links) if len(link) <= MAX_URL_LENGTH]


def _targets(tree: HtmlElement) -> Iterator[str]:
    for meta in tree.xpath("//meta[@http-equiv][not(ancestor::noscript)]"):
        if meta.get("http-equiv").lower() == "refresh":
            yield from _REFRESH_TARGET.findall(meta.get("content", ""))
    yield from tree.xpath(_TARGETS)
