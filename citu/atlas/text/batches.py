"""Fold many texts at once, which is several times quicker than one after another."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

import numpy as np

from extraction.folding import FOLDED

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


def _folded(texts: list[str]) -> list[str]:
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    table = np.zeros(int(codes.max(initial=0)) + 1, "<u4")
    table[codes] = 1
    present = np.flatnonzero(table)
    table[present] = [FOLDED[code] for code in present.tolist()]
    joined = table[codes].tobytes().decode("utf-32-le", "surrogatepass")
    return [joined[start:end] for start, end in pairwise(accumulate(map(len, texts), initial=0))]
