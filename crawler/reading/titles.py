"""An article's own title, without the channel and site names that <title> adds."""

import re

from lxml.html import HtmlElement

from crawler.reading.markup import text_of

# A hyphen inside a Latin word or a number, as in GPT-4, divides nothing.
_SEPARATOR = re.compile(r"_|\||\s[-–—]\s|--|(?<![A-Za-z0-9])-(?![0-9])|-(?![A-Za-z0-9])")
_EDIT_LINK = re.compile(r"\s*\[[^]]{1,20}]$")  # which wikis put in their headings
_NOT_LETTERS = re.compile(r"[\W_]+")


def find_title(tree: HtmlElement) -> str:
    tab = next((text_of(title) for title in tree.xpath("//title[not(ancestor::svg)]")), "")
    parts = [part.strip() for part in _SEPARATOR.split(tab)]
    longest = max(parts, key=len)
    headings = [_EDIT_LINK.sub("", text_of(heading)) for heading in tree.iter("h1", "h2")]
    headings = [heading for heading in headings if _letters(heading)]
    # Most tabs open with the headline. Those that open with the site's name go on to a longer heading.
    tab_letters = _letters(tab)
    repeated = [
        heading
        for heading in headings
        if tab_letters.startswith(_letters(heading))
        or (_letters(heading) in tab_letters and len(heading) > 2 * len(parts[0]))
    ]
    if repeated and (len(best := max(repeated, key=len)) >= len(longest) / 2 or best == parts[0]):
        return best
    if not parts[0]:
        return next(iter(headings), longest)
    return parts[0] if len(parts[0]) >= len(longest) / 2 else longest


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)
