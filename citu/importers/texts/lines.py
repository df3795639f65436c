"""A plain text file with one document on each line."""

import re
from collections.abc import Iterator
from statistics import median

from citu.importers.files.file import File, Item
from citu.importers.files.problems import UNDECODABLE, Place, Problem, Question
from citu.model.document import Document
from citu.model.messages import Message
from crawler.decoding import UNDECODED

MIN_LINES = 20
"""Fewer are more likely the paragraphs of one text, and would make no map."""
MIN_LENGTH = 8
"""Characters in the median line. Shorter lines are a list of words, or verse."""
MIN_SECTIONS = 3
"""Numbered headings, which make it one text whatever its paragraphs look like."""
_SECTION = re.compile(
    r"\s*(?:[一二三四五六七八九十]+、|[(（][一二三四五六七八九十]+[)）]|第[一二三四五六七八九十]+[章节，、])"
)
HINT = Problem(Message("files.one_document"), loss="nothing", question=Question("lines", ("lines",)))


def read_lines(file: File) -> Iterator[Item]:
    for number, line in enumerate(file.lines(), 1):
        if text := line.strip():
            yield UNDECODABLE.at(Place("files.line", number)) if UNDECODED in text else Document(text)


def looks_like_lines(file: File) -> bool:
    """Tell whether to ask: there are many lines, not set apart as paragraphs are, nor wrapped in mid-sentence."""
    if file.settings.lines is not None:
        return False
    lines = file.start.removesuffix("\n").split("\n")[:500]
    filled = [line for line in lines if line.strip()]
    if len(filled) < MIN_LINES or (usual := median(map(len, filled))) < MIN_LENGTH:
        return False
    if sum(bool(_SECTION.match(line)) for line in filled) >= MIN_SECTIONS:
        return False
    as_paragraphs = len(lines) - len(filled) + sum(line[0].isspace() for line in filled)
    wrapped = sum(abs(len(line) - usual) <= 1 and line[-1].isalnum() and "。" in line for line in filled)
    return as_paragraphs < len(filled) / 4 and wrapped < len(filled) / 3
