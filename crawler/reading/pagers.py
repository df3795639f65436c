"""Find the further pages of a list or an article, and know a pager that only a browser can turn."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from crawler.reading.layout import is_named_aside
from crawler.reading.paging import are_one_series

AHEAD = 5
"""Pages that a counted pager offers at a time. All at once would spend a crawl's budget on lists."""

NEXT = re.compile(r"\W*(?:[下后後]一?[页頁]|next(?: page)?)\W*", re.IGNORECASE)
MORE = re.compile(
    r"\W*(?:[点點][击擊]|[继繼][续續]|[上下][拉滑]|[滚滾滑][动動])?(?:(?:加[载載]|[载載]入|查看|[显顯]示)更多\w{0,2}|"
    r"加[载載]下一[页頁]|load more)\W*",
    re.IGNORECASE,
)
_WORDED = re.compile(
    r"\W*(?:[上下前后後]一?[页頁]|[尾末][页頁]|最[后後]一?[页頁]|第\s*\d+\s*[页頁]|(?:[点點][击擊])?加[载載]更多|"
    r"(?:next|prev(?:ious)?)(?: page)?)\W*",
    re.IGNORECASE,
)
_BARE = re.compile(r"\W*\d{1,4}\W*|[<>«»‹›]{1,2}")
_SHEET = re.compile(r"[上下]一版|第?\s*[A-Z]?\d{1,3}\s*版(?:\W.{0,12})?")
_BOX = re.compile(
    r"(?<![a-z])(?:page[sr]?|paging|fenye\d?|fy)(?![a-z])|pagina|page_?(?:bar|nav|list|box|div)", re.I
)
_ONLY_PAGE = re.compile(r"共\s*[01]\s*[页頁]|(?<!\d)1\s*/\s*1(?!\d)")
_NUMBER = r"""\s*+["']?(\d{1,5})["']?\s*+"""
_CALL = re.compile(
    rf"""[Pp]age\w{{0,12}}\s*\(\s*+(["'][^\d"'][^"']*["']\s*,)?{_NUMBER},{_NUMBER},"""
    r"""\s*["']([\w./-]+)["']\s*,\s*["']\.?([sjx]?html?|jsp|php|aspx?)["']"""
)
_COUNT = re.compile(rf"\b(?:countPage|page_?[Cc]ount|total_?[Pp]ages?)\s*[=:]{_NUMBER}")
_CURRENT = re.compile(rf"\b(?:cur(?:r|rent)?_?[Pp]age|pageIndex|pageNo)\s*[=:]{_NUMBER}")
_NAME = re.compile(
    r"""["'/]([\w-]+?)(?:["']\s*\+\s*["'])?_["']\s*\+[^"'\n]{1,40}["']\.(?:["']\s*\+\s*["'])?(\w{3,5})"""
)
_NAME_ARGUMENTS = re.compile(r"""Page\w*\s*,\s*["']([\w-]+)["']\s*,\s*["']([sj]?html?)["']""")
_PLUGIN = re.compile(r"laypage|\.(?:pagination|paging|pager|jpage|createPage)\s*\(|createPage\w*\s*\(", re.I)
_SCROLLING = (
    re.compile(
        r"""onscroll|["']scroll["']|\.scroll\s*\(|IntersectionObserver|infinite_?scroll|dropload""", re.I
    ),
    re.compile(r"fetch\s*\(|\$\.(?:ajax|get|post)|XMLHttpRequest|axios|infinite_?scroll", re.I),
    re.compile(r"page|offset\s*[=:+]|cursor", re.I),
)
"""A script that loads on scrolling has all three. One that only shows a button to the top has the first."""
_SECOND = "//*[self::a or self::button or @onclick or @data-page][normalize-space() = '2']"
_RECORDS = re.compile(r"totalRecord\W{1,4}(\d{1,9})", re.IGNORECASE)


class Counted(NamedTuple):
    """A pager that a script writes from a count of pages, as TRS does."""

    addresses: list[str]
    """Of the first page and the next few, relative to this one."""
    is_stuck: bool = False
    """Whether there are more pages, whose name the script does not give."""


