"""What a reader yields in place of a document, or beside one."""

from dataclasses import dataclass
from typing import Literal

from crawler import Reason

Loss = Literal["all", "date", "nothing"]


@dataclass(frozen=True)
class Problem:
    cause: str
    """With the remedy, and without the file's name or a last full stop."""
    reason: Reason = Reason.UNREADABLE
    """What a crawl counts it as, where the file was linked from a page."""
    loss: Loss = "all"
    """What is left out: the file or row, only a row's date, or nothing where this is mere advice."""
    preview: tuple[tuple[str, ...], ...] = ()
    """A table's header and first rows, where the user must choose the text column."""


GARBLED = Problem("it is damaged, no text, or in an encoding that citu does not know. Save it as UTF-8")
