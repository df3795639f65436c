"""The text of a Word file: its paragraphs and the rows of its tables, in their order."""

from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING

from citu.importers.files import limits
from citu.importers.files.problems import EMPTY, LOCKED, Problem, Refusal
from citu.model.document import Document
from citu.model.messages import Message
from crawler import Reason
from crawler.reading.formats import COMPOUND_FILE

if TYPE_CHECKING:
    from lxml.etree import _Element

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def read_word(data: bytes, name: str) -> Iterator[Document | Problem]:
    import docx

    if data.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            yield LOCKED
        else:
            yield Problem(Message("files.old_word"), Reason.OLD_WORD)
        return
    try:
        if problem := limits.page_problem(limits.Allowance(len(data)).draw_for_package(data)):
            yield problem
            return
        body = docx.Document(BytesIO(data)).element.body
    except Refusal as refusal:
        yield refusal.problem
        return
    except (*limits.ZIP_ERRORS, KeyError, SyntaxError, AttributeError):
        yield Problem(Message("files.no_word"))
        return
    if text := "\n".join(filter(None, map(str.strip, _lines(body)))):
        yield limits.checked(Document(text, title=name))
    elif body.find(f".//{_W}drawing") is not None:
        yield Problem(Message("files.only_pictures"), Reason.SCANNED)
    else:
        yield EMPTY


def _lines(parent: "_Element") -> Iterator[str]:
    """From the XML: python-docx's own lists skip content controls and tracked insertions, and repeat merged cells."""
    for child in parent:
        if child.tag == f"{_W}p":
            runs = child.iter(f"{_W}r")
            yield "".join(run.text or "" for run in runs if not _is_copy(run))
        elif child.tag == f"{_W}tr":
            yield " ".join(filter(None, _lines(child)))
        else:
            yield from _lines(child)


def _is_copy(run: "_Element") -> bool:
    """Word keeps a text box twice, and moved text in its old place too."""
    return next(run.iterancestors("{*}Fallback", f"{_W}moveFrom"), None) is not None
