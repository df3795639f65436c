"""Know a page for one part of an article that is split over several."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from lxml.html import HtmlElement

from crawler.addresses.tracking import as_path, without_anchor
from crawler.outcomes import Part

_PAGER = re.compile(
    r"\W*(?:[上下前后後]一?[页頁]|[首尾末][页頁]|第?\s*\d{1,3}\s*[页頁]?|next|prev(?:ious)?)\W*", re.I
)
_IN_PATH = re.compile(r"(?:[_-]p?|/(?:page/)?)(\d{1,3})(?=(?:\.\w{2,5}|/)?$)")
_IN_QUERY = re.compile(r"(?:^|&)(?:p|pn|pg|page|page_?(?:no|num|index))=(\d{1,3})(?=&|$)", re.IGNORECASE)
_INDEX = re.compile(r"/(?:index|default)(?:\.\w+)?(?=\?)")
_NUMBERED = re.compile(
    r"\s*(?:[(（\[【]\s*第?\d{1,3}(?:/\d+)?[页頁]?\s*[)）\]】]|[-_ ]*第\s*\w{1,3}\s*[页頁])$"
)


def find_part(tree: HtmlElement, url: str, title: str, written: list[str]) -> Part | None:
    """Where the page's pager leads to an address that differs from its own by a page number alone.

    `written` holds the addresses of a pager that a script writes.
    """
    neighbours = {series for target in _pager(tree, url, written) for series, _ in _readings(target)}
    if not neighbours:
        return None
    for series, number in _readings(url):
        if series in neighbours:
            return Part(series, number, _NUMBERED.sub("", title) or title)
    return None


def are_one_series(address: str, other: str) -> bool:
    """Tell whether two addresses differ by a page number alone."""
    first, second = ({_INDEX.sub("", series) for series, _ in _readings(each)} for each in (address, other))
    return not first.isdisjoint(second)


def _pager(tree: HtmlElement, url: str, written: list[str]) -> Iterator[str]:
    shown = [
        link.get("href", "")
        for link in tree.iter("a")
        if _PAGER.fullmatch((link.text_content() if len(link) else link.text or "")[:40])
    ]
    for address in shown + written:
        with suppress(ValueError):
            if (target := without_anchor(urljoin(url, address.strip()))) != url:
                yield target


def _readings(url: str) -> Iterator[tuple[str, int]]:
    """The series and number that the address may stand for. `/12.html` may be a first page, or a twelfth."""
    _, _, path, query, _ = urlsplit(as_path(url))
    yield f"{path.rstrip('/')}?{query}", 0
    if found := _IN_QUERY.search(query):
        yield f"{path.rstrip('/')}?{_IN_QUERY.sub('', query).lstrip('&')}", int(found[1])
    elif found := _IN_PATH.search(path):
        yield f"{_IN_PATH.sub('', path).rstrip('/')}?{query}", int(found[1])
