"""Hold the shards' large arrays on disk, so that a build needs room for only a few of them at a time."""

import pickle
import weakref
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Generic, TypeVar

import numpy as np

Block = TypeVar("Block")


class Shelf(Generic[Block]):
    """A list in a file that has no name, and that goes with it."""

    def __init__(self, folder: Path | None) -> None:
        self._file, self._ends = TemporaryFile(dir=folder), [0]  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def append(self, block: Block) -> None:
        self._file.seek(self._ends[-1])
        pickle.dump(block, self._file, pickle.HIGHEST_PROTOCOL)
        self._ends.append(self._file.tell())

    def __iter__(self) -> Iterator[Block]:
        for start in self._ends[:-1]:
            self._file.seek(start)
            yield pickle.load(self._file)


@dataclass(frozen=True)
class Remade(Generic[Block]):
    """Blocks that are made again each time that they are gone through."""

    make: Callable[[], Iterator[Block]]

    def __iter__(self) -> Iterator[Block]:
        return self.make()


def filed(parts: Iterable[np.ndarray], folder: Path | None) -> np.ndarray:
    """Join arrays of one type end to end, in a file without a name. They take memory only once they are read."""
    with TemporaryFile(dir=folder) as file:
        for part in parts:
            file.write(part.data)
        file.flush()
        return np.asarray(np.memmap(file, part.dtype, "r+")).reshape(-1, *part.shape[1:])
