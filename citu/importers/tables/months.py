"""Tell October from January in 2024.1, which is what is left of 2024.10 once it has been a number."""

import re
from collections.abc import Sequence
from typing import Any

from citu.importers.tables.records import as_text

DOUBTFUL = re.compile(r"(?:19|20)\d\d\.1")
_MONTH = re.compile(r"(\d{4})\.(\d\d?)")


class Numeric(str):
    """Marks the text of a cell that a spreadsheet holds as a number."""


def settle(column: Sequence[Any]) -> dict[int, str | None]:
    """Read the doubtful cells by the others: index → the month, or None where the column leaves it open."""
    cells = list(map(as_text, column))
    doubtful = [at for at, cell in enumerate(cells) if DOUBTFUL.fullmatch(cell)]
    if not doubtful:
        return {}
    sure = {
        at: found
        for at, cell in enumerate(cells)
        if (found := _MONTH.fullmatch(cell)) and not DOUBTFUL.fullmatch(cell)
    }
    spellings = {found[2] for found in sure.values()}
    is_padded = any(month.startswith("0") for month in spellings)
    is_bare = any(len(month) == 1 for month in spellings)
    in_order = _by_order({at: f"{found[1]}-{found[2]:0>2}" for at, found in sure.items()}, cells)

    def month(at: int) -> str | None:
        january, october = f"{cells[at][:4]}-01", f"{cells[at][:4]}-10"
        is_number = isinstance(column[at], Numeric | float)
        if "10" in spellings and not is_number:
            return january
        if is_padded and not is_bare:
            return october
        if not is_number:
            return in_order.get(at, january)
        return in_order.get(at) or (None if is_bare or "10" in spellings else october)

    return {at: month(at) for at in doubtful}


def _by_order(sure: dict[int, str], cells: Sequence[str]) -> dict[int, str]:
    """Give the doubtful cells that fit only one way between their neighbours, if the months are sorted."""
    months = list(sure.values())
    if len(set(months)) < 2 or months not in (sorted(months), sorted(months, reverse=True)):
        return {}
    places = range(len(cells)) if months[0] < months[-1] else reversed(range(len(cells)))
    ahead, before, fitting = sorted(months, reverse=True), "", {}
    for at in places:
        if at in sure:
            before = ahead.pop()
        elif DOUBTFUL.fullmatch(cells[at]):
            both = (f"{cells[at][:4]}-01", f"{cells[at][:4]}-10")
            fits = [month for month in both if before <= month <= (ahead[-1] if ahead else "9999")]
            if len(fits) == 1:
                fitting[at] = fits[0]
    return fitting
