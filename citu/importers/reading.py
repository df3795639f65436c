"""What every reader takes and yields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

from citu.document import Document
from citu.importers.problems import Problem
from crawler.decoding import decode

DateOrder = Literal["dmy", "mdy", "ymd"]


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
        return decode(self.data).replace("\r\n", "\n").replace("\r", "\n")

    def member(self, name: str, data: bytes) -> "File":
        return File(name, data, self.settings, self.depth + 1)


Item = Document | Problem | File
"""An archive yields its members as files, and each is read in its turn."""
Reader = Callable[[File], Iterator[Item]]
