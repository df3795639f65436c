"""Hold the documents' columns as arrays of values: the imported ones, the keywords, and the posts' #话题#."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.atlas import ranges
from citu.model import lists
from citu.model.query import Term
from citu.store.documents import digest
from extraction.folding import fold

Ints = NDArray[np.integer[Any]]

LONGEST_VALUE = 100
"""Characters. A longer value is prose: it can be asked for, but is not offered or held whole."""
FEWEST_RUNNING, RUNNING = 8, 0.9
"""A running number has at least so many values, and takes this share of its steps upwards."""
_NONE = np.zeros(0, np.int64)


class Prose(str):
    """Stands for a value that is longer than `LONGEST_VALUE`."""


Cell = str | Sequence[str]
"""As it is stored: a text that may list values, or the values themselves."""


class Column:
    """The values of one column, of which a document may have any number."""

    def __init__(
        self,
        documents: Ints = _NONE,
        places: Ints = _NONE,
        cells: Sequence[Cell] = (),
        listing: lists.Listing | None = None,
        *,
        may_be_prose: bool = True,
    ) -> None:
        """Take documents in the order of their numbers, each with the place of its cell among the different cells."""
        self.listing = listing or lists.Listing()
        self._key = _short if may_be_prose else str
        self.codes: dict[str, int] = {}
        """Value → its code, counted from 0."""
        self._cells, self._parted = (documents, places), dict[str, int]()
        """A cell that was parted → its place. A filter may still ask for it whole."""
        codes, sizes = array("q"), np.ones(len(cells), np.int64)
        for place, cell in enumerate(cells):
            values = self.listing.values(cell) if isinstance(cell, str) else cell
            codes.extend([self.codes.setdefault(self._key(value), len(self.codes)) for value in values])
            if values != [cell]:
                sizes[place] = len(values)
                if isinstance(cell, str):
                    self._parted[self._key(cell)] = place
        index, within = _expanded(sizes[places])
        self._pairs = documents[index], np.asarray(codes)[(sizes.cumsum() - sizes)[places][index] + within]

    @cached_property
    def labels(self) -> list[str]:
        """Code → its value."""
        return list(self.codes)

    @property
    def is_list(self) -> bool:
        """Whether some document has several values."""
        return bool(np.any(np.diff(self._pairs[0]) == 0))

    @cached_property
    def is_running(self) -> bool:
        """Whether it only numbers the rows, as 序号 does. It may leave gaps, and start again in each file."""
        if len(self.labels) < FEWEST_RUNNING or not all(
            label.isdecimal() and len(label) < 10 for label in self.labels
        ):
            return False
        numbers = np.array(list(map(int, self.labels)))[self._pairs[1]]
        steps = np.diff(numbers)
        if numbers.min() <= 1 and len(self.labels) > len(numbers) / 2:
            return bool(np.mean(steps > 0) >= RUNNING)
        return bool(np.mean(steps == 1) >= RUNNING and not 1900 <= numbers.min() <= numbers.max() <= 2100)

    def of(self, document: int) -> list[str]:
        """List one document's values."""
        bounds = self._bounds[document : document + 2].tolist()
        return [self.labels[code] for code in self._pairs[1][slice(*bounds)].tolist()] if bounds[1:] else []

    def holders(self, values: Sequence[str]) -> Ints:
        """Give the documents that have any of these values. One that no document has may be a range, as 10~19."""
        documents, codes = self._pairs
        keys = [self._key(value) for value in values]
        if self.listing.of_hashtags:
            keys += [key.strip("#") for key in keys]
        keys += [value for key in keys if key not in self.codes for value in ranges.within(key, self.codes)]
        whole = self._cells[0][np.isin(self._cells[1], [self._parted.get(key, -1) for key in keys])]
        return np.append(documents[np.isin(codes, [self.codes.get(key, -1) for key in keys])], whole)

    def matching(self, term: Term) -> Ints:
        """Give the documents that have a value which holds the term."""
        documents, codes = self._pairs
        text, ends = self._folded
        places = [match.start() for match in term.pattern.finditer(text)] if term.matches(text) else []
        return documents[np.isin(codes, np.searchsorted(ends, places, "right"))]

    @cached_property
    def _folded(self) -> tuple[str, Ints]:
        """All values as one folded text, and where each ends in it."""
        values = ["" if isinstance(value, Prose) else value for value in self.labels]
        return fold("\0".join(values)), np.cumsum([len(value) + 1 for value in values])

    def spread(self, documents: Ints) -> tuple[Ints, Ints]:
        """Give a pair for each value of each of these documents: its index among them, and the value's code."""
        codes = self._pairs[1]
        bounds = self._bounds.take(documents, mode="clip"), self._bounds.take(documents + 1, mode="clip")
        index, within = _expanded(bounds[1] - bounds[0])
        return index, codes[bounds[0][index] + within]

    @cached_property
    def _bounds(self) -> Ints:
        """A document's number → its first pair. The last stands for all higher numbers."""
        return np.append(0, np.bincount(self._pairs[0]).cumsum())


def _expanded(sizes: Ints) -> tuple[Ints, Ints]:
    """Give each member of groups of these sizes → its group, and its place in that."""
    index = np.repeat(np.arange(len(sizes)), sizes)
    return index, np.arange(len(index)) - (sizes.cumsum() - sizes)[index]


def _short(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else Prose(f"{value[:LONGEST_VALUE]}…{digest(value)}")
