"""The text of a PDF file, with the lines of each paragraph joined again."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from citu.document import Document
from citu.importers.problems import Problem
from crawler import Reason

MIN_LETTERS = 10
"""To a page. A scan has none but those of a stamp or a page number."""
FULL = 0.85
"""A line this share of the usual width or longer was broken for want of room."""

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef“”‘’"
_GAP = re.compile(f"(?<=[{_WIDE}]) (?=[{_WIDE}])")
_WIDE_CHARACTER = re.compile(f"[{_WIDE}]")
_RADICAL = re.compile("[\u2f00-\u2fdf]")  # which many fonts give for the characters that look the same
_PAGE_NUMBER = re.compile(
    r"[-—–\s]*(?:第\s*)?\d{1,4}(?:\s*/\s*\d+)?\s*[页頁]?(?:\W*共\s*\d+\s*[页頁])?[-—–\s]*"
)
_ITEM = re.compile(
    r"[一二三四五六七八九十]+、|[(（][一二三四五六七八九十\d]+[)）]|第.{1,4}[章条條节節]\s|[•●■]"
)
_SENTENCE_END = tuple("。！？：!?")


def read_pdf(data: bytes, name: str) -> Iterator[Document | Problem]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            pages = []
            for page in pdf:
                with closing(page):
                    pages.append(_lines(page.get_textpage().get_text_range()))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            yield Problem("it is locked with a password. Save a copy without one", Reason.LOCKED)
        else:
            yield Problem("it is damaged, or no PDF file. Download or export it again")
        return
    lines = _without_margins(pages)
    if sum(map(str.isalpha, "".join(lines))) < MIN_LETTERS * max(len(pages), 1):
        yield Problem("it is a scan without text. Run it through text recognition (OCR)", Reason.SCANNED)
    else:
        yield Document(_paragraphs(lines), title=name)


def _lines(text: str) -> list[str]:
    text = _RADICAL.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = re.sub("[\0\x02\ufffe]", "", text)  # PDFium's marks for a hyphen at the end of a line
    return [line for raw in text.splitlines() if (line := " ".join(raw.split()))]


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Page numbers and running heads would land in the middle of the sentence that crosses the page."""
    edges = Counter(line for page in pages for line in {*page[:2], *page[-2:]})
    running = {line for line, count in edges.items() if count >= max(3, len(pages) / 3)}
    lines = [
        line
        for page in pages
        for place, line in enumerate(page)
        if 2 <= place < len(page) - 2 or not (line in running or _PAGE_NUMBER.fullmatch(line))
    ]
    return lines or [line for page in pages[:1] for line in page]


def _paragraphs(lines: list[str]) -> str:
    widths = [len(line) + len(_WIDE_CHARACTER.findall(line)) for line in lines]
    usual = sorted(widths)[len(widths) * 4 // 5]
    pieces = []
    for line, width, following in zip(lines, widths, [*lines[1:], ""], strict=True):
        pieces.append(line)
        if width < FULL * usual or line.endswith(_SENTENCE_END) or _ITEM.match(following):
            pieces.append("\n")
        elif not _WIDE_CHARACTER.search(line[-1] + following[:1]):
            pieces.append(" ")
    return _GAP.sub("", "".join(pieces)).strip()
