"""A choice among the documents, by what they say, where they came from and where they lie."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Self
from urllib.parse import parse_qs

from citu.model.dates import readings
from citu.model.errors import UserError
from citu.model.query import Query

_COLUMN = "col."


@dataclass(frozen=True)
class Selection:
    """A document must meet every part that is given. The default selects all. `Atlas.select` resolves it."""

    query: str = ""
    sources: Sequence[str] = ()
    """Any of these."""
    since: str | None = None
    """A year, month or day, written as in files (2024-3, 2024年3月) and kept as ISO 8601. Both ends count.

    A document passes if all of its day, month or year lies between the two, so an undated one never does.
    """
    until: str | None = None
    columns: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    """An imported column's name → its value, or several to choose from."""
    region: int | None = None
    themes: Sequence[str] = ()
    """In each of the user's themes that have these names."""
    unthemed: bool = False
    """In none of the user's themes."""

    def __post_init__(self) -> None:
        Query.parse(self.query)
        tidy = {
            "sources": _several(self.sources),
            "themes": _several(self.themes),
            "since": _period(self.since),
            "until": _period(self.until),
            "columns": {name: _several(values) for name, values in self.columns.items()},
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    def __hash__(self) -> int:
        return hash((self.query, self.sources, self.since, self.until, self.region))

    @classmethod
    def from_url(cls, parameters: str) -> Self:
        """From what follows the ? in the app's address. Other parameters are ignored."""
        given = parse_qs(parameters.removeprefix("?"))
        region = given.get("region", [""])[0]
        return cls(
            query=given.get("q", [""])[0],
            sources=given.get("source", ()),
            since=given.get("since", [None])[0],
            until=given.get("until", [None])[0],
            columns={name.removeprefix(_COLUMN): given[name] for name in given if name.startswith(_COLUMN)},
            region=int(region) if region.isdecimal() else None,
            themes=given.get("theme", ()),
            unthemed="unthemed" in given,
        )


def _several(values: str | Sequence[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(map(str, values))


def _period(given: object) -> str | None:
    if not given:
        return None
    text = str(given)
    with suppress(ValueError):  # in any year, as 9999 may stand for no end
        if len(text) in (4, 7, 10) and date.fromisoformat(f"{text}-01-01"[:10]).isoformat().startswith(text):
            return text
    found = set(readings(text).values())
    # Five digits are a spreadsheet's count of days, but from a keyboard they are a slip.
    if len(found) != 1 or re.fullmatch(r"\s*\d{5}\s*", text):
        raise UserError("search.not_a_date", text=text)
    return found.pop()
