"""Read the documents' dates, sources and columns once for a state of the documents, whichever map shows them."""

import json
from array import array
from collections import defaultdict
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from citu.atlas.columns import Cell, Column, Ints
from citu.model import lists
from citu.model.messages import Message
from citu.store import watching
from citu.store.database import connect

_STEP = Message("waits.listing")


class Facts:
    def __init__(self, project: Path, last: int) -> None:
        """`last` is the highest number among the documents."""
        self._project, self._last = project, last

    @property
    def day(self) -> Ints:
        """A document's number → its date as in 20240305, with 00 for what the date does not say, or else 0."""
        return self._dates_and_sources[0]

    @property
    def sources(self) -> Column:
        return self._dates_and_sources[1]

    @cached_property
    def _dates_and_sources(self) -> tuple[Ints, Column]:
        day = "ifnull(CAST(substr(replace(date, '-', '') || '0000', 1, 8) AS INTEGER), 0)"
        numbers, places, distinct = self._read(f"{day}, source")
        days, sources = np.zeros(self._last + 1, np.int32), _numbering()
        days[numbers] = np.array([day for day, _ in distinct], np.int32)[places]
        source = np.array([sources[source] for _, source in distinct], np.int64)[places]
        return days, Column(numbers, source, list(sources), may_be_prose=False)

    @cached_property
    def stored(self) -> dict[str, Column]:
        """Name → the stored column, in the order in which they were first met."""
        numbers, places, distinct = self._read(
            "columns, category, keywords", "(columns != '{}' OR category IS NOT NULL OR keywords != '[]')"
        )
        cells: defaultdict[str, defaultdict[Any, int]] = defaultdict(_numbering)
        filled: defaultdict[str, array[int]] = defaultdict(
            lambda: array("q")
        )  # a row's place, and then its cell's
        for place, (imported, category, keywords) in enumerate(
            watching.counted(distinct, len(distinct), _STEP)
        ):
            row: dict[str, Cell] = json.loads(imported)
            if category:
                row["category"] = category
            if keywords != "[]":
                row["keywords"] = tuple(dict.fromkeys(json.loads(keywords)))
            for name, cell in row.items():
                if cell:
                    filled[name].extend((place, cells[name][cell]))
        columns = {}
        for name, pairs in filled.items():
            watching.advance()
            cell_of = np.full(len(distinct), -1)
            cell_of[np.asarray(pairs)[::2]] = np.asarray(pairs)[1::2]
            has, own = cell_of[places] >= 0, list(cells.pop(name))
            listing = lists.Listing.of(name, (cell for cell in own if isinstance(cell, str)))
            columns[name] = Column(numbers[has], cell_of[places][has], own, listing)
        return columns

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Name → the column: the stored ones, and then the posts' #话题#."""
        if lists.HASHTAGS in self.stored or not (hashtags := self._hashtags()).codes:
            return self.stored
        return self.stored | {lists.HASHTAGS: hashtags}

    def _hashtags(self) -> Column:
        """Only where a sample shows posts are all texts read."""
        sample = json.dumps(list(range(self._last, 0, -max(1, self._last // lists.JUDGED))))
        texts = "SELECT number, title || char(10) || text AS post FROM documents"
        marked = "instr(post, '#') OR instr(post, '＃')"
        numbers, places, cells = array("q"), array("q"), _numbering()
        with connect(self._project) as database:
            query = f"SELECT iif({marked}, post, '') FROM ({texts} WHERE number IN (SELECT value FROM json_each(?)))"
            if lists.are_posts([post for (post,) in database.execute(query, (sample,))]):
                for number, post in database.execute(f"{texts} WHERE {marked} ORDER BY number"):
                    watching.advance(number / self._last, _STEP)
                    numbers.append(number)
                    places.append(cells[tuple(lists.hashtags(post))])
        return Column(np.asarray(numbers), np.asarray(places), list(cells), lists.Listing(of_hashtags=True))

    def _read(self, fields: str, condition: str = "1") -> tuple[Ints, Ints, list[Any]]:
        """Give the documents' numbers, the place of each one's fields among the different ones, and those."""
        numbers, places, distinct = array("q"), array("q"), _numbering()
        with connect(self._project) as database:
            database.row_factory = None
            query = (
                f"SELECT number, {fields} FROM documents WHERE number <= ? AND {condition} ORDER BY number"
            )
            rows = database.execute(query, (self._last,))
            while some := rows.fetchmany(10_000):
                numbers.extend([row[0] for row in some])
                places.extend([distinct[row[1:]] for row in some])
                watching.advance(numbers[-1] / self._last, _STEP)
        return np.asarray(numbers), np.asarray(places), list(distinct)


def _numbering() -> defaultdict[Any, int]:
    """Make a mapping that numbers its keys from 0, as they are first asked for."""
    return defaultdict(count().__next__)
