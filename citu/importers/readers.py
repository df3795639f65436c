"""Choose a file's reader: by its suffix in any case, and by its content where the suffix leaves it open."""

from collections.abc import Callable, Iterator
from itertools import chain

from citu.importers.archives import unpacking
from citu.importers.catalogues.bibliographies import (
    is_bibliography,
    is_unknown_catalogue,
    read_bibliography,
    refuse_catalogue,
)
from citu.importers.files.file import File, Item, Reader
from citu.importers.files.problems import Problem, Refusal
from citu.importers.tables.delimited import is_table, read_delimited
from citu.importers.tables.json_records import is_json, is_json_lines, read_json, read_json_lines
from citu.importers.tables.workbooks import read_workbook
from citu.importers.texts.lines import HINT, looks_like_lines, read_lines
from citu.importers.texts.pages import (
    is_endless,
    read_html,
    read_markdown,
    read_mhtml,
    read_text,
    refuse_endless,
)
from citu.model.messages import Message


def _read_typeset(file: File) -> Iterator[Item]:
    """Read a PDF, OFD or Word file. Their readers are slow to load, and a table needs none."""
    from citu.importers.texts import ofd, pdf, word

    if file.suffix == ".pdf":
        return pdf.read_pdf(file.data, file.stem)
    return ofd.read_ofd(file) if file.suffix == ".ofd" else word.read_word(file)


READERS: dict[str, Reader] = {
    **dict.fromkeys((".csv", ".tsv"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls"), read_workbook),
    ".json": read_json,
    **dict.fromkeys((".jsonl", ".ndjson"), read_json_lines),
    ".txt": read_text,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".html": read_html,
    ".htm": read_html,
    **dict.fromkeys((".pdf", ".docx", ".doc", ".wps", ".rtf", ".ofd"), _read_typeset),
    **dict.fromkeys((".mhtml", ".mht"), read_mhtml),
    **dict.fromkeys((".ris", ".enw", ".net", ".eln", ".ciw"), read_bibliography),
    **dict.fromkeys(unpacking.SUFFIXES, lambda file: unpacking.read_archive(file, READERS)),
}

_HOLDS_MANY = (is_bibliography, lambda file: bool(file.settings.lines), is_json_lines, is_table)
BY_CONTENT: list[tuple[str, Callable[[File], bool], Reader]] = [
    (".txt", lambda file: is_endless(file, _HOLDS_MANY), refuse_endless),
    (".txt", is_bibliography, read_bibliography),
    (".txt", lambda file: bool(file.settings.lines), read_lines),
    (".txt", is_unknown_catalogue, refuse_catalogue),
    (".txt", is_json_lines, read_json_lines),
    (".txt", is_table, read_delimited),
    (
        ".txt",
        looks_like_lines,
        lambda file: chain(read_text(file), [HINT]),
    ),
    (".csv", lambda file: file.content[:4] == b"PK\3\4", read_workbook),  # renamed, not saved as
    (".json", is_json_lines, read_json_lines),
    (".jsonl", is_json, read_json),
]
"""A suffix, a test of the content, and the reader for a file that passes. The first that fits is taken."""


def read_file(file: File) -> Iterator[Item]:
    try:
        yield from _read(file)
    except Refusal as refusal:
        yield refusal.problem


def _read(file: File) -> Iterator[Item]:
    for suffix, fits, reader in BY_CONTENT:
        if suffix == file.suffix and fits(file):
            return reader(file)
    if file.suffix not in READERS:
        return iter([Problem(Message("files.unknown_kind", kinds=kinds()))])
    return READERS[file.suffix](file)


def kinds() -> list[str]:
    """List the suffixes that citu reads."""
    return list(READERS)