def counted_pager(code: str, url: str) -> Counted | None:
    """Read `createPageHTML(9, 0, "index", "html")`, or the variables `currentPage` and `countPage`."""
    if call := _CALL.search(code):
        box, count, current, name, suffix = call.groups()
    elif "age" in code and (total := _COUNT.search(code)) and (place := _CURRENT.search(code)):
        box, count, current = None, total[1], place[1]
        if not (named := _NAME.search(code) or _NAME_ARGUMENTS.search(code)):
            is_stuck = int(count) > max(int(current), 1)
            # Other scripts begin with such values, and learn the true count from the server.
            return Counted([], is_stuck) if is_stuck or "countPage" in total[0] else None
        name, suffix = named.groups()
    else:
        return None
    own = re.search(rf"/{re.escape(name.rpartition('/')[2])}_(\d{{1,5}})\.\w+$", urlsplit(url).path)
    # TRS counts from 0, so that the second page is index_1. Systems that name a box first count from 1.
    if box:
        numbers = list(range(max(int(current), 1) + 1, int(count) + 1)[:AHEAD])
    else:
        numbers = list(range((int(own[1]) if own else 0) + 1, int(count))[:AHEAD])
        if not own and int(current) == 1 < int(count):  # it may count either way
            numbers.append(int(count))
    first = [f"{name}.{suffix}"] if own else []
    return Counted(first + [f"{name}_{number}.{suffix}" for number in numbers])


def turns_page(link: HtmlElement, address: str, text: str, url: str, *, is_list: bool) -> bool:
    """Tell whether the link is one of a pager's. Calendars and picture shows have numbers too."""
    if len(text) > 20 or link.get("href", "").endswith("#"):
        return False
    if _WORDED.fullmatch(text) or (is_list and (_SHEET.fullmatch(text) or link.get("rel") == "next")):
        return True
    if not text:
        return any(holder.tag == "nextgroup" for holder in islice(link.iterancestors(), 1))
    return bool(_BARE.fullmatch(text)) and (
        are_one_series(address, url)
        or any(_is_box(box) or "下一页" in box.text_content() for box in _surroundings(link))
    )


def scripted_control(tree: HtmlElement, html: str, *, is_list: bool) -> HtmlElement | None:
    """Find a live 下一页, or a list's 加载更多, that has no address."""
    if not (is_list or any(word in html for word in ("下一页", "下一頁", "下页", "下頁"))):
        return None
    words = "contains(., '页') or contains(., '頁') or contains(., '更多') or contains(., 'ext') or contains(., 'ore')"
    for text in tree.xpath(f"//text()[{words}]"):
        if len(label := text.strip()) > 16 or not (
            NEXT.fullmatch(label) or (is_list and MORE.fullmatch(label))
        ):
            continue
        holder = text.getparent().getparent() if text.is_tail else text.getparent()
        control: HtmlElement = next(holder.iterancestors("a", "button"), holder)
        if _is_live(control, is_next=not MORE.fullmatch(label)):
            return control
    return None


def draws_pager(tree: HtmlElement, code: str, items: int) -> bool:
    """Tell whether a script is to draw a list's pager, or to turn it by bare numbers or by scrolling."""
    if records := _RECORDS.search(code):
        return int(records[1]) > items
    if _PLUGIN.search(code) or (items and all(sign.search(code) for sign in _SCROLLING)):
        return True
    for second in tree.xpath(_SECOND):
        if any(map(_is_box, islice(second.iterancestors(), 3))) and _is_live(second, is_next=False):
            return True
    empty = tree.xpath("//div[not(*[not(self::script)])][@id or script]")
    return tree.find(".//script") is not None and any(
        _is_box(box) and not (box.text or "").strip() for box in empty
    )


def _is_live(control: HtmlElement, *, is_next: bool) -> bool:
    target = control.get("href", "").strip().lower()
    near = [control, *islice(control.iterancestors(), 1)]
    if (
        control.tag in ("script", "title")
        or (target and not target.startswith(("#", "javascript:")))
        or any("disabled" in each.attrib or "disable" in each.get("class", "").lower() for each in near)
        or any(is_named_aside(box) and not _is_box(box) for box in islice(control.iterancestors(), 3))
    ):
        return False
    if not is_next:
        return True
    shown = " ".join(text for box in list(_surroundings(control))[-1:] for text in box.itertext())
    numbers = set(re.findall(r"\d+", shown))
    if _ONLY_PAGE.search(shown) or numbers == {"1"}:
        return False
    return control.tag == "button" or bool(target) or "onclick" in control.attrib or "2" in numbers


def _surroundings(control: HtmlElement) -> Iterator[HtmlElement]:
    """Yield the elements around a control that are small enough to be its pager."""
    for box in islice(control.iterancestors(), 3):
        if len(box) > 40 or len("".join(box.text_content().split())) > 120:
            return
        yield box


def _is_box(element: HtmlElement) -> bool:
    return bool(_BOX.search(f"{element.get('class', '')} {element.get('id', '')}"))
