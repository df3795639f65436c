"""How much citu takes in. docs/limits.md gives users the same figures."""

from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo
from zlib import error as DeflateError

from citu.importers.files.problems import Problem, Refusal
from citu.model.document import Document
from citu.model.messages import Message
from crawler import Reason

MIB, GIB = 2**20, 2**30

DOCUMENT_CHARACTERS = 10_000_000
"""Ten long novels. A build cuts the corpus into shards between documents, so one must fit in a shard."""
FILE_BYTES = 4 * GIB
"""A million news articles take about 3 GiB."""
PAGE_BYTES = 128 * MIB
"""Of a web page, Markdown or a Word file's XML, whose parsed form takes many times as much."""
UNPACKED_BYTES = FILE_BYTES
"""Of an archive, with all the archives within it."""
UNPACKED_RATIO, UNPACKED_ANYWAY = 200, 256 * MIB
"""Text packs to a third, and tables to a twentieth. What packs far better is refused unless it is small."""
NESTING = 5
"""Archives within each other."""
CORPUS_DOCUMENTS = 10_000_000
NAMED_PROBLEMS = 10_000
"""Of one file. Further ones are only counted."""

METHODS = (ZIP_STORED, ZIP_DEFLATED)
"""zipfile unpacks the others without a bound on their size."""
ZIP_ERRORS = (BadZipFile, DeflateError, EOFError, RuntimeError, ValueError, OverflowError, OSError)
"""What zipfile raises for damaged bytes."""


def too_large(cause: Message) -> Problem:
    return Problem(cause, Reason.TOO_LARGE)


def in_units(size: int) -> str:
    return f"{size / GIB:.3g} GiB" if size >= GIB else f"{size // MIB} MiB"


def file_problem(size: int) -> Problem | None:
    """To be asked before the file is read."""
    if size > FILE_BYTES:
        return too_large(Message("files.file_too_large", limit=in_units(FILE_BYTES)))
    return None


def page_problem(size: int) -> Problem | None:
    if size > PAGE_BYTES:
        return too_large(Message("files.page_too_large", limit=in_units(PAGE_BYTES)))
    return None


def length_problem(characters: int) -> Problem | None:
    if characters > DOCUMENT_CHARACTERS:
        return too_large(Message("files.document_too_long", limit=DOCUMENT_CHARACTERS))
    return None


def checked(document: Document) -> Document | Problem:
    return length_problem(len(document.title) + len(document.text)) or document


def corpus_problem(documents: int) -> Problem | None:
    """To be asked with the number that the project would hold."""
    if documents > CORPUS_DOCUMENTS:
        return too_large(Message("files.project_full", limit=CORPUS_DOCUMENTS))
    return None


class Allowance:
    """The bytes to which an archive may still unpack. The archives within it draw on the same."""

    def __init__(self, packed: int) -> None:
        self._limit = self._left = min(max(UNPACKED_ANYWAY, UNPACKED_RATIO * packed), UNPACKED_BYTES)

    def draw(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise Refusal(too_large(Message("files.unpacks_too_far", limit=in_units(self._limit))))

    def chunks(self, stream: IO[bytes] | BufferedIOBase) -> Iterator[bytes]:
        while chunk := stream.read(MIB):
            self.draw(len(chunk))
            yield chunk

    def draw_for_package(self, data: bytes) -> int:
        """For a DOCX or XLSX file, whose reader trusts it. Gives the size of its XML."""
        with ZipFile(BytesIO(data)) as package:
            parts = package.infolist()
            self.draw(sum(part.file_size for part in parts))
            for part in parts:
                _verify(package, part)
        return sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))


def _verify(package: ZipFile, part: ZipInfo) -> None:
    """That the part is no larger than it says."""
    declared = part.file_size
    if part.compress_type not in METHODS:
        raise BadZipFile(part.filename)
    part.file_size += 1  # zipfile stops at the declared size, where other readers go on
    with package.open(part) as stream:
        size = sum(map(len, iter(lambda: stream.read(MIB), b"")))
    part.file_size = declared
    if size != declared:
        raise BadZipFile(part.filename)


def package_problem(data: bytes) -> Problem | None:
    """Why an XLSX file, or any other that is a ZIP archive inside, must not be opened."""
    if data.startswith(b"PK"):
        try:
            Allowance(len(data)).draw_for_package(data)
        except Refusal as refusal:
            return refusal.problem
        except ZIP_ERRORS:
            return Problem(Message("files.damaged"))
    return None
