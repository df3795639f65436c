"""The text of a PDF file, with the lines of each paragraph joined again."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from statistics import median_high
from typing import Any

from citu.importers.files import limits
from citu.importers.files.problems import LOCKED, Problem
from citu.importers.texts.headlines import titled
from citu.importers.texts.printed import GUTTER, WIDE, Line
from citu.importers.texts.typesetting import paragraphs
from citu.model.document import Document
from citu.model.messages import Message
from citu.store import watching
from crawler import Reason

MIN_LETTERS = 10
"""To a page. A scan has none but those of a stamp or a page number."""
CELL_GAP = 0.8
"""Ems. A narrower gap beside a Chinese character is the typesetter's, and parts no words."""
CARRIAGE_RETURN = 5
"""Ems. A step back to the left that is as long begins another line."""
GARBLED_SHARE = 0.3
"""Of the characters. A font without a table of its characters gives controls and private codes."""

_LINE = re.compile(r"[^\s\0](?:[^\r\n]*[^\s\0])?")
_GAP = re.compile(r"\s+")
_ANY_GAP = re.compile(f"\\s+|(?<=[{WIDE}、。])(?=\\S)")
_SPACE = re.compile(f"(?<=[{WIDE}]) (?=\\S)|(?<=\\S) (?=[{WIDE}])")
_SCRIPT_CHANGE = re.compile(f"(?<=[{WIDE}]) (?=[!-~])|(?<=[!-~]) (?=[{WIDE}])")
_LETTER_SPACED = re.compile(f"(?<![{WIDE}])[{WIDE}](?: [{WIDE}](?![{WIDE}]))+")
_RADICAL = re.compile("[\u2e80-\u2fdf\uf900-\ufaff\ufb00-\ufb06]")  # which fonts give for what looks the same
_SIMPLIFIED_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰", "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙"
)
"""Unicode gives these no equivalent."""
_HYPHEN = re.compile(
    "[\x02\ufffe]"
)  # PDFium's marks for one at the end of a line, which it joins to the next
_SOFT_HYPHEN = re.compile("(?<=[A-Za-z])[\x02\ufffe](?=[a-z])")
_GARBLED = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_HAN = re.compile("[\u4e00-\u9fff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_PDFIUM = threading.Lock()
"""PDFium crashes if two threads call it at once, even on different files, and uploads come in threads."""


def read_pdf(data: bytes, name: str) -> Iterator[Document | Problem]:
    with _PDFIUM:
        found = _read(data, name)
    yield found


def _read(data: bytes, name: str) -> Document | Problem:
    import pypdfium2

    pages: list[list[Line]] = []
    characters = pictured = 0
    try:
        # Closed here, so that no other thread's garbage collection has to.
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            for page in watching.counted(pdf, len(pdf)):
                with closing(page), closing(page.get_textpage()) as text_page:
                    characters += text_page.count_chars()
                    if problem := limits.length_problem(characters):
                        return problem
                    pages.append(list(_lines(text_page)))
                    pictured = pictured or any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        return LOCKED if is_locked else Problem(Message("files.no_pdf"))
    text = paragraphs(pages)
    if len(_GARBLED.findall(text)) > GARBLED_SHARE * len(text):
        return Problem(Message("files.hidden_characters"), Reason.SCANNED)
    if sum(map(str.isalpha, text)) < (MIN_LETTERS * len(pages) if pictured else 1):
        return Problem(Message("files.scan"), Reason.SCANNED)
    return titled(_GARBLED.sub("", text).strip(), name)


def _lines(text_page: Any) -> Iterator[Line]:
    from pypdfium2 import raw

    text = text_page.get_text_range(errors="replace")
    offset = 0  # PDFium counts UTF-16 units

    def index(place: int) -> int:
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(text_page, place + offset)), 0)

    def box(place: int) -> tuple[float, float, float, float]:
        left, bottom, right, top = text_page.get_charbox(index(place), loose=True)
        return left, bottom, right, top

    for found in _LINE.finditer(text):
        line, start = found[0], found.start()
        astral = len(_ASTRAL.findall(line))
        first, last = box(start), box(found.end() - 1 + astral)
        # The font size that a file states is scaled by its matrices, but a Chinese character is one em wide.
        # Several are measured, as the box of one that stands in for its radical is a mere sliver.
        samples = [box(start + han.start()) for han in islice(_HAN.finditer(line), 5)]
        size = (
            median_high(right - left for left, _, right, _ in samples)
            if samples
            else (first[3] - first[1]) / 1.2
        )
        pieces = list(line)
        is_prose = "，" in line or "。" in line  # which a table's row seldom is
        for space in () if astral else (_SPACE if is_prose else _SCRIPT_CHANGE).finditer(line):
            at = start + space.start()
            if (
                raw.FPDFText_IsGenerated(text_page, index(at))
                and box(at + 1)[0] - box(at - 1)[2] < CELL_GAP * size
            ):
                pieces[space.start()] = ""
        # PDFium may run lines of neighbouring columns together without a space. Then the width is not the text's.
        is_odd = samples and abs(last[2] - first[0] - size * len(line)) >= GUTTER * size
        rows: list[list[Line]] = [[]]
        begin, left = 0, first[0]
        for gap in (_ANY_GAP if is_odd else _GAP).finditer(line):
            shift = start + len(_ASTRAL.findall(line, 0, gap.start())) if astral else start
            end, resumed = box(shift + gap.start() - 1)[2], box(shift + gap.end())[0]
            if not -CARRIAGE_RETURN * size < resumed - end < GUTTER * size:
                rows[-1].append(Line("".join(pieces[begin : gap.end()]), left, end, size))
                begin, left = gap.end(), resumed
                rows += [[]] * (resumed < end)
        rows[-1].append(Line("".join(pieces[begin:]), left, last[2], size))
        offset += astral
        for row in rows:
            if plain := _plain("".join(part.text for part in row)):
                parts = [replace(part, text=own) for part in row if row[1:] and (own := _plain(part.text))]
                yield Line(plain, row[0].left, row[-1].right, size, tuple(parts))


def _without_marks(line: str) -> str:
    """A hyphen that divides a Latin word goes. One in a name such as 安东尼-兰多夫 stays."""
    return _HYPHEN.sub("-", _SOFT_HYPHEN.sub("", line))


def _plain(line: str) -> str:
    line = _RADICAL.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _without_marks(line))
    line = " ".join(line.translate(_SIMPLIFIED_RADICALS).split())
    return _LETTER_SPACED.sub(lambda found: found[0].replace(" ", ""), line)
