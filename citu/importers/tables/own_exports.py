"""Read citu's own exports back. What a build had worked out is left behind: the next one works it out again."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import takewhile
from typing import Any

from citu.importers.files.file import ReadSettings
from citu.importers.files.problems import Place, Problem
from citu.importers.tables.records import as_text, read_record
from citu.model.document import Document
from citu.model.headings import IMPORTED, PASSAGE

_GATHERED = ("id", "title", "text", "url", "date", "source", "category", "keywords")
_DERIVED = (
    *("keyphrases", "region", "region_label", "label_phrases", "region_path", "label_path"),
    *("x", "y", "duplicate_of", "vanished", "characters"),
)
_GUARD = re.compile(r"\A'(?=\s*[-+=@＝＋－＠])")  # which keeps a cell of a .csv from being a formula


@dataclass(frozen=True, slots=True)
class Exported(Document):
    """Its id is the one that it has in some project, perhaps in this one."""


def is_export(names: Container[str]) -> bool:
    return "duplicate_of" in names and "region_label" in names and "keyphrases" in names and "id" in names


def lists_passages(names: Container[str]) -> bool:
    return all(name in names for name in PASSAGE)


def read_export(
    record: Mapping[str, Any], place: Place, settings: ReadSettings
) -> Iterator[Document | Problem]:
    columns = record.get("columns")
    if not isinstance(columns, dict):  # a spreadsheet
        record = {_GUARD.sub("", name): _GUARD.sub("", as_text(cell)) for name, cell in record.items()}
        record["keywords"] = record.get("keywords", "").split("; ")
        # The imported columns follow the text, and one of them may have this name too.
        if "themes" in takewhile(lambda name: name != "text", record):
            del record["themes"]
        columns = {
            name.removeprefix(IMPORTED): cell
            for name, cell in record.items()
            if name not in _GATHERED and name not in _DERIVED
        }
    kept = {name: cell for name, value in columns.items() if (cell := as_text(value))}
    gathered = {name: record.get(name) for name in _GATHERED}
    for item in read_record(gathered, place, ReadSettings(date_order=settings.date_order)):
        if isinstance(item, Problem):
            yield item
        else:
            content: dict[str, Any] = {field.name: getattr(item, field.name) for field in fields(item)}
            content["columns"] = {**kept, **item.columns}
            yield Exported(**content)
