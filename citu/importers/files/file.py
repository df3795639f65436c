"""What every reader takes and yields."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from citu.importers.files.problems import GARBLED, Problem, Refusal
from citu.model.dates import DateOrder
from citu.model.document import Document
from crawler.decoding import UNDECODED, decode, encoding_of

CHUNK = 2**20
BINARY_SHARE = 0.03
"""Of a text's first characters. With more controls among them, it is no text."""
TELLING_BYTES = {"utf-8": 6, "gb18030": 16, "big5hkscs": 16}
"""Beyond ASCII. A shorter line may resemble that encoding by chance."""

_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")
_WIDE = re.compile("[^\0-\x7f]")


@dataclass(frozen=True)
class ReadSettings:
    """Answers what a file may leave unclear. What is left open is read as it was the last time."""

    text_column: tuple[str, ...] = ()
    """Columns to take the text from, by name or by number from 1. Several are joined."""
    lines: bool | None = None
    """Whether each line of a plain text file is a document. At first it is not."""
    date_order: DateOrder | None = None
    """How to read a date such as 03/05/2024."""
    member: str | None = None
    """The one file in an archive for which these answers are meant, by its path there."""
    title_column: str | None = None
    """The column to take the title from, by name or by number from 1, or "none"."""
    date_column: str | None = None
    """The column to take the date from, by name or by number from 1, or "none"."""
    chosen_before: tuple[tuple[str, str], ...] = ()
    """Filled by citu: the remembered `choices`, the latest first. Each holds for the tables that have its column."""

    def choices(self) -> tuple[tuple[str, str], ...]:
        """Pair "title" and "date" with the columns that are chosen for them."""
        given = {"title": self.title_column, "date": self.date_column}
        return tuple((role, wish) for role, wish in given.items() if wish is not None)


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
    def encoding(self) -> str:
        return encoding_of(self.data)

    @cached_property
    def text(self) -> str:
        """Decode the file once, however many readers look at it.

        Every line ends in a line feed alone, and UNDECODED stands for what is damaged.
        """
        text = self._decoded(self.data)
        if len(_CONTROL.findall(text, 0, 4096)) > max(BINARY_SHARE * min(len(text), 4096), 3):
            raise Refusal(GARBLED)
        return text

    def lines(self) -> Iterator[str]:
        """Give the lines of `text`, decoded a piece at a time: a gigabyte would take four more as one string."""
        data, start = self.data, 0
        # In UTF-16, a line feed's byte is in other characters too.
        if len(data) <= CHUNK or self.encoding.startswith("utf-16"):
            yield from self.text.removesuffix("\n").split("\n")
            return
        while start < len(data):
            piece = data[start : data.find(b"\n", start + CHUNK) + 1 or None]
            start += len(piece)
            yield from self._decoded(piece).removesuffix("\n").split("\n")

    def member(self, name: str, data: bytes) -> "File":
        return File(name, data, depth=self.depth + 1)

    def _decoded(self, data: bytes) -> str:
        if self.encoding in ("gb18030", "big5hkscs"):
            text = "".join(map(self._legacy_line, data.splitlines(keepends=True)))
        else:
            text = decode(data, self.encoding, UNDECODED)
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def _legacy_line(self, line: bytes) -> str:
        """Decode a line of GBK or Big5, which make characters of almost any bytes, also of a pasted-in row's."""
        text = decode(line, self.encoding, UNDECODED)
        is_gb2312 = _fits(line, "gb2312")
        is_usual = is_gb2312 if self.encoding == "gb18030" else not (is_gb2312 or _fits(line, "utf-8"))
        if is_usual or line.isascii() or (own := encoding_of(line)) == self.encoding:
            return text
        wide = sum(byte > 0x7F for byte in line)
        is_foreign = own in TELLING_BYTES and wide >= TELLING_BYTES[own] and _fits(line, own)
        return _WIDE.sub(UNDECODED, text) if is_foreign else text


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


Item = Document | Problem | File
"""An archive yields its members as files, and each is read in its turn."""
Reader = Callable[[File], Iterator[Item]]
