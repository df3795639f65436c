"""Find the lists that the blocks of a section's front page are excerpts of."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import islice

from lxml.html import HtmlElement

from crawler.reading.layout import HEADLINE, is_named_aside

BLOCK_DEPTH = 5
"""Elements from a block's 更多 or heading up to the block."""
BLOCK_LINKS = 8
"""Links of a block beside its entries: its heading, its tabs and their 更多. A menu brings more."""

_MORE = re.compile(r"\W*(?:(?:查看|点击|點擊)?更多\w{0,2}|(?:read )?more|查看全部)\W*", re.IGNORECASE)
_HEADING = re.compile(r"(?<![a-z])(?:h[2-4]|hd|head|tit|title|more)(?![a-z])", re.IGNORECASE)
_CONTENT = re.compile(r"main|content", re.IGNORECASE)
_MENU = re.compile(r"menu|nav|head|foot|crumb|bread|position|location", re.IGNORECASE)


def find_sublists(texts: Mapping[HtmlElement, str], items: Collection[HtmlElement]) -> set[HtmlElement]:
    """Give the links that head a block of the page's own entries, or lead to more of them.

    `texts` has every link of the page. A single heading may as well name the section above, so it takes two.
    A page without entries may be there only to name its sub-lists.
    """
    entries = Counter(box for link in items for box in link.iterancestors())
    if not entries:
        return {link for link in texts if texts[link] and _is_in_content(link)}
    others = [link for link in texts if link not in items]
    beside = Counter(box for link in others for box in link.iterancestors())
    foreign = {box for link in others if len(texts[link]) > HEADLINE for box in link.iterancestors()}
    more, headings = set(), {}
    for link in others:
        around = list(islice(link.iterancestors(), BLOCK_DEPTH))
        block = next((box for box in around if entries[box] or box in foreign), None)
        if block is None or block.tag == "body" or entries[block] < 2 or beside[block] > BLOCK_LINKS:
            continue
        if _MORE.fullmatch(texts[link]):
            more.add(link)
        elif any(_HEADING.search(_names(part)) for part in (link, *around[:2])):
            headings[link] = block
    return more | (set(headings) if len(set(headings.values())) > 1 else set())


def _is_in_content(link: HtmlElement) -> bool:
    around = [box for box in link.iterancestors() if box.tag not in ("body", "html")]
    return any(_CONTENT.search(_names(box)) for box in around) and not any(
        is_named_aside(box) or _MENU.search(_names(box)) for box in around
    )


def _names(element: HtmlElement) -> str:
    return f"{element.tag!s} {element.get('class', '')} {element.get('id', '')}"
