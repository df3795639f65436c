"""Turn a record of named fields into a document: a table's row, a JSON object or a bibliographic entry."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from citu.importers.files.file import ReadSettings
from citu.importers.files.problems import UNDECODABLE, Place, Problem, Refusal
from citu.importers.tables import headers
from citu.importers.tables.dates import read_date
from citu.model.document import Document
from citu.model.messages import Message
from crawler.decoding import UNDECODED

_WHOLE_NUMBER = re.compile(r"\A(\d+)\.0\Z")  # as pandas writes a column of ids with a gap in it
_KEYWORD_BREAK = re.compile(r"[;；|\n]")
_WEAK_KEYWORD_BREAK = re.compile(r"[,，、]|(?<=[^\0-\x7f])[\s/]+(?=[^\0-\x7f])")


def read_record(
    record: Mapping[str, Any], place: Place, settings: ReadSettings, picked: Mapping[str, str] | None = None
) -> Iterator[Document | Problem]:
    """Make a document of the fields whose names headers.py knows.

    A field of any other name is kept as a column, as is a date that cannot be read. `picked` names the column
    of the title or the date instead, or "" for none. One with no usual name stays a column too, to filter by.
    """
    cells = {name: cell for name, value in record.items() if (cell := as_text(value))}
    if UNDECODED in "".join([*cells, *cells.values()]):
        yield UNDECODABLE.at(place)
        return
    taken: dict[str, str] = {}
    names: dict[str, str] = {}
    for role, name in (picked or {}).items():
        taken[role], names[role] = cells.get(name, ""), name
        if headers.role_of(name) == role and name not in settings.text_column:
            cells.pop(name, None)
    if settings.text_column:
        taken["text"] = "\n".join(cells.pop(name) for name in settings.text_column if name in cells)
    for role, name in _roles(tuple(cells)):
        if role not in taken:
            taken[role], names[role] = cells.pop(name), name
    if not (taken.get("text") or taken.get("title")):
        yield Problem(Message("files.no_text")).at(place)
        return
    date = None
    if taken.get("date"):
        try:
            date = read_date(taken["date"], settings.date_order)
        except Refusal as refusal:
            cells[names["date"]] = taken["date"]
            yield refusal.problem.at(place)
    yield Document(
        text=taken.get("text", ""),
        title=taken.get("title", ""),
        id=_WHOLE_NUMBER.sub(r"\1", given) if "." in (given := taken.get("id", "")) else given,
        url=taken.get("url"),
        date=date,
        source=taken.get("source", ""),
        keywords=_keywords(record[names["keywords"]]) if "keywords" in taken else (),
        category=taken.get("category"),
        columns=cells,
    )


def as_text(value: Any) -> str:
    """A cell as a person would read it."""
    if isinstance(value, str):
        return (value.replace("\r\n", "\n").replace("\r", "\n") if "\r" in value else value).strip()
    if value is None or value != value:  # NaN is how pandas writes an empty cell
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple):
        return "\n".join(filter(None, map(as_text, value)))
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False) if value else ""
    return str(value)


@lru_cache(maxsize=1024)
def _roles(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(role, candidates[0]) for role, candidates in headers.roles(names).items()]


def _keywords(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        text = as_text(value)
        value = (_KEYWORD_BREAK if _KEYWORD_BREAK.search(text) else _WEAK_KEYWORD_BREAK).split(text)
    return tuple(filter(None, map(as_text, value)))
