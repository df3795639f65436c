"""A page as the lines that a reader sees, and the block of them that is the article under its headline."""

import re
from dataclasses import dataclass, field

from lxml.etree import iterwalk
from lxml.html import HtmlElement

MIN_BLOCK = 60
"""Characters of prose. In less, a caption or a footer could pass for the article."""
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
    | {"select", "textarea", "button", "rt", "rp"}
)
_ASIDE_TAGS = frozenset({"nav", "aside", "footer", "dialog"})
_ASIDE_NAME = re.compile(
    r"comment|(?<![a-z])(?:reply|foot|ads?(?![a-z])|nav|tags?(?![a-z])|rank|hot(?![a-z]))|footer|copyright|"
    r"share|relat(?:ed|e(?![a-z]))|recomm|side-?_?bar|breadcrumb|login|qrcode|advert|disclaim|editsection|"
    r"pagination|toolbar|popup"
)
_HIDDEN = re.compile(r"display\s*:\s*none")
_PROSE = re.compile(r"[。！？，；]|[\u3400-\u9fff][.,!?]")
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(slots=True)
class _Line:
    text: str
    linked: int
    """Characters inside links."""

    @property
    def is_link(self) -> bool:
        return self.linked > 0.7 * len(self.text) or (
            self.linked > 0.4 * len(self.text) and not _PROSE.search(self.text)
        )

    @property
    def prose(self) -> int:
        return len(self.text) - self.linked if not self.is_link and _PROSE.search(self.text) else 0


@dataclass(slots=True)
class _Block:
    element: HtmlElement
    start: int
    end: int = 0
    """Its lines are those from `start` up to here."""
    children: list["_Block"] = field(default_factory=list)


def article_lines(tree: HtmlElement, title: str) -> list[str] | None:
    """The block of prose that follows the headline, or None where the page is not laid out that plainly."""
    lines, blocks = _lay_out(tree)
    letters = _NOT_LETTERS.sub("", title)
    headlines = [
        place
        for place, line in enumerate(lines)
        if len(line.text) <= len(title) + 10 and _NOT_LETTERS.sub("", line.text) == letters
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

    near = [
        block
        for block in blocks
        if any(block.start - REACH <= place < block.end for place in headlines[:5])
        and prose_in(block) >= MIN_BLOCK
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
    listed = sum(line.linked for line in lines[first : best.end] if line.is_link and line.linked >= HEADLINE)
    if prose_in(best) < max(written[-1] / 3, listed):
        return None
    return [
        lines[place].text
        for place in range(first, best.end)
        if not aside[place]
        and not lines[place].is_link
        and (place >= best.start or prose[place] >= PARAGRAPH)
    ]


def _lay_out(tree: HtmlElement) -> tuple[list[_Line], list[_Block]]:
    """The lines in reading order, and the blocks that hold any, each after those within it."""
    lines: list[_Line] = []
    blocks: list[_Block] = []
    within = [_Block(tree, 0)]
    pieces: list[str] = []
    linked = links = preformatted = 0

    def end_line() -> None:
        nonlocal linked
        text = "".join(pieces)
        for part in text.splitlines() if preformatted else [text]:
            if words := " ".join(part.split()):
                lines.append(_Line(words, min(linked, len(words))))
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
    return lines, blocks


def _lays_out(cell: HtmlElement) -> bool:
    """Whether a table's cell is a part of the page rather than a value in a row."""
    return len(cell) > 1 and len(cell.text_content()) > 200


def _asides(blocks: list[_Block], lines: list[_Line], prose: list[int], headlines: list[int]) -> list[bool]:
    """For each line, whether it is in a menu, among comments, hidden, or an entry in a list of other pages."""
    aside = [False] * len(lines)
    # A wrapper may be named "has-sidebar": what holds the headline or the first paragraphs is no aside.
    opening = [place for place, amount in enumerate(prose) if amount >= PARAGRAPH][:3]
    total = sum(prose)
    for block in blocks:
        marked = [child for child in block.children if _is_teaser(child, lines)]
        if len(marked) < 3 or len(marked) < len(block.children) / 2:
            marked = []
        if is_named_aside(block.element):
            share = sum(prose[block.start : block.end]) / (total or 1)
            leads = any(block.start <= place < block.end for place in (*headlines[:5], *opening))
            if share < (0.3 if leads else 0.95):
                marked = [block]
        for part in marked:
            aside[part.start : part.end] = [True] * (part.end - part.start)
    return aside


def is_named_aside(element: HtmlElement) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')}".lower()
    return bool(
        element.tag in _ASIDE_TAGS or _ASIDE_NAME.search(names) or _HIDDEN.search(element.get("style", ""))
    )


def _is_teaser(block: _Block, lines: list[_Line]) -> bool:
    """A few lines, of which one of the first is a linked headline."""
    opening = lines[block.start : min(block.end, block.start + 3)]
    return 1 < block.end - block.start <= 10 and any(
        line.is_link and line.linked >= HEADLINE for line in opening
    )
