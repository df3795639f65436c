"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, starmap
from typing import Any

from citu.importers.files import limits
from citu.importers.files.file import File, Item
from citu.importers.files.problems import UNDECODABLE, Place, Problem
from citu.importers.tables import headers
from citu.importers.tables.columns import SAMPLE, Record, read_records
from citu.importers.tables.records import as_text
from citu.importers.tables.rows import Row, read_table
from citu.model.messages import Message
from crawler.decoding import UNDECODED

LONGEST_RECORD = 7 * limits.DOCUMENT_CHARACTERS
"""Characters in which the end of a record is looked for. An escape takes six."""

_DECODER = json.JSONDecoder(strict=False)  # which lets a text hold raw tabs and line breaks
_ESCAPED_FAULT = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_FAULT = re.compile("[\0\ud800-\udfff]")
_BETWEEN = re.compile(r"[\s,]*")
_OPENING = re.compile(r"(?:\s*(?://|#|```).*\n)*\s*\[?")
_AHEAD = 4096
_NOT_JSON, _NO_RECORD = Problem(Message("files.not_json")), Problem(Message("files.not_an_object"))


def read_json_lines(file: File) -> Iterator[Item]:
    return read_records(_lines(file), file.settings)


def is_json_lines(file: File) -> bool:
    """By its first two lines, whatever its suffix."""
    lines = (line for line in file.start.split("\n") if line.strip())
    first, second = next(lines, ""), next(lines, "")
    try:
        return second.lstrip().startswith("{") and isinstance(_parsed(first), dict)
    except ValueError:
        return False


def is_json(file: File) -> bool:
    """Whether a file that should have a record on each line is laid out as one array, or over many lines."""
    first = file.start.lstrip().partition("\n")[0].strip()
    return first in ("[", "{") or re.match(r"\[\s*\{", first) is not None


def read_json(file: File) -> Iterator[Item]:
    """An array is read a record at a time, and anything else whole."""
    values: Iterator[Any] = _streamed(file.pieces())
    if not file.start.lstrip().startswith("["):
        with suppress(ValueError):
            values = iter(_records_in(_parsed(file.text)))
    head = list(islice(values, SAMPLE))
    numbered = enumerate(chain(head, values), 1)
    if head and isinstance(head[0], list) and all(isinstance(value, list | Problem) for value in head):
        return read_table(starmap(_row, numbered), file.settings)
    return read_records((_record(Place("files.record", n), value) for n, value in numbered), file.settings)


def _lines(file: File) -> Iterator[Record | Problem]:
    for number, line in enumerate(file.lines(), 1):
        if line := line.strip().lstrip("\ufeff").removesuffix(","):  # files that were joined keep their marks
            try:
                yield _record(Place("files.line", number), _parsed(line))
            except ValueError:
                yield (UNDECODABLE if UNDECODED in line else _NOT_JSON).at(Place("files.line", number))


def _streamed(pieces: Iterator[str]) -> Iterator[Any]:
    """Give the values of an array, or objects that follow one another, and a `Problem` for where they break off."""
    text, lines_before = "", 0

    def read_on(start: int) -> bool:
        """Drop the text before `start`, and add more than there is left. Give False at the end of the file."""
        nonlocal text, lines_before
        more = ""
        while len(more) <= max(len(text) - start, _AHEAD) and (piece := next(pieces, None)) is not None:
            more += piece
        if more:
            lines_before += text.count("\n", 0, start)
            text = text[start:] + more
        return bool(more)

    read_on(0)
    is_array, at = text.lstrip().startswith("["), _end(_OPENING, text, 0)
    while True:
        at = _end(_BETWEEN, text, at)
        try:
            value, end = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError):
            value, end = _NOT_JSON, len(text)
        # What reaches to the end of the text in hand may go on, if only a number.
        if end + 2 >= len(text) and len(text) - at <= LONGEST_RECORD and read_on(at):
            at = 0
        elif value is _NOT_JSON:
            break
        else:
            yield _mended(value) if _ESCAPED_FAULT.search(text, at, end) else value
            at = end
    if text[at:].strip().strip("`").strip() != "]" and (at < len(text) or is_array):
        yield _NOT_JSON.at(Place("files.from_line", lines_before + text.count("\n", 0, at) + 1))


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at


def _row(number: int, value: Any) -> Row | Problem:
    if isinstance(value, list):
        return number, list(map(as_text, value))
    return value if isinstance(value, Problem) else _NO_RECORD.at(Place("files.record", number))


def _parsed(text: str) -> Any:
    try:
        value = _DECODER.decode(text)
        return _mended(value) if "\\u" in text and _ESCAPED_FAULT.search(text) else value
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _mended(value: Any) -> Any:
    """Without NULs, and without the half of an emoji that is left where a text was cut to length."""
    if isinstance(value, dict):
        return {_mended(name): _mended(part) for name, part in value.items()}
    if isinstance(value, list):
        return [_mended(part) for part in value]
    return _FAULT.sub("", value) if isinstance(value, str) else value


def _record(place: Place, value: Any) -> Record | Problem:
    if isinstance(value, str):
        return place, {"text": value}
    if isinstance(value, dict):
        return place, value
    return value if isinstance(value, Problem) else _NO_RECORD.at(place)


def _records_in(value: Any) -> list[Any]:
    """A service wraps its records, as in {"code": 0, "data": {"list": […]}}."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    text_names = headers.roles(value).get("text", [])
    if any(isinstance(value[name], str) for name in text_names):
        return [value]
    if lists := _lists_in(value, depth=3):
        return max(lists, key=len)
    if value and all(isinstance(part, dict) for part in value.values()):
        if not text_names:
            return [{"id": key, **part} for key, part in value.items()]
        # pandas writes a column at a time.
        return [{name: part.get(row) for name, part in value.items()} for row in value[text_names[0]]]
    return [value]


def _lists_in(value: Any, depth: int) -> list[list[Any]]:
    if isinstance(value, list):
        return [value] if value and isinstance(value[0], dict) else []
    if isinstance(value, dict) and depth:
        return [found for part in value.values() for found in _lists_in(part, depth - 1)]
    return []
