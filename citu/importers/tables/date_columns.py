"""Read doubtful dates by the others in their column.

03/05/2024 is settled by a 25/03/2024. 2024.1 may be October, as it is what is left of 2024.10 once that has been
a number.
"""

import re
from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from citu.importers.tables.dates import without_clock
from citu.importers.tables.records import as_text
from citu.model.dates import MAX_LENGTH, DateOrder, order_of

DOUBTFUL = re.compile(r"(?:19|20)\d\d\.1")
_MONTH = re.compile(r"(\d{4})\.(\d\d?)")
_MAY_TELL = re.compile(r"(?<!\d)\d\d?\W+\d\d?\W+\d{1,4}|\A\d{4}\.\d\d?\Z")
_YEAR_FIRST = re.compile(r"\d{4}[-/年]|\d{5}")


class Numeric(str):
    """Marks the text of a cell that a spreadsheet holds as a number."""


class DateColumn:
    """Holds four bytes for each row, and each spelling that may tell something once."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, bool], int] = {("", False): 0}
        """A spelling, and whether it is a number's → its code."""
        self._cells: list[tuple[str, bool]] = list(self._codes)
        self._rows = array("I")

    def add(self, cell: Any) -> tuple[int, bool]:
        """Give the row's index, and whether it is a doubtful month."""
        text, code = as_text(cell), 0
        if 0 < len(text) <= MAX_LENGTH and not _YEAR_FIRST.match(text) and _MAY_TELL.search(text):
            spelling = without_clock(text), isinstance(cell, Numeric | float)
            if (code := self._codes.setdefault(spelling, len(self._cells))) == len(self._cells):
                self._cells.append(spelling)
        self._rows.append(code)
        return len(self._rows) - 1, bool(code and DOUBTFUL.fullmatch(text))

    def written(self, at: int) -> str:
        return self._cells[self._rows[at]][0]

    def order(self) -> DateOrder | None:
        return order_of(text for text, _ in self._cells)

    def months(self) -> dict[int, str | None]:
        """Read the doubtful months by the others: index → the month, or None where the column leaves it open."""
        doubtful = {
            code: (f"{text[:4]}-01", f"{text[:4]}-10")
            for code, (text, _) in enumerate(self._cells)
            if DOUBTFUL.fullmatch(text)
        }
        if not doubtful:
            return {}
        sure = {
            code: found
            for code, (text, _) in enumerate(self._cells)
            if code not in doubtful and (found := _MONTH.fullmatch(text))
        }
        spellings = {found[2] for found in sure.values()}
        is_padded = any(month.startswith("0") for month in spellings)
        is_bare = any(len(month) == 1 for month in spellings)
        months = {code: f"{found[1]}-{found[2]:0>2}" for code, found in sure.items()}
        in_order = _by_order(self._rows, months, doubtful)

        def month(at: int, code: int) -> str | None:
            (january, october), is_number = doubtful[code], self._cells[code][1]
            if "10" in spellings and not is_number:
                return january
            if is_padded and not is_bare:
                return october
            if not is_number:
                return in_order.get(at, january)
            return in_order.get(at) or (None if is_bare or "10" in spellings else october)

        return {at: month(at, code) for at, code in enumerate(self._rows) if code in doubtful}


def _by_order(
    rows: Sequence[int], sure: dict[int, str], doubtful: dict[int, tuple[str, str]]
) -> dict[int, str]:
    """Give the doubtful rows that fit only one way between their neighbours, if the months are sorted."""
    months = [sure[code] for code in rows if code in sure]
    if len({one < other for one, other in pairwise(months) if one != other}) != 1:
        return {}
    places = range(len(rows)) if months[0] < months[-1] else reversed(range(len(rows)))
    ahead, before, fitting = sorted(months, reverse=True), "", {}
    for at in places:
        if rows[at] in sure:
            before = ahead.pop()
        elif both := doubtful.get(rows[at]):
            fits = [month for month in both if before <= month <= (ahead[-1] if ahead else "9999")]
            if len(fits) == 1:
                fitting[at] = fits[0]
    return fitting
