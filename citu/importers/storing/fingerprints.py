"""Hash every cell of a file's rows in one reading, so that they can be compared without being held.

The hashes have 64 bits, and are salted anew in each process.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citu.importers.files.spool import Spool
from citu.importers.tables import headers
from citu.model.document import Document
from citu.store import watching

Keys = NDArray[np.uint64]

TEXT, START, END = "text", "start", "end"
"""What `keys` takes beside the cells' names."""
EDGE = 8
"""Characters at either end by which an edited text is looked up. Rows from one template share them."""
PAGE_CELLS = 50_000

_SERIAL = re.compile(r"(\D*)(\d{1,7})")


class Row(NamedTuple):
    text: str
    cells: dict[str, str]
    """All else that it says: the document's fields by name, and its columns by "." and their name."""

    @classmethod
    def of(cls, document: Document) -> "Row":
        cells = {f".{name}": cell for name, cell in document.columns.items()}
        date = document.date
        if not date and (unread := _date_columns(tuple(document.columns))):
            date = cells.pop(f".{unread[0]}")
        for name, cell in (
            ("id", document.id),
            ("url", document.url),
            ("date", date),
            ("source", document.source),
            ("category", document.category),
            ("keywords", "\n".join(document.keywords)),
            ("title", document.text and document.title),
        ):
            if cell:
                cells[name] = cell
        return cls(document.text or document.title, cells)


@lru_cache(maxsize=1024)
def _date_columns(names: tuple[str, ...]) -> list[str]:
    return headers.roles(names).get("date", [])


@dataclass
class Numbering:
    """What is known of a cell that is a number in every row so far."""

    lowest: int = 10**7
    highest: int = -1
    rises: bool = True
    is_bare: bool = True
    """False for an id such as A001."""

    def takes(self, name: str, cell: str) -> bool:
        found = _SERIAL.fullmatch(cell)
        if not found or (found[1] and name != "id"):
            return False
        number = int(found[2])
        self.rises &= number > self.highest
        self.is_bare &= not found[1]
        self.lowest, self.highest = min(self.lowest, number), max(self.highest, number)
        return True


class Fingerprints:
    def __init__(self, rows: Sequence[Row]) -> None:
        self._length = len(rows)
        self._codes: defaultdict[str, int] = defaultdict(count().__next__)
        self._pages: Spool[tuple[array[int], ...]] = Spool(held_bytes=2**22)
        """Row → its first cell; cell → its name's code; cell → its hash."""
        numbers = {name: Numbering() for name in rows[0].cells}
        starts, codes, hashes = array("I"), array("I"), array("q")
        for done, (text, cells) in enumerate(watching.counted(rows, len(rows)), 1):
            if numbers:
                numbers = {name: one for name, one in numbers.items() if one.takes(name, cells.get(name, ""))}
            parts = cells | {TEXT: text, START: text[:EDGE], END: text[-EDGE:]}
            starts.append(len(codes))
            codes.extend(map(self._codes.__getitem__, parts))
            hashes.extend(map(hash, parts.items()))
            if len(codes) >= PAGE_CELLS or done == len(rows):
                self._pages.append((starts, codes, hashes), 16 * len(codes))
                starts, codes, hashes = array("I"), array("I"), array("q")
        self.names = self._codes.keys() - {TEXT, START, END}
        """Of the cells that any row has."""
        self.serials = {
            name: one for name, one in numbers.items() if one.lowest <= 1 and one.highest <= 2 * len(rows)
        }
        """The cells that may count the rows from the start. Rows that were left out leave gaps."""

    def keys(self, names: Collection[str]) -> Keys:
        """Give row → a number that is the same where these of its cells are, or 0 if it has none of them."""
        is_wanted = np.array([name in names for name in self._codes])
        keys, done = np.empty(self._length, np.uint64), 0
        for starts, codes, hashes in self._pages:
            watching.advance()
            cells = _mixed(np.frombuffer(hashes, np.uint64)) * is_wanted[np.asarray(codes)]
            keys[done : done + len(starts)] = np.add.reduceat(cells, np.asarray(starts, np.intp))
            done += len(starts)
        return keys


def _mixed(hashes: Keys) -> Keys:
    """Stir them as SplitMix64 does. The sum of two pairs' plain hashes often stays when their cells are swapped."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        hashes = (hashes ^ (hashes >> np.uint64(shift))) * np.uint64(factor)
    return hashes
