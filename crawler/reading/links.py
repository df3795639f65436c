"""The addresses that a page leads to, the words that lead there, and what each is to the page."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from urllib.parse import unquote, urljoin

from lxml.etree import XPath
from lxml.html import HtmlElement
from w3lib.url import safe_url_string

from crawler.addresses.tracking import without_anchor
from crawler.outcomes import Lead, Role
from crawler.reading.items import RUN, Anchor, find_items
from crawler.reading.layout import is_named_aside
from crawler.reading.pagers import Counted, draws_pager, scripted_control, turns_page
from crawler.reading.scripts import UNKNOWN, redirects, write_links
from crawler.reading.sublists import find_sublists

MAX_URL_LENGTH = 2000
"""Longer addresses come from relative links that grow at every step, not from articles."""
MAX_LINK_TEXT = 100
"""Room for a headline. An unclosed link may hold the rest of the page."""

_RANKS = {role: rank for rank, role in enumerate(Role)}
_REFRESH_TARGET = re.compile(r"""url\s*=\s*["']?([^"']+)""", re.IGNORECASE)
_ORIGIN = r"https?://(?:(?:[a-z0-9-]{1,63}\.)*[a-z][a-z0-9-]{0,62}|127\.0\.0\.1)(?::[1-9]\d{0,3})?"
_PATH = r"/(?:[\w-][\w.-]*/)*(?:[\w-][\w.-]*)?(?:\?[\w=&.,:/+-]+)?"
_PLAIN_URL, _PLAIN_PATH = re.compile(_ORIGIN + _PATH, re.ASCII), re.compile(_PATH, re.ASCII)
_ANCHOR = re.compile(r"#\w*$")
_ROOT = re.compile(_ORIGIN + "/")
_PDF_SOURCES = XPath("//@pdfsrc", smart_strings=False)
_PAGE_FILE = re.compile(r"\.[sj]?html?$")
_NUMBERED = re.compile(r"\W*第?\d+[页頁]?\W*")
_FILE = re.compile(r"\.(?:pdf|docx?|wps|ofd)(?:$|[?#&])", re.IGNORECASE)
_VIEWED = re.compile(r"\.html?\?(?:[^#]*&)?file=([^&#]+)")
_PDF_IN_SCRIPT = re.compile(r"""(?<![+\s])\s*["']([^\s"'<>+]*[\w)]\.pdf)["']""", re.IGNORECASE)


def find_links(
    tree: HtmlElement,
    html: str,
    url: str,
    encoding: str,
    counted: Counted | None = None,
    *,
    is_list: bool = True,
) -> tuple[dict[str, Lead], bool]:
    """Map each absolute address, without its fragment, to its longest link text and its role.

    The second value says whether the page has further pages that only a browser can reach.
    """
    base = url
    for declared in islice(tree.iterfind(".//base[@href]"), 1):
        with suppress(ValueError):
            base = urljoin(url, declared.get("href", "").strip())
    resolve = resolver(base, encoding)
    if "document.write" in html:
        write_links(tree)
    anchors = [
        Anchor(element, address, " ".join(_link_text(element).replace(UNKNOWN, "").split())[:MAX_LINK_TEXT])
        for element, target in _targets(tree)
        if (address := resolve(target))
    ]
    onward = [anchor for anchor in anchors if anchor.address != url]
    pager = [anchor.element for anchor in onward if turns_page(*anchor, url, is_list=is_list)]
    is_followed = bool(pager or (counted and not counted.is_stuck))
    control = None if is_followed else scripted_control(tree, html, is_list=is_list)
    roles = dict.fromkeys(pager, Role.PAGE)
    items = {}
    if is_list:
        controls = pager or ([] if control is None else [control])
        items = find_items([anchor for anchor in onward if anchor.element not in roles], controls)
        if len(items) < RUN and not any(items.values()):  # a notice's attachments make no list
            items = {
                link: None for link, *named in onward if link in items and not _is_attached(link, *named)
            }
        sublists = () if controls else find_sublists({link: text for link, _, text in onward}, items)
        roles = dict.fromkeys(sublists, Role.SUBLIST) | dict.fromkeys(items, Role.ITEM) | roles

    links: dict[str, Lead] = {}

    def add(address: str | None, lead: Lead) -> None:
        if address and (known := links.get(address)):
            role = min(known.role, lead.role, key=_RANKS.__getitem__)
            links[address] = Lead(max(known.text, lead.text, key=len), role, known.date or lead.date)
        elif address:
            links[address] = lead

    for target, role in _forwards(tree, is_bare=is_list and not items):
        add(resolve(target), Lead(role=role))
    for element, address, text in anchors:
        role = roles.get(element) or (Role.FILE if _is_attached(element, address, text) else Role.OTHER)
        add(address, Lead(text, role, items.get(element)))
    for target, role in _embedded(tree, is_bare=is_list and not items):
        add(resolve(target), Lead(role=role))
    for target in counted.addresses if counted else ():
        add(resolve(target), Lead(role=Role.PAGE))
    if is_followed:
        return links, False
    is_drawn = is_list and draws_pager(tree, script_text(tree), len(items))
    return links, bool(counted or control is not None or is_drawn)


def script_text(tree: HtmlElement) -> str:
    return "\n".join(script.text or "" for script in tree.iter("script"))


def resolver(base: str, encoding: str) -> Callable[[str], str | None]:
    """Make the function that gives a link's absolute address, or None where it has no usable one."""
    # As in browsers, a query is sent in the page's encoding: GBK sites read no other.
    query_encoding = "utf-8" if encoding.lower().startswith(("utf", "ascii")) else encoding

    @cache
    def absolute(target: str) -> str:
        try:
            return safe_url_string(without_anchor(urljoin(base, target.strip())), query_encoding)
        except ValueError:
            return ""

    root = found[0] if (found := _ROOT.match(base)) else absolute("/") if base.startswith("http") else ""

    def resolve(target: str) -> str | None:
        # Most links need no escaping or joining, which would take a fifth of a page's reading.
        target = _ANCHOR.sub("", target) if "#" in target else target
        if root and _PLAIN_PATH.fullmatch(target):
            link = root + target[1:]
        elif (
            root
            and target.startswith("//")
            and _PLAIN_URL.fullmatch(whole := root[: root.index("/")] + target)
        ):
            link = whole
        else:
            link = target if _PLAIN_URL.fullmatch(target) else absolute(target)
        return link if 0 < len(link) <= MAX_URL_LENGTH else None

    return resolve


def _targets(tree: HtmlElement) -> Iterator[tuple[HtmlElement, str]]:
    """Yield whatever can be clicked, with the address that it opens."""
    for link in tree.iter("a", "area"):
        target = link.get("href")
        if target == "#":
            target = link.get("data-href", target)
        elif target is None or target.lstrip()[:11].lower() == "javascript:":
            target = link.get("data-href")
        if target is not None:
            yield link, target
    for option in tree.iter("option"):  # a pager's 转到第…页
        if _PAGE_FILE.search(target := option.get("value", "")) and _NUMBERED.fullmatch(option.text or ""):
            yield option, target


def _forwards(tree: HtmlElement, *, is_bare: bool) -> Iterator[tuple[str, Role]]:
    """Yield where the page sends its reader. One that has an article or entries of its own is no redirect."""
    role = Role.REDIRECT if is_bare else Role.OTHER
    for meta in tree.iterfind(".//meta[@http-equiv]"):
        # Within <noscript> it mostly leads to a request to turn scripts on.
        if (
            meta.get("http-equiv", "").lower() == "refresh"
            and next(meta.iterancestors("noscript"), None) is None
        ):
            yield from ((target, role) for target in _REFRESH_TARGET.findall(meta.get("content", "")))
    if is_bare:
        for code in tree.xpath("//script/text() | //body/@onload", smart_strings=False):
            yield from ((target, role) for target in redirects(code))


def _embedded(tree: HtmlElement, *, is_bare: bool) -> Iterator[tuple[str, Role]]:
    """Yield the files and pages that are shown within this one."""
    for element in tree.iter("frame", "iframe", "embed", "object"):
        source = element.get("data" if element.tag == "object" else "src", "")
        if viewed := _VIEWED.search(source):  # pdf.js
            with suppress(ValueError):
                yield urljoin(source, unquote(viewed[1])), Role.FILE
        elif _FILE.search(source) or (source and element.get("type") == "application/pdf"):
            yield source, Role.FILE
        elif source and element.tag in ("frame", "iframe"):
            yield source, Role.REDIRECT if is_bare and not _is_aside(element) else Role.OTHER
    yield from ((source, Role.FILE) for source in _PDF_SOURCES(tree))
    for script in tree.iter("script"):
        if ".pdf" in (code := script.text or ""):
            yield from ((source, Role.FILE) for source in _PDF_IN_SCRIPT.findall(code))


def _is_attached(link: HtmlElement, address: str, text: str) -> bool:
    """A download script hides the suffix, which the link's text then shows."""
    return bool(_FILE.search(address) or _FILE.search(text)) and not _is_aside(link)


def _is_aside(element: HtmlElement) -> bool:
    return any(map(is_named_aside, islice(element.iterancestors(), 4)))


def _link_text(link: HtmlElement) -> str:
    """Lists cut long headlines short and keep them whole in `title`. A picture speaks through its `alt`."""
    if len(link) == 0 and link.tag != "area":
        return max((link.text or "").strip(), link.get("title", ""), key=len)
    words = max(link.text_content().strip(), link.get("title", ""), key=len)
    return words or " ".join(part.get("alt", "") for part in link.iter("img", "area"))
