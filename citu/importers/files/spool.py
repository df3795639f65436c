"""A list that moves to a temporary file as it grows, so that a table may be larger than the memory."""

import pickle
import weakref
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import cached_property
from operator import attrgetter
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

from citu.model.document import Document

Item = TypeVar("Item")

PAGE_BYTES, HELD_BYTES = 2**18, 48 * 2**20
"""Items are written and read a page at a time. The first pages stay in memory."""
_values = attrgetter(*(field.name for field in fields(Document)))


class _Pickler(pickle.Pickler):
    dispatch_table = {Document: lambda document: (Document, _values(document))}  # noqa: RUF012 - a third of the time


class Spool(Sequence[Item]):
    """Items can only be appended. Reading them in their order is quick, and in any other slow."""

    def __init__(self, held_bytes: int | None = None) -> None:
        self._room = HELD_BYTES if held_bytes is None else min(held_bytes, HELD_BYTES)
        self._pages: list[list[Item] | int] = [[]]
        """Each one's items, or where they lie in the file. The last is being filled."""
        self._starts = [0]
        """Page → the index of its first item."""
        self._length = self._filled = 0
        self._loaded: tuple[int, list[Item]] = -1, []

    def append(self, item: Item, size: int) -> None:
        """`size` is about the bytes that the item takes in memory."""
        page = self._page(-1)
        page.append(item)
        self._length += 1
        self._filled += size
        if self._filled >= PAGE_BYTES:
            self._room -= self._filled
            if self._room < 0:
                self._pages[-1] = self._file.seek(0, 2)
                _Pickler(self._file, pickle.HIGHEST_PROTOCOL).dump(page)
            self._pages.append([])
            self._starts.append(self._length)
            self._filled = 0

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        for number in range(len(self._pages)):
            yield from self._page(number)

    def __getitem__(self, index: Any) -> Any:
        number = bisect(self._starts, index) - 1
        return self._page(number)[index - self._starts[number]]

    def _page(self, number: int) -> list[Item]:
        if isinstance(page := self._pages[number], list):
            return page
        if self._loaded[0] != page:
            self._file.seek(page)
            self._loaded = page, pickle.load(self._file)
        return self._loaded[1]

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file
