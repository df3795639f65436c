"""What every reader takes and yields."""

import codecs
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import PurePosixPath
from typing import Literal

from citu.importers.files.content import BLOCK, Content, blocks_of
from citu.importers.files.problems import GARBLED, Problem, Refusal
from citu.model.dates import DateOrder
from citu.model.document import Document
from citu.model.messages import Message
from citu.store import watching
from crawler.decoding import LOST, UNDECODED, decode, encoding_of

SAMPLE = 2**20
"""Bytes by which the encoding is named, and characters by which the kind of file is."""
BINARY_SHARE = 0.03
"""Of a text's first characters. With more controls among them, it is no text."""
TELLING_BYTES = {"utf-8": 6, "gb18030": 16, "big5hkscs": 16}
"""Beyond ASCII. A shorter line may resemble that encoding by chance."""
RARE_EVERY = 30
"""Characters of a line of GBK, for each of which one may lie outside GB2312. Of Big5 or UTF-8, a third do."""

_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")
_ASCII, _ASCII_RUN = bytes(range(0x80)), re.compile(rb"(?<=[\0-\x7f])[\0-\x7f]{2,}")
_STAGES = {"reading": (0.0, 0.35), "comparing": (0.35, 0.6), "storing": (0.6, 1.0)}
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
    content: Content = field(repr=False)
    settings: ReadSettings = field(default_factory=ReadSettings)
    depth: int = 0
    """The number of archives around it."""
    span: tuple[float, float] = field(default=(0.0, 1.0), compare=False)
    """Its part of all that is being added, for the progress."""

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def data(self) -> bytes:
        """All its bytes, for the readers that need them at once."""
        return self.content[:]

    @cached_property
    def encoding(self) -> str:
        """It is named by the first bytes and, where those are nearly all ASCII, by later ones that are not."""
        sample = self.content[:SAMPLE]
        if len(sample) < len(self.content) and b"\0" not in sample[:4096]:  # else it is UTF-16
            lacking = SAMPLE // 16 - len(sample.translate(None, _ASCII))
            for start in range(SAMPLE, len(self.content), SAMPLE):
                if lacking <= 0:
                    break
                block = self.content[start : start + SAMPLE]
                if not (block.isascii() and sample[-1:].isascii()):
                    sample += (wide := _ASCII_RUN.sub(b"  ", block))
                    lacking -= len(wide)
        return encoding_of(sample)

    @cached_property
    def start(self) -> str:
        """The beginning of `text`, which is enough to choose a reader by."""
        start = ""
        for piece in self._pieces():
            if len(start := start + piece) >= SAMPLE // 4:
                break
        if len(_CONTROL.findall(start, 0, 4096)) > max(BINARY_SHARE * min(len(start), 4096), 3):
            raise Refusal(GARBLED)
        return start

    @cached_property
    def text(self) -> str:
        """Decode the file once, however many readers look at it.

        Every line ends in a line feed alone, and UNDECODED stands for what is damaged.
        """
        return "".join(self.pieces())

    def pieces(self) -> Iterator[str]:
        """Give `text` a piece at a time, and report the progress."""
        start = self.start
        if len(self.content) < SAMPLE // 4:
            return iter([start])
        return watching.counted(self._pieces(), -(-len(self.content) // BLOCK))

    def lines(self) -> Iterator[str]:
        """Give the lines of `text`, with no more than a piece and a line in memory."""
        begun: list[str] = []
        for piece in self.pieces():
            *lines, rest = piece.split("\n")
            if lines:
                lines[0], begun = "".join([*begun, lines[0]]), []
                yield from lines
            begun.append(rest)
        if last := "".join(begun):
            yield last

    def member(self, name: str, content: Content, start: float = 0.0, end: float = 1.0) -> "File":
        """Give a file that lies in this one, and takes this part of it."""
        return File(name, content, depth=self.depth + 1, span=self._part(start, end))

    def stage(self, work: Literal["reading", "comparing", "storing"]) -> AbstractContextManager[None]:
        """Report the block as this part of adding the file."""
        step = Message(f"waits.{work}", file=PurePosixPath(self.name).name)
        return watching.stage(step, *self._part(*_STAGES[work]))

    def _part(self, start: float, end: float) -> tuple[float, float]:
        first, last = self.span
        return first + start * (last - first), first + end * (last - first)

    def _pieces(self) -> Iterator[str]:
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        is_legacy = self.encoding in ("gb18030", "big5hkscs")
        for number, piece in enumerate(self._legacy_pieces() if is_legacy else self._decoded_blocks()):
            piece = piece.replace("\0", "")
            yield line_ends.decode(piece if number else piece.removeprefix("\ufeff"))
        yield line_ends.decode("", final=True)

    def _decoded_blocks(self) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)("euro")  # the handler that `decode` uses
        yield from map(decoder.decode, blocks_of(self.content))
        yield decoder.decode(b"", final=True)

    def _legacy_pieces(self) -> Iterator[str]:
        """Decode line by line. An endless line is cut after a comma, whose byte is in no other character."""
        rest = b""
        for block in blocks_of(self.content):
            *lines, rest = (rest + block).splitlines(keepends=True)
            if len(rest) > SAMPLE:
                head, comma, rest = rest.rpartition(b",")
                lines.append(head + comma)
            yield "".join(map(self._legacy_line, lines))
        yield self._legacy_line(rest)

    def _legacy_line(self, line: bytes) -> str:
        """Decode a line of GBK or Big5, which make characters of almost any bytes, also of a pasted-in row's."""
        text = decode(line, self.encoding, UNDECODED)
        if self.encoding == "gb18030":
            rare = line.decode("gb2312", "replace").count(LOST)
            is_usual = RARE_EVERY * rare <= len(line) - len(text)
        else:
            is_usual = not (_fits(line, "gb2312") or _fits(line, "utf-8"))
        if is_usual or line.isascii() or (own := encoding_of(line)) == self.encoding:
            return text
        wide = sum(byte > 0x7F for byte in line)
        is_foreign = own in TELLING_BYTES and wide >= TELLING_BYTES[own] and _fits(line, own)
        return _WIDE.sub(UNDECODED, text) if is_foreign else text


def spans_of(sizes: Sequence[int]) -> list[tuple[float, float]]:
    """Give each of several files its part of the work. An empty one takes some time too."""
    ends = list(accumulate((size + 10_000 for size in sizes), initial=0))
    return [(start / ends[-1], end / ends[-1]) for start, end in pairwise(ends)]


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


Item = Document | Problem | File
"""An archive yields its members as files, and each is read in its turn."""
Reader = Callable[[File], Iterator[Item]]
