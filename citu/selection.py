"""A choice among the documents, by what they say, where they came from and where they lie."""

import json
import sqlite3
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Self
from urllib.parse import parse_qs, urlencode

from citu.model.errors import UserError
from citu.search.finding import find
from citu.search.query import Query

CATEGORY = "category"
"""Has a place of its own in the store, and is filtered like any imported column."""
_COLUMN = "col."


@dataclass(frozen=True)
class Selection:
    """A document must meet every part that is given. The default selects all."""

    query: str = ""
    sources: Sequence[str] = ()
    """Any of these."""
    since: str | None = None
    """A year, month or day: 2024, 2024-03 or 2024-03-05. Both ends count, and undated documents do not."""
    until: str | None = None
    columns: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    """An imported column's name → its value, or several to choose from."""
    region: int | None = None

    def __post_init__(self) -> None:
        Query.parse(self.query)
        tidy = {
            "sources": _several(self.sources),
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
        )

    def to_url(self) -> str:
        given: dict[str, object] = {"q": self.query or None, "source": self.sources}
        given |= {"since": self.since, "until": self.until, "region": self.region}
        given |= {_COLUMN + name: values for name, values in self.columns.items()}
        return urlencode({name: value for name, value in given.items() if value is not None}, doseq=True)

    def condition(self, database: sqlite3.Connection, number: str = "documents.number") -> str:
        """SQL without parameters, true where the column `number` is that of a selected document.

        It holds on this connection only, which is the project's or `Atlas.connect()`. Reprints are selected
        like any document, and those that the user has excluded are not. Asking for `places.document`
        spares a join with the texts.
        """
        built = any(row[1] == "built" for row in database.execute("PRAGMA database_list").fetchall())
        parts = []
        if (found := self.numbers(database)) is not None:
            table = f"temp.selected_{uuid.uuid4().hex}"
            database.execute(f"CREATE TABLE {table} (document INTEGER PRIMARY KEY)")
            database.execute(f"INSERT INTO {table} SELECT value FROM json_each(?)", (json.dumps(found),))
            parts.append(f"{number} IN {table}")
        if self.region is not None:
            if not built:
                raise UserError("There are no regions yet. Make the map with `citu build`.")
            members = f"SELECT document FROM built.members WHERE region = {self.region:d}"
            copies = f"SELECT document FROM built.places WHERE duplicate_of IN ({members})"
            parts.append(f"{number} IN ({members} UNION ALL {copies})")
        if built and database.execute("PRAGMA built.table_info(excluded)").fetchall():
            parts.append(f"{number} NOT IN (SELECT document FROM built.excluded)")
        return f"({' AND '.join(parts) or 1})"

    def numbers(self, database: sqlite3.Connection) -> Sequence[int] | None:
        """The documents that pass the query and the filters, in order, or None if there are none to pass."""
        query, facts = Query.parse(self.query), self._facts()
        return find(database, query, facts) if query or facts else None

    def _facts(self) -> str:
        """A condition on the columns source, date, category and columns."""
        parts = [f"source IN {_literals(self.sources)}"] if self.sources else []
        if self.since:
            parts.append(f"substr(date || '-01-01', 1, 10) >= '{self.since}'")
        if self.until:
            parts.append(f"substr(date || '-01-01', 1, {len(self.until)}) <= '{self.until}'")
        for name, values in self.columns.items():
            cell = f"(SELECT value FROM json_each(columns) WHERE key IN {_literals([name])})"
            parts.append(f"{CATEGORY if name == CATEGORY else cell} IN {_literals(values)}")
        return " AND ".join(parts)


def _several(values: str | Sequence[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(map(str, values))


def _literals(values: Sequence[str]) -> str:
    """In hexadecimal, so that no text can be read as SQL."""
    quoted = (f"CAST(x'{value.encode(errors='replace').hex()}' AS TEXT)" for value in values)
    return f"({', '.join(quoted)})"


def _period(given: object) -> str | None:
    if not given:
        return None
    text = str(given)
    try:
        if len(text) in (4, 7, 10) and date.fromisoformat(f"{text}-01-01"[:10]).isoformat().startswith(text):
            return text
    except ValueError:
        pass
    raise UserError(f"“{text}” is not a date. Write it as 2024, 2024-03 or 2024-03-05.")
