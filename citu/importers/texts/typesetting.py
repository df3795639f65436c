"""Undo typesetting: from the lines of printed pages back to paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from citu.importers.texts.printed import MIN_MEASURE, WIDE, Line, in_reading_order

SLACK = 2.5
"""Ems that a full line may leave free: punctuation takes the character before it to the next line."""
LETTER = 0.6
"""Ems, of a Latin letter or a digit."""
REACH = 3
"""Lines above and below that show where the right margin is."""
EDGE = 2
"""Lines at each end of a page that may be its head or foot."""
STRAY_SHARE = 0.05
"""Spaces to a Chinese character. A writer puts far fewer into sentences."""

_PROSE = re.compile("[，。]")
_STRAY_SPACE = re.compile(f"(?<=[{WIDE}、。]) (?=[{WIDE}、。])")
_SPACE_BESIDE = re.compile(f"(?<=[{WIDE}、。《》]) | (?=[{WIDE}、。《》])")
_WIDE = re.compile(f"[{WIDE}]")
_FIRST_WORD = re.compile(f"[^ {WIDE}]*")
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
_PAGE_NUMBER = re.compile(
    r"[-—–\s]*(?:第\s*)?\d{1,4}(?:\s*/\s*\d+)?\s*[页頁]?(?:\W*共\s*\d+\s*[页頁])?[-—–\s]*"
)
_BROWSER_FOOT = re.compile(r"\S+ \d+/\d+")
_BROWSER_HEAD = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? ?(?:[上下]午)? ?\d\d?:\d\d")
_ITEM = re.compile(
    r"[一二三四五六七八九十]+、|[(（][一二三四五六七八九十\d]+[)）]|第.{1,4}[章条條节節]\s|[•●■]|\d\d?[.．、] ?[^\d ]"
)
_CLAUSE_END = re.compile("[，。；、,.]")
_SENTENCE_END = tuple("。！？：!?")


def paragraphs(pages: list[list[Line]]) -> str:
    """One to a line."""
    lines = [line for page in _without_margins(pages) for line in _unspaced(in_reading_order(page))]
    if not lines:
        return ""
    usual = sorted(line.right - line.left for line in lines)[len(lines) * 4 // 5]
    pieces = []
    for place, line in enumerate(lines[:-1]):
        following = lines[place + 1]
        pieces.append(line.text)
        if not _runs_on(line, following, lines[max(place - REACH, 0) : place + REACH + 1], usual):
            pieces.append("\n")
        elif not (line.text.endswith("-") or _WIDE.search(line.text[-1] + following.text[0])):
            pieces.append(" ")
    return "".join(pieces) + lines[-1].text


def _runs_on(line: Line, following: Line, near: list[Line], usual: float) -> bool:
    """Whether the line was broken for want of room."""
    if line.text.endswith(_SENTENCE_END) or _ITEM.match(following.text):
        return False
    is_row = any(b.left - a.right > SLACK * line.size for a, b in pairwise(line.parts))
    if is_row and not _CLAUSE_END.search(line.text):
        return False
    is_indented = 0 < line.left - following.left <= SLACK * line.size
    width = line.right - (following.left if is_indented else line.left)
    if width < MIN_MEASURE * line.size or not 0.8 * line.size <= following.size <= 1.25 * line.size:
        return False
    if width < 0.85 * usual and not _CLAUSE_END.search(line.text + following.text):
        return False
    # Columns, quotations and text beside a picture each have a margin of their own.
    rights = [other.right for other in near if abs(other.left - line.left) <= SLACK * line.size]
    flush = sum(abs(right - line.right) < line.size / 2 for right in rights)
    if flush > (1 if _CLAUSE_END.search(line.text + following.text) else 2):
        rights = [
            right for right in rights if right - line.right < width / 2
        ]  # the others span several columns
    margin = max(rights)
    if following.left <= line.left:  # a centred heading has no margin of its own
        margin = max(margin, following.right)
    word = _FIRST_WORD.match(following.text)
    return margin - line.right <= line.size * (SLACK + LETTER * len(word[0] if word else ""))


def _unspaced(page: list[Line]) -> list[Line]:
    """Drop the spaces that text recognition strews among Chinese characters, on a page whose sentences show them."""
    prose = "\n".join(part.text for line in page for part in line.pieces if _PROSE.search(part.text))
    if len(_STRAY_SPACE.findall(prose)) < max(STRAY_SHARE * len(_WIDE.findall(prose)), 4):
        return page

    def closed(line: Line) -> str:
        cells = [line] if _PROSE.search(line.text) else line.pieces
        return " ".join(_SPACE_BESIDE.sub("", cell.text) for cell in cells)

    return [replace(line, text=closed(line)) for line in page]


def _without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Page numbers and running heads would land in the middle of the sentence that crosses the page."""
    pages = [page[:-2] if _is_stamped(page) else page for page in pages]
    edges = Counter(
        form
        for number, page in enumerate(pages)
        for form in {form for line in page[:EDGE] + page[-EDGE:] for form in _forms(line.text, number)}
    )
    running = {form for form, count in edges.items() if count >= max(3, len(pages) / 3)}
    kept = [
        [
            line
            for place, line in enumerate(page)
            if EDGE <= place < len(page) - EDGE
            or (running.isdisjoint(_forms(line.text, number)) and not _PAGE_NUMBER.fullmatch(line.text))
        ]
        for number, page in enumerate(pages)
    ]
    return kept if any(kept) else pages[:1]


def _is_stamped(page: list[Line]) -> bool:
    """A browser ends each page with the time and title, then the address and page, however few the pages."""
    return len(page) >= 2 and bool(
        _BROWSER_HEAD.match(page[-2].text) and _BROWSER_FOOT.fullmatch(page[-1].text)
    )


def _forms(text: str, page: int) -> Iterator[str]:
    """The line as it is, and as it would read on the first page if a number near its end or start is the page's."""
    yield text
    if not text.endswith(_SENTENCE_END):
        numbers = list(_NUMBER.finditer(text))
        for number in numbers[:1] + numbers[-2:]:
            yield f"{text[: number.start()]}\0{int(number[0]) - page}{text[number.end() :]}"
