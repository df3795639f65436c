"""A sparse matrix times a dense one, on every core. Most of the latent analysis's time goes here."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from somap.cores import CORES, for_each
from somap.grid import Floats, Ints

Blocks = Iterable[sparse.csr_array]
"""A sparse matrix, some rows after another, which can be gone through again. It need not fit in memory."""
MOST_ENTRIES = 2_000_000
"""Of a sparse matrix, so many are copied for one job."""


def placed(blocks: Blocks) -> Iterator[tuple[slice, sparse.csr_array]]:
    """Give each block with the rows that it has of the whole."""
    end = 0
    for block in blocks:
        end += block.shape[0]
        yield slice(end - block.shape[0], end), block


def times(matrix: sparse.csr_array, dense: Floats, used: Ints | None = None) -> Floats:
    """`dense` may have rows for the `used` columns only. The matrix can be too large to copy without the rest."""
    result = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    dense, jobs = np.ascontiguousarray(dense, np.float32), max(2 * CORES, matrix.nnz // MOST_ENTRIES)

    def fill(rows: slice) -> None:
        result[rows] = (matrix[rows] if used is None else matrix[rows][:, used]) @ dense

    cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, jobs + 1)).tolist()
    for_each(fill, (slice(first, last) for first, last in pairwise(cuts) if first < last))
    return result
