"""A page as the lines that a reader sees, and the block of them that is the article under its headline."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from lxml.etree import iterwalk
from lxml.html import HtmlElement

from crawler.reading.markup import UNSEEN
from crawler.reading.notices import RELATED

MIN_BLOCK = 60
"""Characters of prose. In less, a caption or a footer could pass for the article."""
MIN_NOTICE = 15
"""As many in a block that follows a headline and its dateline at once."""
REACH = 40
"""Lines between a headline and its article: dateline, sharing buttons, a summary."""
CORE = 0.85
"""A block with this share of its parent's prose is the article, and the rest is its surroundings."""
LINE_COST = 3
"""Characters of prose that it takes to make up for a line without any."""
PARAGRAPH = 40
"""Characters of prose. A line with as many between the headline and the block is the article's summary."""
HEADLINE = 8
"""Linked characters. Fewer make a menu item or a name."""

_INLINE = frozenset(
    {"a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font", "i", "img"}
    | {"ins", "kbd", "mark", "nobr", "o:p", "q", "ruby", "s", "samp", "small", "span", "strike", "strong"}
    | {"sub", "sup", "time", "tt", "u", "var", "wbr"}
)
_UNSEEN = frozenset(
    {"head", "title", "script", "noscript", "svg", "iframe", "object", "video", "audio", "canvas"}
    | {"select", "textarea", "button", "rt", "rp", UNSEEN}
)
_ASIDE_TAGS = frozenset({"nav", "aside", "footer", "dialog"})
_ASIDE_NAME = re.compile(
    r"comment|(?<![a-z])(?:reply|foot|ads?(?![a-z])|nav|tags?(?![a-z])|rank|hot(?![a-z]))|footer|copyright|"
    r"share|relat(?:ed|e(?![a-z]))|recomm|side-?_?bar|breadcrumb|login|qrcode|advert|disclaim|editsection|"
    r"pagination|toolbar|popup"
)
_DAY = re.compile(r"(?:19|20)\d\d\s*[-/.年]\s*\d\d?\s*[-/.月]\s*\d")
_STAMPED = re.compile(r"[时時][间間]|日期|[来來]源|[发發][布佈表]|\d:\d\d|^\W*\d[\d\W年月日]+$")
_PROSE = re.compile(r"[。！？，；]|[\u3400-\u9fff][.,!?]")
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(slots=True)
class Line:
    text: str
    linked: int
    """Characters inside links."""
    element: HtmlElement
    """The smallest block that holds it."""
    is_link: bool = field(init=False)
    prose: int = field(init=False)
    """Characters of running text."""

    def __post_init__(self) -> None:
        length = len(self.text)
        is_prose = self.linked <= 0.7 * length and _PROSE.search(self.text)
        self.is_link = not is_prose and self.linked > 0.4 * length
        self.prose = length - self.linked if is_prose else 0

    @property
    def is_headline(self) -> bool:
        """Whether it is the linked headline of another page."""
        return self.is_link and self.linked >= HEADLINE

    @property
    def is_dateline(self) -> bool:
        return not (self.prose or self.is_headline) and bool(
            _DAY.search(self.text) and _STAMPED.search(self.text)
        )


@dataclass(slots=True)
class _Block:
    element: HtmlElement
    start: int
    end: int = 0
    """Its lines are those from `start` up to here."""
    children: list["_Block"] = field(default_factory=list)


class Layout(NamedTuple):
    lines: list[Line]
    blocks: list[_Block]

    def plain_list(self) -> list[str]:
        """Give the linked headlines of a page that has many, and no paragraph that could be an article's."""
        headlines = [line for line in self.lines if line.is_headline]
        prose = [line.prose for line in self.lines]
        linked = sum(line.linked for line in headlines)
        is_plain = len(headlines) >= 10 and max(prose) < PARAGRAPH and 5 * sum(prose) < linked
        return [line.text for line in headlines] if is_plain else []


class Body(NamedTuple):
    """What stands under a headline."""

    lines: list[str]
    is_dated: bool
    """Whether a dateline stands between the two."""


def article_body(layout: Layout, title: str) -> Body | None:
    """The block of prose that follows the headline, or None where the page is not laid out that plainly."""
    lines, blocks = layout
    letters = letters_of(title)
    headlines = [
        place
        for place, line in enumerate(lines)
        if len(line.text) <= len(title) + 10 and letters_of(line.text) == letters
    ]
    if not letters or not headlines:
        return None
    prose = [line.prose if place > headlines[0] else 0 for place, line in enumerate(lines)]
    for place in headlines:
        prose[place] = 0
    aside = _asides(blocks, lines, prose, headlines)
    # Running totals, so that a block's figures are one subtraction.
    written, worth = [0], [0.0]
    for line, amount, is_aside in zip(lines, prose, aside, strict=True):
        written.append(written[-1] + (0 if is_aside else amount))
        worth.append(worth[-1] + (amount if amount and not is_aside else -LINE_COST - line.linked / 2))

    def prose_in(block: _Block) -> int:
        return written[block.end] - written[block.start]

    datelines = [
        place
        for headline in headlines[:5]
        for place in range(headline + 1, min(headline + 4, len(lines)))
        if lines[place].is_dateline and not any(line.is_headline for line in lines[headline + 1 : place + 2])
    ]

    def is_notice(block: _Block) -> bool:
        return any(
            block.start - 4 <= place < block.end and written[min(place + 5, block.end)] > written[place]
            for place in datelines
        )

    near = [
        block
        for block in blocks
        if (prose_in(block) >= MIN_BLOCK or (prose_in(block) >= MIN_NOTICE and is_notice(block)))
        and any(block.start - REACH <= place < block.end for place in headlines[:5])
    ]
    if not near:
        return None
    best = max(near, key=lambda block: worth[block.end] - worth[block.start])
    while (core := max(best.children, key=prose_in, default=None)) and (
        prose_in(core) >= CORE * prose_in(best) and core.end - core.start > 1
    ):
        best = core
    if best.end - best.start == 1 and prose_in(best) < written[-1] / 2:  # a summary, or one paragraph of many
        return None
    first = 1 + max(place for place in headlines if written[place] <= written[best.start])
    is_dated = is_notice(best)
    # What is listed below a dated notice's last sentence is related to it.
    end = written.index(written[best.end]) if is_dated else best.end
    listed = sum(line.linked for line in lines[first:end] if line.is_headline)
    if prose_in(best) < max(written[-1] / 3, listed):
        return None
    last = next((place for place in range(end, best.end) if lines[place].is_headline), best.end)
    last = last if prose_in(best) < 5 * MIN_BLOCK else best.end  # a long text may go on with a table
    kept = [
        lines[place].text
        for place in range(first, last)
        if not aside[place]
        and not lines[place].is_link
        and (place >= best.start or prose[place] >= PARAGRAPH)
    ]
    return Body(kept, is_dated)


