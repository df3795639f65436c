"""Read the addresses and the markup that a page's scripts spell out, without running them."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from lxml.etree import XPath
from lxml.html import HtmlElement

from crawler.reading.markup import parse, text_of

MAX_REDIRECT = 600
"""Characters. A longer script does more than send the reader on."""
MAX_ENTRY = 400
"""Characters. What holds more is a part of the page, and not the text of a link."""
UNKNOWN = "\ue000"
"""Stands in written markup for what only running the script would tell."""

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TERM = rf"{_STRING}|[\w$.]*+\((?:[^()\n]|\([^()\n]*+\))*+\)|[\w$.\[\]]++"
_SUM = rf"(?:{_TERM})(?:\s*+\+\s*+(?:{_TERM}))*+"
_TERMS = re.compile(_TERM)
_STATEMENT = re.compile(
    rf"(?:document\.write(?:ln)?\s*\((?P<writes>)|"
    rf"(?P<goes>\blocation(?:\.href)?\s*=|(?:\blocation\.(?:replace|assign)|\bwindow\.navigate)\s*\()|"
    rf"(?P<opens>(?:\bwindow\.|(?<![\w.]))open\s*\()|"
    rf"(?<![\w$.])(?P<name>[\w$]++)\s*+(?P<adds>\+)?=(?=\s*+['\"]))\s*+(?P<sum>{_SUM})"
)
_COMMENT = re.compile(r"^[ \t]*+(?://.*|/\*(?:[^*]|\*(?!/))*+)", re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_PAGE_ARGUMENT = re.compile(
    r"""[(,]\s*(["'])([^\s"'<>]+\.(?:[sjx]?html?|aspx?|jsp|php|pdf|docx?)(?:\?[^\s"']*)?)\1\s*[,)]"""
)
_PATH_ARGUMENT = re.compile(
    r"""(?:go|jump|open|link|url|view|detail)\w{0,20}\(\s*(["'])((?:https?:/|\.{0,2})/[^\s"']+)\1\s*[,)]""",
    re.I,
)
_ON_A_CONDITION = re.compile(r"\bif\s*\(|&&|click")
_COUNTS_PAGES = re.compile(r"countPage|PageCount")
_UNPRINTABLE = re.compile("[\x00-\x1f\ufffe\uffff]")
_CLICKABLE = XPath("//@onclick/.. | //a[contains(@href, '(') or contains(@href, 'location')]")
_TIMER = re.compile(rf"set(?:Timeout|Interval)\s*\(\s*({_STRING})")


def link_clicks(tree: HtmlElement) -> None:
    """Make a plain link of whatever opens a written address when it is clicked."""
    for element in _CLICKABLE(tree):
        target = element.get("href", "").strip()
        if target.lower().startswith("javascript:") or target in ("", "#", "###"):
            address = _clicked_address(
                f"{element.get('onclick', '')};{_UNPRINTABLE.sub('', unquote(target))}"
            )
            if address and element.tag in ("a", "area"):
                element.set("href", address)
            elif address and element.find(".//a[@href]") is None and len(text_of(element)) <= MAX_ENTRY:
                link = element.makeelement("a", {"href": address})
                link.text, element.text = element.text, None
                link.extend(list(element))
                element.append(link)
            elif address:
                element.append(element.makeelement("a", {"href": address}))


def _clicked_address(code: str) -> str | None:
    """Give the address that a click handler or a `javascript:` link opens, where it is written out."""
    for kind, value in _statements(code):
        if kind != "writes" and value and UNKNOWN not in value:
            return value
    found = _PAGE_ARGUMENT.search(code) or _PATH_ARGUMENT.search(code)
    return found[2] if found else None


def redirects(code: str) -> list[str]:
    """Give the addresses to which a short script sends every reader, and not only those on a phone."""
    if len(code) > MAX_REDIRECT or (_ON_A_CONDITION.search(code) and "else" not in code):
        return []
    code = "\n".join([code, *map(_text, _TIMER.findall(code))])
    return [value for kind, value in _statements(code) if kind == "goes" and value and UNKNOWN not in value]


def write_links(tree: HtmlElement) -> None:
    """Put the markup that `document.write` is given after its script, where it holds a whole link.

    A counted pager is left out, as its script also holds the links that it would write on other pages.
    """
    for script in list(tree.iter("script")):
        code = script.text or ""
        if "document.write" in code and "href" in code and not _COUNTS_PAGES.search(code):
            written = parse("".join(value for kind, value in _statements(code) if kind == "writes"))
            for link in written.iterfind(".//a[@href]"):
                if UNKNOWN in link.get("href", ""):
                    del link.attrib["href"]
            if written.find(".//a[@href]") is not None and (body := written.find("body")) is not None:
                body.tag = "span"
                script.addnext(body)


def _statements(code: str) -> Iterator[tuple[str, str]]:
    """Yield what the script writes, goes to and opens. Texts may be joined, and kept in variables."""
    variables: dict[str, str] = {}
    room = 20 * len(code)  # a script that doubles a text again and again would fill the memory
    for found in _STATEMENT.finditer(_COMMENT.sub("", code)):
        pieces = [
            _text(term) if term[0] in "'\"" else variables.get(term, UNKNOWN)
            for term in _TERMS.findall(found["sum"])
        ]
        if (room := room - sum(map(len, pieces))) < 0:
            return
        value = "".join(pieces)
        if name := found["name"]:
            variables[name] = (variables.get(name, UNKNOWN) if found["adds"] else "") + value
        else:
            yield ("goes" if found["goes"] else "opens" if found["opens"] else "writes"), value


def _text(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if code := escape[1] or escape[2]:
            return letter if (letter := chr(int(code, 16))).isprintable() else " "
        return " " if escape[3] in "nrt" else escape[3]

    return _ESCAPE.sub(character, literal[1:-1])
