"""Read the records of one table or JSON file together: they share a text column and an order of dates."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from citu.importers.files.file import ReadSettings
from citu.importers.files.problems import Place, Problem, Question
from citu.importers.tables import headers, own_exports
from citu.importers.tables.dates import order_of
from citu.importers.tables.records import as_text, read_record
from citu.model.document import Document
from citu.model.messages import Message
from crawler.decoding import LOST, UNDECODED

Record = tuple[Place, Mapping[str, Any]]
"""Its place, and its cells by column."""

SAMPLE = 200
"""Records from which the columns are judged."""
PREVIEW_ROWS, PREVIEW_LENGTH = 5, 120
_SENTENCE = re.compile(r"[^，。！？]{4}[，。！？]|\w+ \w+ \w+ \w+ \w+ \w|[\u3400-\u9fff]{25}")


def is_prose(cell: str) -> bool:
    return _SENTENCE.search(cell, 0, 300) is not None


def read_records(records: Iterable[Record | Problem], settings: ReadSettings) -> Iterator[Document | Problem]:
    records = iter(records)
    head = list(islice(records, SAMPLE))
    sample = [record[1] for record in head if not isinstance(record, Problem)]
    if not sample:
        yield from _read(chain(head, records), settings, [])
        return
    names = list(dict.fromkeys(chain.from_iterable(sample)))
    known = headers.roles(names)
    chosen: list[str] | None = []
    if settings.text_column:
        chosen = named(names, settings.text_column)
    elif "text" not in known:
        chosen = _evident(names, sample)
    if chosen is None:
        yield _unclear(names, sample, settings.text_column)
        return
    if not settings.text_column and "text" not in known and len(names) > 1:
        taken = Message("files.column_taken", column=chosen[0]) if chosen else Message("files.only_titles")
        yield Problem(taken, loss="nothing", question=_which_column(names, sample))
    yield from _read(
        chain(head, records), replace(settings, text_column=tuple(chosen)), known.get("date", [])
    )


def named(names: Sequence[str], wishes: Sequence[str]) -> list[str] | None:
    """The columns that the user means, if all of them are there."""
    spellings = {str(number): name for number, name in enumerate(names, 1)}
    spellings |= {headers.plain(name): name for name in names} | {name: name for name in names}
    found = [spellings.get(wish) or spellings.get(headers.plain(wish), "") for wish in wishes]
    return list(dict.fromkeys(found)) if all(found) else None


def _evident(names: list[str], sample: list[Mapping[str, Any]]) -> list[str] | None:
    """The only column that can be the text, or none where there are just titles. None if it is unclear."""
    others = [name for name in names if headers.role_of(name) is None]
    if len(names) == 1:
        return others if others or headers.role_of(names[0]) == "title" else None
    prose = []
    for name in others:
        cells = [cell for record in sample if (cell := as_text(record.get(name)))]
        if 2 * sum(map(is_prose, cells)) >= len(cells) > 0:
            prose.append(name)
    return prose if len(prose) == 1 or (not prose and "title" in headers.roles(names)) else None


def _unclear(names: list[str], sample: list[Mapping[str, Any]], wishes: Sequence[str]) -> Problem:
    missing = [wish for wish in wishes if named(names, [wish]) is None]
    cause = Message("files.no_column", column=missing[0]) if missing else Message("files.unclear_column")
    return Problem(cause, question=_which_column(names, sample))


def _which_column(names: list[str], sample: list[Mapping[str, Any]]) -> Question:
    rows = (
        tuple(as_text(record.get(name))[:PREVIEW_LENGTH].replace(UNDECODED, LOST) for name in names)
        for record in sample[:PREVIEW_ROWS]
    )
    return Question("text_column", tuple(names), tuple(rows))


def _read(
    records: Iterable[Record | Problem], settings: ReadSettings, date_columns: list[str]
) -> Iterator[Document | Problem]:
    """A record whose date is in doubt waits until the column's other dates have been seen."""
    read: list[Document | Problem | Record] = []
    dates: set[str] = set()
    for record in records:
        if isinstance(record, Problem):
            read.append(record)
        elif own_exports.is_export(record[1]):
            read += own_exports.read_export(record[1], record[0], settings)
        else:
            items = list(read_record(record[1], record[0], settings))
            read += items if len(items) == 1 else [record]
            if date_columns:
                dates.add(as_text(record[1].get(date_columns[0])))
    if not settings.date_order and any(isinstance(item, tuple) for item in read):
        settings = replace(settings, date_order=order_of(dates))
    for item in read:
        if isinstance(item, tuple):
            yield from read_record(item[1], item[0], settings)
        else:
            yield item