def letters_of(text: str) -> str:
    """Drop the spaces and signs, in which two spellings of one headline may differ."""
    return _NOT_LETTERS.sub("", text)


def lay_out(tree: HtmlElement) -> Layout:
    """The lines in reading order, and the blocks that hold any, each after those within it."""
    lines: list[Line] = []
    blocks: list[_Block] = []
    within = [_Block(tree, 0)]
    pieces: list[str] = []
    linked = links = preformatted = 0

    def end_line() -> None:
        nonlocal linked
        text = "".join(pieces)
        for part in text.splitlines() if preformatted else [text]:
            if words := " ".join(part.split()):
                lines.append(Line(words, min(linked, len(words)), within[-1].element))
        pieces.clear()
        linked = 0

    walk = iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        tag, opens = element.tag, event == "start"
        step = 1 if opens else -1
        text = element.text if opens else element.tail
        if tag in _UNSEEN:
            if opens:
                walk.skip_subtree()
                continue
        elif tag == "a":
            links += step * (element.get("href") is not None)
        elif tag in ("td", "th") and not _lays_out(element):
            pieces.append(" ")
        elif tag not in _INLINE:
            if pieces:
                end_line()
            preformatted += step * (tag == "pre")
            if opens:
                within.append(_Block(element, len(lines)))
            elif (block := within.pop()).start < len(lines):
                block.end = len(lines)
                within[-1].children.append(block)
                blocks.append(block)
        if text:
            pieces.append(text)
            linked += len(text.strip()) if links else 0
    return Layout(lines, blocks)


def _lays_out(cell: HtmlElement) -> bool:
    """Whether a table's cell is a part of the page rather than a value in a row."""
    return len(cell) > 1 and len(cell.text_content()) > 200


def _asides(blocks: list[_Block], lines: list[Line], prose: list[int], headlines: list[int]) -> list[bool]:
    """For each line, whether it is in a menu, among comments, hidden, or an entry in a list of other pages."""
    aside = [False] * len(lines)
    # A wrapper may be named "has-sidebar": what holds the headline or the first paragraphs is no aside.
    opening = [place for place, amount in enumerate(prose) if amount >= PARAGRAPH][:3]
    total = sum(prose)
    for block in blocks:
        marked = [child for child in block.children if _is_teaser(child, lines)]
        if len(marked) < 3 or len(marked) < len(block.children) / 2:
            marked = []
        if (
            block.element.tag == "dl"
            and sum(line.is_headline for line in lines[block.start : block.end]) >= 3
        ):
            marked = (
                [block] if lines[block.start].is_headline or lines[block.start + 1].is_headline else marked
            )
        if is_named_aside(block.element) or block.element.get("hidden") is not None:
            share = sum(prose[block.start : block.end]) / (total or 1)
            leads = any(block.start <= place < block.end for place in (*headlines[:5], *opening))
            if share < (0.95 if not leads else 0.6 if "hidden" in block.element.attrib else 0.3):
                marked = [block]
        for part in marked:
            aside[part.start : part.end] = [True] * (part.end - part.start)
    for place, line in enumerate(lines):
        if len(line.text) <= HEADLINE and RELATED.fullmatch(line.text):
            end = _end_of_related(lines, place)
            aside[place:end] = [True] * (end - place)
    return aside


def _end_of_related(lines: list[Line], heading: int) -> int:
    """Find the end of the evenly spaced entries under a heading such as 相关新闻. The article may go on there."""
    start = heading + 1
    if start == len(lines) or not lines[start].is_headline:
        return heading
    step = next((step for step, line in enumerate(lines[start + 1 : start + 4], 1) if line.is_headline), 1)
    while start < len(lines) and lines[start].is_headline:
        start += step
    return min(start, len(lines))


def is_named_aside(element: HtmlElement) -> bool:
    if element.tag in _ASIDE_TAGS:
        return True
    return bool(element.attrib) and _is_aside_name(f"{element.get('class', '')} {element.get('id', '')}")


@lru_cache(maxsize=4096)  # a site's pages share their names
def _is_aside_name(names: str) -> bool:
    return bool(_ASIDE_NAME.search(names.lower()))


def _is_teaser(block: _Block, lines: list[Line]) -> bool:
    """A few lines, of which one of the first is a linked headline."""
    opening = lines[block.start : min(block.end, block.start + 3)]
    return 1 < block.end - block.start <= 10 and any(line.is_headline for line in opening)
