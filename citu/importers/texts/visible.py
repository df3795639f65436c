"""All the text that a browser would show of some HTML, a line for each paragraph, item or table row."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from lxml.etree import HTMLParser

from crawler.reading.markup import END_TAGS

_INLINE = frozenset(
    {"a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "mark", "nobr"}
    | {"o:p", "q", "ruby", "rt", "rp", "s", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "wbr"}
)
_UNSEEN = frozenset({"title", "script", "style", "template", "noscript", "svg", "select", "rt", "rp", "xml"})
_AROUND = frozenset({"nav", "aside", "footer", "button"})
_CELL = "\0"
"""Parts two cells until the source's own line breaks are gone."""
_HIDDEN = re.compile(r"display\s*:\s*none")
_WRAPPED = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])[ \t]*\n\s*(?=[\u3000-\u9fff\uff00-\uffef])")


@dataclass(frozen=True, slots=True)
class Shown:
    text: str
    is_content: bool
    """False for a menu, a footer or what is hidden at first."""
    is_link: bool


def visible_lines(html: str) -> list[Shown]:
    target = _Lines()
    # No tree is built, so that neither the depth of unclosed tags nor the length of a text cuts it short.
    parser = HTMLParser(target=target, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    parser.feed(b"<html>" + END_TAGS.sub("", html).encode(errors="replace"))
    parser.close()
    return target.lines


class _Lines:
    """What lxml calls as it parses."""

    def __init__(self) -> None:
        self.lines: list[Shown] = []
        self._pieces: list[str] = []
        self._open: list[str] = []
        self._within: Counter[str] = Counter()
        self._is_content = self._is_plain = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._part(tag)
        if tag in _UNSEEN:
            role = "unseen"
        elif tag in _AROUND or "hidden" in attributes or _HIDDEN.search(attributes.get("style") or ""):
            role = "around"
        else:
            role = "link" if tag == "a" and "href" in attributes else "pre" if tag == "pre" else ""
        self._open.append(role)
        self._within[role] += 1

    def end(self, tag: str) -> None:
        self._part(tag)
        if self._open:
            self._within[self._open.pop()] -= 1

    def data(self, text: str) -> None:
        if not self._within["unseen"]:
            self._pieces.append(text)
            if not text.isspace():
                self._is_content |= not self._within["around"]
                self._is_plain |= not self._within["link"] and any(map(str.isalpha, text))

    def close(self) -> None:
        self._part("html")

    def _part(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._pieces.append(_CELL)
        elif tag not in _INLINE and self._pieces:
            text = "".join(self._pieces)
            for part in text.splitlines() if self._within["pre"] else [_WRAPPED.sub("", text)]:
                if words := " ".join(part.replace(_CELL, " ").split()):
                    self.lines.append(Shown(words, self._is_content, not self._is_plain))
            self._pieces.clear()
            self._is_content = self._is_plain = False
