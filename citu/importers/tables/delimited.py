"""CSV and TSV, under whichever suffix."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from citu.importers.files import limits
from citu.importers.files.file import File, Item
from citu.importers.files.problems import Place, Problem
from citu.importers.tables import headers
from citu.importers.tables.rows import HEAD, Row, find_header, known_header, read_table, usual_width
from citu.model.messages import Message

DELIMITERS = "\t,;|"
SAMPLE = 2**18
"""Characters from which the delimiter is judged."""
REREADS = 3
"""How often over a file may be read in search of closing quotes. After that, a cell ends with its line."""
LONGEST_ROW = 2 * limits.DOCUMENT_CHARACTERS
"""Characters in which a closing quote is looked for."""
_NUMBERED = re.compile(r"[A-Za-z]{0,3}\d[\d./:年月日 -]*")

csv.field_size_limit(2**31 - 1)  # by default, a long article would be an error


def read_delimited(file: File) -> Iterator[Item]:
    delimiter, _ = _dialect(file)
    return read_table(split(file.lines(), delimiter), file.settings, delimiter=delimiter)


def is_table(file: File) -> bool:
    """Whether a plain text file is one. Prose has commas too, but not as many in every line."""
    delimiter, rows = _dialect(file)
    at = find_header(rows, file.settings)
    body = rows[at or 0 :]
    if len(body) < 2 or sum(map(bool, body[0])) < 2:
        return False
    even = sum(len(cells) == len(body[0]) for cells in body) / len(body)
    if at is not None and at == known_header(rows, file.settings):
        return even > 0.5
    return even == 1 and len(body) > 2 and len(rows) - len(body) < 3 and (at is not None or delimiter == "\t")


class _Lines:
    """Feeds a reader of CSV, and takes back the lines of a row that it fails on."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._unread, self._again = iter(lines), deque[str]()
        self._allowance = 1000 * REREADS
        self.spanned: list[str] = []
        """Those of the row in hand. Whoever takes the row empties it."""

    def __iter__(self) -> Iterator[str]:
        characters = 0
        while not self.spanned or (self._allowance >= 0 and characters <= LONGEST_ROW):
            self._allowance += 0 if self._again else REREADS
            if (line := self._again.popleft() if self._again else next(self._unread, None)) is None:
                return
            characters = len(line) + (characters if self.spanned else 0)
            self.spanned.append(line)
            yield f"{line}\n"

    def give_up_first(self) -> str:
        """Give the row's first line, and have the others read again."""
        first, *others = self.spanned
        self._allowance -= len(self.spanned)
        self._again.extendleft(reversed(others))
        self.spanned = []
        return first


def split(text_lines: Iterable[str], delimiter: str) -> Iterator[Row | Problem]:
    """Split lines into rows. A stray quote costs at most its own row, not all those up to the next quote."""
    lines, number, width, is_doubt_told = _Lines(text_lines), 0, 0, False
    while True:
        try:
            for cells in csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True):
                spanned, lines.spanned, number = lines.spanned, [], number + 1
                rows = _swallowed(spanned, delimiter, width or len(cells)) if len(spanned) > 1 else []
                if rows and _are_records(rows):
                    stray = Problem(Message("files.stray_quote"), loss="nothing")
                    yield stray.at(Place("files.row", number))
                    yield from enumerate(rows, number)
                    number += len(rows) - 1
                    continue
                if rows and not is_doubt_told:
                    is_doubt_told = True
                    doubt = Problem(Message("files.quoted_rows", lines=len(rows)), loss="nothing")
                    yield doubt.at(Place("files.row", number))
                width = len(cells) or width
                yield number, list(map(str.strip, cells))
        except csv.Error:
            line, number = lines.give_up_first(), number + 1
            if line.count('"') % 2:
                yield Problem(Message("files.open_quote")).at(Place("files.row", number))
            else:
                yield number, _loosely(line, delimiter)
        else:
            return


def _swallowed(lines: list[str], delimiter: str, width: int) -> list[list[str]]:
    """Give the lines that quotes join as rows of their own, if each has as many cells as the table."""
    if not all(line.count(delimiter) == width - 1 or not line.strip() for line in lines):
        return []
    rows = [[cell.strip() for cell in line.split(delimiter)] for line in lines if line.strip()]
    return rows if len(rows) > 1 else []


def _are_records(rows: list[list[str]]) -> bool:
    """Tell whether the rows fit the table better than one cell's lines would by chance.

    One delimiter in the right place may be chance. Two are not, nor is a column of numbers or dates.
    """
    is_numbered = any(all(map(_NUMBERED.fullmatch, column)) for column in zip(*rows, strict=True))
    return is_numbered or (len(rows) - 1) * (len(rows[0]) - 1) > 1


def _loosely(line: str, delimiter: str) -> list[str]:
    """For programs that do not double the quotes in a text: only those around a whole cell are markup."""
    cells: list[list[str]] = []
    is_open = False
    for piece in line.split(delimiter):
        if not is_open:
            cells.append([])
        cells[-1].append(piece)
        is_open ^= piece.count('"') % 2 == 1
    joined = (delimiter.join(pieces).strip() for pieces in cells)
    return [cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell for cell in joined]


def _dialect(file: File) -> tuple[str, list[list[str]]]:
    """The delimiter that gives the best header and then the most even rows, and the first rows by it."""
    sample = file.start[: file.start.find("\n", SAMPLE) + 1 or None].split("\n")

    def judged(delimiter: str) -> tuple[tuple[int, float], str, list[list[str]]]:
        filled = (row[1] for row in split(sample, delimiter) if not isinstance(row, Problem) and any(row[1]))
        rows = list(islice(filled, HEAD))
        at, width = known_header(rows, file.settings), usual_width(rows)
        even = sum(len(cells) == width for cells in rows) / len(rows) if width > 1 else 0
        return (0 if at is None else 1 + len(headers.roles(rows[at])), even), delimiter, rows

    _, delimiter, rows = max(map(judged, DELIMITERS), key=lambda verdict: verdict[0])
    return delimiter, rows
