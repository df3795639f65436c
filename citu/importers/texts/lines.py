"""A plain text file with one document on each line."""

from collections.abc import Iterator
from itertools import islice
from statistics import median

from citu.importers.files.file import File, Item
from citu.importers.files.problems import Problem
from citu.model.document import Document

MIN_LINES = 20
"""Fewer are more likely the paragraphs of one text, and would make no map."""
MIN_LENGTH = 8
"""Characters in the median line. Shorter lines are a list of words, or verse."""
HINT = Problem("it is read as one document. If each line is a document, add it with --lines", loss="nothing")


def read_lines(file: File) -> Iterator[Item]:
    return (Document(text) for line in file.lines() if (text := line.strip()))


def looks_like_lines(file: File) -> bool:
    """Many lines, not set apart or indented as paragraphs are, and not wrapped in mid-sentence."""
    lines = list(islice(file.lines(), 500))
    filled = [line for line in lines if line.strip()]
    if len(filled) < MIN_LINES or (usual := median(map(len, filled))) < MIN_LENGTH:
        return False
    as_paragraphs = len(lines) - len(filled) + sum(line[0].isspace() for line in filled)
    wrapped = sum(abs(len(line) - usual) <= 1 and line[-1].isalnum() and "。" in line for line in filled)
    return as_paragraphs < len(filled) / 4 and wrapped < len(filled) / 3
