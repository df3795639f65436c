"""What a reader yields in place of a document, or beside one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from citu.model.messages import Message
from crawler import Reason

Loss = Literal["all", "date", "nothing"]


class Place(NamedTuple):
    """Says where in a file a record stands. It is worded only if there is something to say of it."""

    code: str
    number: int = 0

    def worded(self) -> Message:
        return Message(self.code, number=self.number)


@dataclass(frozen=True)
class Question:
    """Names something that a file leaves open, and that a field of `ReadSettings` answers."""

    about: Literal["text_column", "columns", "lines", "date_order"]
    """It is "columns" where a table's text has a usual name, and the user may still choose others."""
    options: tuple[str, ...]
    """The columns' names, the orders that fit, or the other way to read a text: "lines" or "whole"."""
    rows: tuple[tuple[str, ...], ...] = ()
    """The table's first rows, to choose a column by."""
    taken: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """The columns that are taken for "text", "title" and "date". Empty if the table was not read."""


@dataclass(frozen=True)
class Problem:
    cause: Message
    """With the remedy, and without the file's name or a last full stop."""
    reason: Reason = Reason.UNREADABLE
    """What a crawl counts it as, where the file was linked from a page."""
    loss: Loss = "all"
    """What is left out: the file or row, only a row's date, or nothing where this is mere advice."""
    question: Question | None = None
    is_routine: bool = False
    """Whether it only tells which columns were taken, where their names or the user left no doubt."""
    count: int = 1
    """The rows that it stands for, where there are too many to name."""

    def at(self, place: Place | str) -> Self:
        """Give the same problem, opened by the row, sheet or member that has it."""
        where = place.worded() if isinstance(place, Place) else place
        return replace(self, cause=Message("files.at", place=where, cause=self.cause))


class Refusal(Exception):
    """Carries a problem out of a function that cannot yield it."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.cause)
        self.problem = problem


GARBLED = Problem(Message("files.garbled"))
UNDECODABLE = Problem(Message("files.undecodable"))
EMPTY = Problem(Message("files.empty"), Reason.TOO_SHORT)
LOCKED = Problem(Message("files.locked"), Reason.LOCKED)
