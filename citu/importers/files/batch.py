"""A file as it was found, and what reading it gave."""

import hashlib
from array import array
from codecs import utf_16_le_encode
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from citu.importers.files import limits
from citu.importers.files.content import blocks_of
from citu.importers.files.file import File, Item, ReadSettings
from citu.importers.files.problems import Loss, Problem, Question
from citu.importers.files.spool import Spool
from citu.model.document import Document
from citu.model.messages import Message
from crawler.decoding import LOST

UPLOADED = "upload:///"


def path_of(place: str) -> Path | None:
    """Give the path of the file at a place, or of its archive. An upload has none."""
    from urllib.request import url2pathname  # slow to load

    parts = urlsplit(place)
    path = f"////{parts.netloc}{parts.path}" if parts.netloc else parts.path
    return Path(url2pathname(path)) if parts.scheme == "file" else None


@dataclass(frozen=True)
class Found:
    file: File
    shown: str
    """What remarks call it, or the archive that holds it."""
    place: str
    """Its URI, or UPLOADED and its name. A member of an archive adds "#" and its path there."""
    member: str = ""
    items: Sequence[Item] | None = None
    """What it holds, if another process has read it already."""

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for block in blocks_of(self.file.content):
            digest.update(block)
        return digest.hexdigest()[:32]


def mark(document: Document) -> int:
    """Give the hash of its text, by which a row is looked up."""
    content, _ = utf_16_le_encode(document.text or document.title, "surrogatepass")
    return int.from_bytes(hashlib.sha256(content).digest()[:8], signed=True)


class Documents(Spool[Document]):
    """A file's documents, with what is asked of them all, so that they need not be read again for it."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        super().__init__()
        self.marks = array("q")
        self.kinds: set[type[Document]] = set()
        for document in documents:
            self.add(document)

    def add(self, document: Document) -> None:
        self.marks.append(mark(document))
        self.kinds.add(type(document))
        cells = document.columns.values()
        self.append(document, 600 + 2 * (len(document.text) + sum(map(len, cells))) + 100 * len(cells))


@dataclass
class Batch:
    found: Found
    settings: ReadSettings = field(default_factory=ReadSettings)
    """The answers with which it was read."""
    problems: list[Problem] = field(default_factory=list)
    documents: Documents = field(default_factory=Documents)
    _unnamed: Counter[Loss] = field(default_factory=Counter)
    _asked: set[object] = field(default_factory=set)
    _with_lost_characters: int = 0

    def take(self, item: Document | Problem) -> None:
        if isinstance(item, Problem):
            asks = item.question and (item.question.about, item.question.options)
            if len(self.problems) < limits.NAMED_PROBLEMS or (asks and asks not in self._asked):
                self.problems.append(item)
                self._asked.add(asks)
            else:
                self._unnamed[item.loss] += 1
        elif excess := limits.length_problem(len(item.title) + len(item.text)):
            self.take(excess.at(f"{(item.title or item.text)[:20]}…"))
        else:
            self.documents.add(item)
            self._with_lost_characters += LOST in item.text or LOST in item.title

    def conclude(self) -> "Batch":
        """Add what is to be said of all that was taken."""
        for loss, count in self._unnamed.items():
            self.problems.append(Problem(Message("files.more_rows", count=count), loss=loss, count=count))
        if not (self.documents or any(problem.loss == "all" for problem in self.problems)):
            self.problems.append(Problem(Message("files.no_documents")))
        if marked := self._with_lost_characters:
            self.problems.append(Problem(Message("files.marked_as_lost", count=marked), loss="nothing"))
        return self

    def question(self, about: str) -> Question | None:
        asked = (problem.question for problem in self.problems if problem.question)
        return next((question for question in asked if question.about == about), None)
