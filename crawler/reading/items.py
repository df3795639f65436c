"""Tell the entries of a page's own list from the links in its menus and side bars."""

from lxml.html import HtmlElement

from crawler.reading.dates import day_in
from crawler.reading.layout import is_named_aside


def find_items(
    links: list[tuple[HtmlElement, str, str]], pager: list[HtmlElement]
) -> dict[HtmlElement, str | None]:
    """Map each entry's link to the day beside it. A link comes with its address and its text."""
    return {
        link: day_in(next(link.iterancestors(), link).text_content()[:300].replace(text, ""))
        for link, _, text in links
        if (len(text) >= 6 or link.tag == "area") and not any(map(is_named_aside, link.iterancestors()))
    }
