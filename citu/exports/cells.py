"""Users' text as a spreadsheet or a picture can hold it."""

import re

LONGEST_CELL = 32_767
"""Excel's limit, in UTF-16 units. In a CSV file, a longer cell spills into the rows below."""
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A space stands for each character that XML forbids or a terminal obeys. Tabs and line breaks stay."""
    return _CONTROLS.sub(" ", text.replace("\r\n", "\n"))


def cell(text: str) -> str:
    """A text that is too long ends in an ellipsis."""
    if 2 * len(text := printable(text)) <= LONGEST_CELL:
        return text
    units = text.encode("utf-16-le")
    if len(units) <= 2 * LONGEST_CELL:
        return text
    return units[: 2 * (LONGEST_CELL - 1)].decode("utf-16-le", errors="ignore") + "…"
