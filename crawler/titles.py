"""An article's own title, without the channel and site names that <title> adds."""

import re

from lxml.html import HtmlElement

from crawler.markup import text_of

# A hyphen inside a Latin word or a number, as in GPT-4, divides nothing.
_SEPARATOR = re.compile(r"_|\||\s[-–—]\s|--|(?<![A-Za-z0-9])-(?![0-9])|-(?![A-Za-z0-9])")
_NOT_LETTERS = re.compile(r"[\W_]+")


def find_title(tree: HtmlElement) -> str:
    tab = next((text_of(title) for title in tree.xpath("//title[not(ancestor::svg)]")), "")
    longest_part = max((part.strip() for part in _SEPARATOR.split(tab)), key=len)
    headings = [text for heading in tree.iter("h1", "h2") if _letters(text := text_of(heading))]
    # A heading that the tab repeats is the title, unless it is the site's name, which the tab repeats last.
    tab_letters = _letters(tab)
    opening = [text for text in headings if tab_letters.startswith(_letters(text))]
    if opening and 2 * len(best := max(opening, key=len)) >= len(longest_part):
        return best
    inner = [text for text in headings if _letters(text) in tab_letters and len(text) >= len(longest_part)]
    if inner:
        return max(inner, key=len)
    first_part = _SEPARATOR.split(tab)[0].strip()
    if 2 * len(first_part) >= len(longest_part) and first_part:
        return first_part
    return (longest_part if first_part else "") or next(iter(headings), longest_part)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)
