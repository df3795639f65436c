"""Know a file that format 1 stored. It read some files otherwise, and kept no digest of their bytes."""

from citu.importers.catalogues import tagged
from citu.importers.files import limits
from citu.importers.files.batch import Batch
from citu.importers.storing.known_files import KnownRow
from citu.importers.storing.row_matching import Matching, Row
from citu.importers.texts.headlines import Text


def whole_text(batch: Batch) -> str:
    """Give the one text that format 1 made of a file which is now read better, or else nothing."""
    file = batch.found.file
    if len(batch.documents) == 1 and isinstance(batch.documents[0], Text):
        return batch.documents[0].whole
    could_be_one = file.suffix == ".txt" and len(file.data) <= 4 * limits.DOCUMENT_CHARACTERS
    if could_be_one and tagged.format_of(file.text) in (tagged.WEB_OF_SCIENCE, tagged.CSSCI):
        return "\n".join(map(str.rstrip, file.text.strip().split("\n")))
    return ""


def is_same_text(old: str, new: str, suffix: str) -> bool:
    """Tell whether a text under the file's name is the stored one, read better or with a small edit."""
    before, after = ("".join(text.split()) for text in (old, new))
    if suffix == ".pdf" and sorted(before) == sorted(after):  # its columns were interleaved
        return True
    if suffix in (".docx", ".doc"):
        unread = iter(before)
        had_hidden_text = 4 * len(after) > len(before) and all(character in unread for character in after)
        if had_hidden_text or _lines(old) <= _lines(new):  # or it lacked an embedded body
            return True
    return Matching([Row(old, {})], [Row(new, {})]).is_evident(same_name=True)


def raw_rows(old: list[KnownRow], catalogue: str) -> list[KnownRow]:
    """Give the stored rows if they are only this catalogue's tagged lines, in one document or in one each."""
    lines = _lines(catalogue)
    is_raw = all(row.said.text and not row.said.columns and _lines(row.said.text) <= lines for row in old)
    return old if is_raw else []


def _lines(text: str) -> set[str]:
    return set(filter(None, map(str.strip, text.split("\n"))))
