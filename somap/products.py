"""A sparse matrix times a dense one, on every core. Most of the latent analysis's time goes here."""

import os
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from scipy import sparse

from somap.grid import Floats, Ints


def times(matrix: sparse.csr_array, dense: Floats) -> Floats:
    result = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    dense = np.ascontiguousarray(dense, np.float32)
    cores = os.cpu_count() or 1
    cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, 4 * cores + 1))

    def fill(first: int, last: int) -> None:
        _add_rows(matrix.data, matrix.indices, matrix.indptr[first : last + 1], dense, result[first:last])

    with ThreadPoolExecutor(cores) as threads:
        list(threads.map(fill, cuts[:-1], cuts[1:]))
    return result


@numba.njit(cache=True, nogil=True, fastmath={"contract"})
def _add_rows(values: Floats, columns: Ints, bounds: Ints, dense: Floats, result: Floats) -> None:
    for row in range(len(result)):
        total = result[row]
        for entry in range(bounds[row], bounds[row + 1]):
            value, other = values[entry], dense[columns[entry]]
            for column in range(len(total)):
                total[column] += value * other[column]
