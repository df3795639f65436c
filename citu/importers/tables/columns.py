"""Read the records of one table or JSON file together: they share their columns' roles and an order of dates."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from citu.importers.files.file import ReadSettings
from citu.importers.files.problems import Place, Problem, Question
from citu.importers.files.spool import Spool
from citu.importers.tables import headers, own_exports, roles
from citu.importers.tables.date_columns import DateColumn
from citu.importers.tables.records import as_text, read_record
from citu.model.document import Document
from citu.model.messages import Message
from citu.store import watching
from crawler.decoding import LOST, UNDECODED

Record = tuple[Place, Mapping[str, Any]]
"""Its place, and its cells by column."""

SAMPLE = 200
"""Records from which the columns are judged."""
PREVIEW_ROWS, PREVIEW_LENGTH = 5, 120
_NO_COLUMN = ("", "none", "无", "無")


def read_records(records: Iterable[Record | Problem], settings: ReadSettings) -> Iterator[Document | Problem]:
    records = iter(records)
    head = list(islice(records, SAMPLE))
    sample = [record[1] for record in head if not isinstance(record, Problem)]
    names = list(dict.fromkeys(chain.from_iterable(sample)))
    if not sample or own_exports.is_export(names):
        yield from _read(chain(head, records), settings, {}, "date")
        return
    cells = {name: [as_text(record.get(name)) for record in sample] for name in names}
    usual = {
        role: max(found, key=lambda name: any(cells[name])) for role, found in headers.roles(names).items()
    }
    missing = [wish for wish in settings.text_column if named(names, [wish]) is None]
    missing += [wish for _, wish in settings.choices() if meant(names, wish) is None]
    if missing:
        yield Problem(Message("files.no_column", column=missing[0]), question=_preview(cells, {}))
        return
    chosen = {
        role: name
        for role, wish in reversed((*settings.choices(), *settings.chosen_before))
        if (name := meant(names, wish)) is not None
    }
    text = named(names, settings.text_column) or ([] if "text" in usual else _evident(cells, chosen))
    if text is None:
        yield Problem(Message("files.unclear_column"), question=_preview(cells, {}))
        return
    usual = {role: name for role, name in usual.items() if name not in text}
    text_names = text or [name for role, name in usual.items() if role == "text"]
    rest = {name: column for name, column in cells.items() if name not in text_names}
    dates = roles.dates(rest)
    guessed = {
        role: name
        for role, name in _guesses(rest, cells[text_names[0]] if text_names else [], dates).items()
        if role not in chosen
    }
    fields = usual | guessed | chosen
    if len(names) > 1:
        taken = {role: (name,) if (name := fields.get(role)) else () for role in ("title", "date")}
        is_text_guessed = not (settings.text_column or "text" in usual)
        is_recalled = bool(chosen.keys() - dict(settings.choices()).keys())
        is_date_open = "date" not in chosen and any(name != fields.get("date") for name in dates)
        yield _account(
            _preview(cells, {"text": tuple(text_names), **taken}, is_text_usual=not text and "text" in usual),
            is_recalled=is_recalled,
            is_routine=not (guessed or is_text_guessed or is_recalled or is_date_open),
        )
    settings = replace(settings, text_column=tuple(text))
    items = _read(chain(head, records), settings, guessed | chosen, fields.get("date", ""))
    yield from _with_one_date_note(items) if "date" in guessed else items


def named(names: Sequence[str], wishes: Sequence[str]) -> list[str] | None:
    """The columns that the user means, if all of them are there."""
    spellings = {str(number): name for number, name in enumerate(names, 1)}
    spellings |= {headers.plain(name): name for name in names} | {name: name for name in names}
    found = [spellings.get(wish) or spellings.get(headers.plain(wish), "") for wish in wishes]
    return list(dict.fromkeys(found)) if all(found) else None


def meant(names: Sequence[str], wish: str) -> str | None:
    """Give the column that the user means for the title or the date: "" for none, and None if it is not there."""
    found = named(names, [wish]) if wish else None
    return found[0] if found else "" if wish.lower() in _NO_COLUMN else None


def _evident(cells: roles.Cells, chosen: Mapping[str, str]) -> list[str] | None:
    """The only column that can be the text, or none where there are just titles. None if it is unclear."""
    others = {n: column for n, column in cells.items() if not (headers.role_of(n) or n in chosen.values())}
    has_title = bool(chosen.get("title", "title" in headers.roles(cells)))
    if len(cells) == 1:
        return list(others) if others or has_title else None
    dates = roles.dates(others)
    return roles.texts({n: column for n, column in others.items() if n not in dates}, has_title=has_title)


def _guesses(cells: roles.Cells, text: Sequence[str], dates: Sequence[str]) -> dict[str, str]:
    """Find a title where no column has a usual name for one, and a date that is better than the usual one."""
    guessed, usual = {}, headers.roles(cells)
    others = {name: column for name, column in cells.items() if not (headers.role_of(name) or name in dates)}
    if "title" not in usual and (title := roles.title(others, text)):
        guessed["title"] = title
    best = next(filter(roles.can_date, dates), None)
    if best and best not in usual.get("date", ()):
        guessed["date"] = best
    return guessed


def _account(question: Question, *, is_recalled: bool, is_routine: bool) -> Problem:
    """Say which columns are taken for the text, the title and the date."""
    parts = [
        Message(f"columns.{role}_from", columns=names) if names else Message(f"columns.no_{role}")
        for role, names in question.taken.items()
    ]
    cause = Message("columns.taken", text=parts[0], title=parts[1], date=parts[2])
    if is_recalled:
        cause = Message("columns.as_before", taken=cause)
    return Problem(cause, loss="nothing", question=question, is_routine=is_routine)


def _preview(
    cells: roles.Cells, taken: Mapping[str, tuple[str, ...]], *, is_text_usual: bool = False
) -> Question:
    rows = (
        tuple(cell[:PREVIEW_LENGTH].replace(UNDECODED, LOST) for cell in row)
        for row in islice(zip(*cells.values(), strict=True), PREVIEW_ROWS)
    )
    return Question("columns" if is_text_usual else "text_column", tuple(cells), tuple(rows), taken)


def _with_one_date_note(items: Iterable[Document | Problem]) -> Iterator[Document | Problem]:
    """Sum up the unread dates of a column that citu picked. Nobody asked for them, so they are no failure."""
    first, count = None, 0
    for item in items:
        if isinstance(item, Problem) and item.loss == "date":
            first, count = item if not first or (item.question and not first.question) else first, count + 1
        else:
            yield item
    if first:
        yield replace(first, cause=Message("columns.undated", count=count, first=first.cause), loss="nothing")


class _Doubted(NamedTuple):
    place: Place
    cells: Mapping[str, Any]
    at: int
    """Its index in the column of dates."""


def _read(
    records: Iterable[Record | Problem], settings: ReadSettings, picked: Mapping[str, str], date_column: str
) -> Iterator[Document | Problem]:
    """From the first record whose date is in doubt, all wait until the column's other dates have been seen."""
    waiting, dates = Spool[Document | Problem | _Doubted](), DateColumn()
    for record in records:
        items: Sequence[Document | Problem | _Doubted]
        if isinstance(record, Problem):
            items = [record]
        elif own_exports.is_export(record[1]):
            items = list(own_exports.read_export(record[1], record[0], settings))
        else:
            items = list(read_record(record[1], record[0], settings, picked))
            at, is_doubtful = dates.add(record[1].get(date_column))
            if is_doubtful or (len(items) > 1 and isinstance(items[0], Problem) and items[0].question):
                items = [_Doubted(*record, at)]
        for item in items:
            if waiting or isinstance(item, _Doubted):
                cells = () if isinstance(record, Problem) else record[1].values()
                waiting.append(item, 600 + sum(map(sys.getsizeof, cells)))
            else:
                yield item
    if waiting:
        yield from _settled(waiting, dates, settings, picked)


def _settled(
    waiting: Sequence[Document | Problem | _Doubted],
    dates: DateColumn,
    settings: ReadSettings,
    picked: Mapping[str, str],
) -> Iterator[Document | Problem]:
    settings = replace(settings, date_order=settings.date_order or dates.order())
    settled, told = dates.months(), set[str]()
    for item in watching.counted(waiting, len(waiting)):
        if not isinstance(item, _Doubted):
            yield item
            continue
        place, cells, at = item
        if at not in settled:
            yield from read_record(cells, place, settings, picked)
            continue
        written, month = dates.written(at), settled[at]
        if month is None:
            cause = Message("columns.unclear_month", written=written, year=written[:4])
            yield Problem(cause, loss="date").at(place)
        elif month[5:] not in told:
            told.add(month[5:])
            cause = Message("columns.month_taken", written=written, month=month, year=written[:4])
            yield Problem(cause, loss="nothing").at(place)
        for found in read_record(cells, place, settings, {**picked, "date": ""}):
            yield found if isinstance(found, Problem) else replace(found, date=month)
