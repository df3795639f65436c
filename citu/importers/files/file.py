"""What every reader takes and yields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

from citu.importers.files.problems import Problem
from citu.model.document import Document
from crawler.decoding import LOST, decode, encoding_of, is_garbled

DateOrder = Literal["dmy", "mdy", "ymd"]
CHUNK = 2**20


class Garbled(Exception):
    """A file's text was asked for, and its bytes give none that can be trusted."""


@dataclass(frozen=True)
class ReadSettings:
    """What a file may leave unclear. By default the file decides, and citu reports what it leaves open."""

    text_column: tuple[str, ...] = ()
    """Columns to take the text from, by name or by number from 1. Several are joined."""
    lines: bool = False
    """Each line of a plain text file is a document."""
    date_order: DateOrder | None = None
    """How to read a date such as 03/05/2024."""


@dataclass(frozen=True)
class File:
    name: str
    """With its suffix. A member of an archive has its path there, with slashes."""
    data: bytes = field(repr=False)
    settings: ReadSettings = field(default_factory=ReadSettings)
    depth: int = 0
    """The number of archives around it."""

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        """Decoded once, however many readers look at it. Every line ends in a line feed alone."""
        return _text(self.data, encoding_of(self.data))

    def lines(self) -> Iterator[str]:
        """Those of `text`, decoded a piece at a time: a gigabyte would take four more as one string."""
        data, start, encoding = self.data, 0, None
        # In UTF-16, a line feed's byte is in other characters too.
        if len(data) <= CHUNK or b"\0" in data[:CHUNK]:
            yield from self.text.removesuffix("\n").split("\n")
            return
        while start < len(data):
            piece = data[start : data.find(b"\n", start + CHUNK) + 1 or None]
            start += len(piece)
            if encoding is None and not piece.isascii():
                encoding = encoding_of(piece)
            yield from _text(piece, encoding or "ascii").removesuffix("\n").split("\n")

    def member(self, name: str, data: bytes) -> "File":
        return File(name, data, self.settings, self.depth + 1)


def _text(data: bytes, encoding: str) -> str:
    text = decode(data, encoding)
    # U+FFFD that the file itself spells is some other program's loss, and must not cost the sound rows.
    if is_garbled(text, encoding) and text.count(LOST) > data.count(LOST.encode()):
        raise Garbled
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


Item = Document | Problem | File
"""An archive yields its members as files, and each is read in its turn."""
Reader = Callable[[File], Iterator[Item]]
