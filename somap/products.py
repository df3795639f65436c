"""A sparse matrix times a dense one, on every core. Most of the latent analysis's time goes here."""

from itertools import pairwise

import numba
import numpy as np
from scipy import sparse

from somap.cores import CORES, for_each
from somap.grid import Floats, Ints


def times(matrix: sparse.csr_array, dense: Floats, used: Ints | None = None) -> Floats:
    """`dense` may have rows for the `used` columns only. The matrix can be too large to copy without the rest."""
    row_of = np.full(matrix.shape[1], -1, np.int32)
    row_of[slice(None) if used is None else used] = np.arange(len(dense))
    result = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    dense = np.ascontiguousarray(dense, np.float32)
    cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, 4 * CORES + 1))

    def fill(rows: tuple[int, int]) -> None:
        first, last = rows
        _add_rows(
            matrix.data, matrix.indices, matrix.indptr[first : last + 1], row_of, dense, result[first:last]
        )

    for_each(fill, pairwise(cuts))
    return result


@numba.njit(cache=True, nogil=True, fastmath={"contract"})
def _add_rows(
    values: Floats, columns: Ints, bounds: Ints, row_of: Ints, dense: Floats, result: Floats
) -> None:
    for row in range(len(result)):
        total = result[row]
        for entry in range(bounds[row], bounds[row + 1]):
            if row_of[columns[entry]] >= 0:
                value, other = values[entry], dense[row_of[columns[entry]]]
                for column in range(len(total)):
                    total[column] += value * other[column]
