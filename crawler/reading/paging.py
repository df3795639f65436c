"""Know a page for one part of an article that is split over several."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urldefrag, urljoin, urlsplit

from lxml.html import HtmlElement

from crawler.outcomes import Lead, Part, Role

_PAGER = re.compile(
    r"\W*(?:[上下前后後]一?[页頁]|[首尾末][页頁]|第?\s*\d{1,3}\s*[页頁]?|next|prev(?:ious)?)\W*", re.I
)
_IN_PATH = re.compile(r"(?:[_-]p?|/(?:page/)?)(\d{1,3})(?=(?:\.\w{2,5}|/)?$)")
_IN_QUERY = re.compile(r"(?:^|&)(?:p|pn|pg|page|page_?(?:no|num|index))=(\d{1,3})(?=&|$)", re.IGNORECASE)
_NUMBERED = re.compile(
    r"\s*(?:[(（\[【]\s*第?\d{1,3}(?:/\d+)?[页頁]?\s*[)）\]】]|[-_ ]*第\s*\w{1,3}\s*[页頁])$"
)


def find_part(tree: HtmlElement, url: str, title: str) -> Part | None:
    """Where the page's pager leads to an address that differs from its own by a page number alone."""
    neighbours = {series for target in _pager(tree, url) for series, _ in _readings(target)}
    for series, number in _readings(url):
        if series in neighbours:
            return Part(series, number, _NUMBERED.sub("", title) or title)
    return None


def is_pager_link(link: HtmlElement, text: str) -> bool:
    """Whether the link turns the page. A menu has a 首页 too."""
    return bool(_PAGER.fullmatch(text)) and "首" not in text


def has_scripted_pager(tree: HtmlElement, links: dict[str, Lead]) -> bool:
    if any(lead.role is Role.PAGE and url.startswith("http") for url, lead in links.items()):
        return False
    return any(text.strip() in ("下一页", "加载更多") for text in tree.itertext())


def _pager(tree: HtmlElement, url: str) -> Iterator[str]:
    for link in tree.iterfind(".//a[@href]"):
        if _PAGER.fullmatch(link.text_content()[:40]):
            with suppress(ValueError):
                if (target := urldefrag(urljoin(url, link.get("href", "").strip())).url) != url:
                    yield target


def _readings(url: str) -> Iterator[tuple[str, int]]:
    """The series and number that the address may stand for. `/12.html` may be a first page, or a twelfth."""
    _, _, path, query, _ = urlsplit(url)
    yield f"{path.rstrip('/')}?{query}", 0
    if found := _IN_QUERY.search(query):
        yield f"{path.rstrip('/')}?{_IN_QUERY.sub('', query).lstrip('&')}", int(found[1])
    elif found := _IN_PATH.search(path):
        yield f"{_IN_PATH.sub('', path).rstrip('/')}?{query}", int(found[1])
