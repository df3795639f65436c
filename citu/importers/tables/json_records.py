"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from citu.importers.files.file import File, Item
from citu.importers.files.problems import UNDECODABLE, Place, Problem
from citu.importers.tables import headers
from citu.importers.tables.columns import Record, read_records
from citu.importers.tables.records import as_text
from citu.importers.tables.rows import read_table
from citu.model.messages import Message
from crawler.decoding import UNDECODED

_DECODER = json.JSONDecoder(strict=False)  # which lets a text hold raw tabs and line breaks
_ESCAPED_FAULT = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_FAULT = re.compile("[\0\ud800-\udfff]")
_BETWEEN = re.compile(r"[\s,]*")
_NOT_JSON = Problem(Message("files.not_json"))


def read_json_lines(file: File) -> Iterator[Item]:
    return read_records(_lines(file), file.settings)


def is_json_lines(file: File) -> bool:
    """By its first two lines, whatever its suffix."""
    lines = (line for line in file.lines() if line.strip())
    first, second = next(lines, ""), next(lines, "")
    try:
        return second.lstrip().startswith("{") and isinstance(_parsed(first), dict)
    except ValueError:
        return False


def is_json(file: File) -> bool:
    """Whether a file that should have a record on each line is laid out as one array, or over many lines."""
    first = next((line for line in file.lines() if line.strip()), "").strip()
    return first in ("[", "{") or re.match(r"\[\s*\{", first) is not None


def read_json(file: File) -> Iterator[Item]:
    try:
        values = _records_in(_parsed(file.text))
    except ValueError:
        return read_records(_salvaged(file.text), file.settings)
    if values and all(isinstance(value, list) for value in values):
        return read_table(enumerate(([*map(as_text, row)] for row in values), 1), file.settings)
    return read_records(
        (_record(Place("files.record", n), value) for n, value in enumerate(values, 1)), file.settings
    )


def _lines(file: File) -> Iterator[Record | Problem]:
    for number, line in enumerate(file.lines(), 1):
        if line := line.strip().lstrip("\ufeff").removesuffix(","):  # files that were joined keep their marks
            try:
                yield _record(Place("files.line", number), _parsed(line))
            except ValueError:
                yield (UNDECODABLE if UNDECODED in line else _NOT_JSON).at(Place("files.line", number))


def _salvaged(text: str) -> Iterator[Record | Problem]:
    """The records of an array up to the place where it breaks, or of objects that follow one another."""
    opening = re.match(r"(?:\s*(?://|#|```).*\n)*\s*\[?", text)
    at, number = opening.end() if opening else 0, 0
    while (between := _BETWEEN.match(text, at)) and (at := between.end()) < len(text):
        if text[at] == "]" and not text[at + 1 :].strip().strip("`"):
            return
        try:
            value, at = _DECODER.raw_decode(text, at)
            number += 1
            yield _record(Place("files.record", number), _mended(value))
        except (ValueError, RecursionError):
            break
    if text.strip() and (at < len(text) or text.lstrip().startswith("[")):
        line = text.count("\n", 0, at) + 1
        yield _NOT_JSON.at(Place("files.from_line", line))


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
    return (place, value) if isinstance(value, dict) else Problem(Message("files.not_an_object")).at(place)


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
