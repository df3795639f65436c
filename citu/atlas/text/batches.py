"""Fold many texts at once, which is several times quicker than one after another."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from extraction.folding import fold

BATCH_CHARACTERS = 500_000


def folded(texts: Iterable[str]) -> Iterator[str]:
    """Give what `fold` gives for each."""
    batch, size = list[str](), 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text)) >= BATCH_CHARACTERS:
            yield from _folded(batch)
            batch, size = [], 0
    yield from _folded(batch)


def folded_codes(text: str) -> NDArray[np.uint32]:
    codes = codes_of(text)
    table = np.zeros(int(codes.max(initial=0)) + 1, "<u4")
    table[codes] = 1
    present = np.flatnonzero(table)
    table[present] = codes_of(fold(text_of(present.astype("<u4"))))
    return table.take(codes)


def codes_of(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def text_of(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def _folded(texts: list[str]) -> list[str]:
    joined = text_of(folded_codes("".join(texts)))
    return [joined[start:end] for start, end in pairwise(accumulate(map(len, texts), initial=0))]
