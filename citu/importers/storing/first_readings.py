"""Know a file that format 1 stored. It read some files otherwise, and kept no digest of their bytes."""

import re
from io import BytesIO
from zipfile import ZipFile

from citu.importers.catalogues import tagged
from citu.importers.files import limits
from citu.importers.files.batch import Batch
from citu.importers.files.file import File
from citu.importers.storing.known_files import KnownRows
from citu.importers.texts.headlines import Text

_READ_OTHERWISE = re.compile(rb"<w:(altChunk|vanish|ruby)\b")


def whole_text(batch: Batch) -> str:
    """Give the one text that format 1 made of a file which is now read better, or else nothing."""
    file = batch.found.file
    if len(batch.documents) == 1 and isinstance(batch.documents[0], Text):
        return batch.documents[0].whole
    could_be_one = file.suffix == ".txt" and len(file.content) <= 4 * limits.DOCUMENT_CHARACTERS
    if could_be_one and tagged.format_of(file.text) in (tagged.WEB_OF_SCIENCE, tagged.CSSCI):
        return "\n".join(map(str.rstrip, file.text.strip().split("\n")))
    return ""


def is_read_better(old: str, new: str, file: File) -> bool:
    """Tell whether two texts differ only as format 1's reading of this file does from today's."""
    before, after = ("".join(text.split()) for text in (old, new))
    if file.suffix == ".pdf":  # its columns were interleaved
        return sorted(before) == sorted(after)
    if old == new or not file.data.startswith(b"PK"):
        return old == new
    with ZipFile(BytesIO(file.data)) as package:
        parts = (name for name in package.namelist() if name.startswith("word/") and name.endswith(".xml"))
        marks = {mark for name in parts for mark in _READ_OTHERWISE.findall(package.read(name))}
    unread = iter(before)
    had_hidden_text = bool(marks - {b"altChunk"}) and all(character in unread for character in after)
    return had_hidden_text or (b"altChunk" in marks and set(lines(old)) <= set(lines(new)))


def raw_rows(old: KnownRows, catalogue: str) -> list[int]:
    """Give the stored documents if they are only this catalogue's tagged lines, all in one or one in each."""
    tagged_lines = set(lines(catalogue))
    is_raw = all(said.text and not said.columns and tagged_lines.issuperset(lines(said.text)) for said in old)
    return list(old.numbers) if is_raw else []


def lines(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split("\n"))))
