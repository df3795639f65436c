"""Parse HTML as it is found in the wild."""

import re

from lxml.etree import ParserError, strip_elements
from lxml.html import HtmlElement, HTMLParser, document_fromstring

# libxml2 drops all that follows an early end tag, where browsers read on.
END_TAGS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PARSER = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)


def parse(html: str) -> HtmlElement:
    try:
        tree = document_fromstring(END_TAGS.sub("", _CONTROLS.sub("", html)).encode(), parser=_PARSER)
    except ParserError:  # nothing but white space and comments
        return document_fromstring("<html></html>")
    strip_elements(tree, "style", "template", with_tail=False)
    return tree


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())
