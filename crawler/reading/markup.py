"""Parse HTML as it is found in the wild, and mark what its styles hide."""

import re

from lxml.etree import ParserError, strip_elements
from lxml.html import HtmlElement, HTMLParser, document_fromstring

UNSEEN = "unseen"
"""The tag given to a piece of text that no reader sees. A hidden box gets the attribute `hidden` instead."""
MAX_UNSEEN = {"div": 40} | dict.fromkeys(("p", "span", "font", "i", "em", "b", "u", "strong", "small"), 300)
"""Characters. A longer text may be the article, which a script shows once the page has loaded."""

# libxml2 drops all that follows an early end tag, where browsers read on. The older one that lxml has
# on Windows also stops at any end tag that opens the text.
END_TAGS = re.compile(r"</(?:body|html)\s*>|\A(?:\s*</[^<>]*>)+", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PARSER = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
_DATASTORE = re.compile(r"(?:<script[^<>]*>\s*)?(<datastore>.*?(?:</datastore>|\Z))(?:\s*</script>)?", re.S)
_WRAPPING = re.compile(r"<!\[CDATA\[|]]>|</?record>")
# Discuz strews its posts with strings in the colour of their background, and sets each poster's record beside them.
_DISCUZ = "//*[@class='jammer'] | //td[@class='pls'] | //div[@class='authi']"
_GONE = re.compile(r"display\s*:\s*none|(?:left|top)\s*:\s*-\d{4}", re.IGNORECASE)
_INVISIBLE = re.compile(
    r"visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?![.\d])|text-indent\s*:\s*-\d{4}", re.IGNORECASE
)
_MEDIA_RULES = re.compile(r"@media[^{@]*+\{(?:[^{}]*+\{[^{}]*+})*+")
_PLAIN_SELECTOR = re.compile(r"\s*[a-z]*([.#][\w-]+)\s*")


def parse(html: str) -> HtmlElement:
    if "<datastore>" in html:  # Hanweb keeps a list's entries in CDATA, for a script to show
        html = _DATASTORE.sub(lambda store: _WRAPPING.sub("", store[1]), html)
    try:
        tree = document_fromstring(END_TAGS.sub("", _CONTROLS.sub("", html)).encode(), parser=_PARSER)
    except ParserError:  # nothing but white space and comments
        return document_fromstring("<html></html>")
    _mark_hidden(tree)
    if "jammer" in html or "authi" in html:
        for element in tree.xpath(_DISCUZ):
            element.tag = UNSEEN
    strip_elements(tree, "style", "template", with_tail=False)
    return tree


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def _mark_hidden(tree: HtmlElement) -> None:
    rules = _hiding_rules(tree)
    styled = [(style.getparent(), style) for style in tree.xpath("//@style")]
    if rules:
        for names in tree.xpath("//@class | //@id" if any(name[0] == "#" for name in rules) else "//@class"):
            sign = "#" if names.attrname == "id" else "."
            # With a second class, such as "tab active", another rule may show it again.
            if (rule := rules.get(sign + names)) and "display" not in names.getparent().get("style", ""):
                styled.append((names.getparent(), rule))
    styled += [(flag.getparent(), "display:none") for flag in tree.xpath("//@hidden")]
    for element, style in styled:
        if (is_gone := _GONE.search(style)) or _INVISIBLE.search(style):
            is_piece = len(element) == 0 or (is_gone and element.find(".//a") is None)
            if is_piece and 0 < len(element.text_content().strip()) <= MAX_UNSEEN.get(element.tag, 0):
                element.tag = UNSEEN
            elif is_gone:
                element.set("hidden", "")


def _hiding_rules(tree: HtmlElement) -> dict[str, str]:
    """Map each class or id that the page's own style sheets hide on every screen to its declarations."""
    sheets = "".join(sheet.text or "" for sheet in tree.iter("style") if sheet.get("media") != "print")
    rules = {}
    for rule in _MEDIA_RULES.sub("", sheets).split("}"):
        selectors, _, style = rule.rpartition("{")
        if "display" in style or "hidden" in style or "-999" in style or "size:0" in style.replace(" ", ""):
            for selector in selectors.rpartition("*/")[2].split(","):
                if plain := _PLAIN_SELECTOR.fullmatch(selector):
                    rules[plain[1]] = style
    return {name: style for name, style in rules.items() if _GONE.search(style) or _INVISIBLE.search(style)}
