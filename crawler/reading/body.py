"""An article's running text: the prose under its headline, or else what trafilatura makes of the page."""

import re
import warnings
from copy import deepcopy

from lxml.etree import strip_elements, strip_tags
from lxml.html import HtmlElement

from crawler.reading.layout import Body
from crawler.reading.markup import UNSEEN
from crawler.reading.notices import without_notices

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")  # for a downloader that we never use
    import trafilatura

_CHROME = "//nav | //button | //label | (//header | //footer)[not(ancestor::article or ancestor::main)]"
_INLINE = ("b", "em", "font", "i", "span", "strong", "u")
_TABLE_RULE = re.compile(r"[|\s-]+")

CHROME_LENGTH = 1000
"""Characters. A longer header or menu may be an unclosed tag that has swallowed the article."""
MANY_HEADLINES = 100
"""More than the sidebars of an article hold."""


def find_text(tree: HtmlElement, title: str, body: Body | None) -> str:
    """Give one line for each paragraph, list item or table row."""
    return "\n".join(without_notices(body.lines if body and body.lines else _extracted(tree, title)))


def _extracted(tree: HtmlElement, title: str) -> list[str]:
    # Its second opinions take most of its time, and on a page of links they find only more links.
    crowded = tree.xpath("count(//a[string-length(normalize-space()) >= 10])") > MANY_HEADLINES
    extracted = trafilatura.extract(_prepared(tree), include_comments=False, fast=crowded) or ""
    lines = [
        _plain(line.strip()) for line in extracted.splitlines() if line and not _TABLE_RULE.fullmatch(line)
    ]
    return lines[1:] if lines[:1] == [title] else lines


def _prepared(tree: HtmlElement) -> HtmlElement:
    """On a short page trafilatura falls back on all the text, menus included, and breaks it at every tag."""
    copy = deepcopy(tree)
    strip_elements(copy, "svg", "img", "link", "input", UNSEEN, with_tail=False)
    if hidden := copy.xpath("//body//*[@hidden]"):
        whole = copy.xpath("string-length(normalize-space(//body))")
        for element in hidden:
            if element.xpath("string-length(normalize-space())") < min(whole / 3, CHROME_LENGTH):
                element.drop_tree()
    for element in copy.xpath(_CHROME):
        if len("".join(element.text_content().split())) <= CHROME_LENGTH:
            element.drop_tree()
    for paragraph in copy.findall(".//p"):
        strip_tags(paragraph, *_INLINE)
    return copy


def _plain(line: str) -> str:
    """Without the bars that trafilatura draws around a table's cells."""
    if line.startswith("|") and line.endswith("|"):
        return " ".join(line.replace("|", " ").split())
    return line
