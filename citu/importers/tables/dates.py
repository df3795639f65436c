"""Read the date in a cell, or say why it cannot be read."""

import re
from functools import lru_cache

from citu.importers.files.problems import Problem, Question, Refusal
from citu.model.dates import MAX_LENGTH, DateOrder, is_blank, readings
from citu.model.messages import Message

_WITH_CLOCK = re.compile(r"(\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}日?)[ T]\d\d?:\d\d[\d:.+Z APM]*")


def without_clock(written: str) -> str:
    """Drop a plain time of day. A column has few days, however many moments it has."""
    return found[1] if (found := _WITH_CLOCK.fullmatch(written)) else written


def read_date(written: str, order: DateOrder | None = None) -> str | None:
    """Read a day, or a month or year where no more is given. Raises Refusal if it is unclear or no date."""
    try:
        return _read(without_clock(written), order)
    except Refusal:  # which has to quote all of the cell
        return _read(written, order)


@lru_cache(maxsize=2**14)
def _read(written: str, order: DateOrder | None) -> str | None:
    if is_blank(written):
        return None
    found = readings(written)
    if order and len(set(found.values())) > 1 and order in found:
        return found[order]
    days = sorted(set(found.values()))
    if len(days) > 1:
        question = Question("date_order", tuple(name for name in found if name))
        cause = Message("files.unclear_date", written=written, days=days[:-1], last=days[-1])
        raise Refusal(Problem(cause, loss="date", question=question))
    if not days:
        cause = Message("files.no_date", written=" ".join(written[:MAX_LENGTH].split()))
        raise Refusal(Problem(cause, loss="date"))
    return days[0]
