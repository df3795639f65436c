"""MiniSom's batch rule (Kohonen, 2013) as matrix products."""

from typing import TypeVar

import numpy as np
from minisom import MiniSom
from scipy import sparse

from somap.grid import Floats, Ints

Rows = TypeVar("Rows", Floats, sparse.csr_array)
BLOCK = 2048
"""Documents compared with all nodes at once, so that no documents × nodes matrix is ever held."""


def codebook(som: MiniSom) -> Floats:
    """Nodes × dimensions: a view of the map's weights."""
    weights: Floats = som.get_weights()
    return weights.reshape(-1, weights.shape[2])


def winners(weights: Floats, vectors: Floats) -> Ints:
    """Document → its nearest node."""
    weights = weights.astype(vectors.dtype)
    half_squares = 0.5 * np.einsum("ij,ij->i", weights, weights)
    nearest = np.empty(len(vectors), np.int64)
    for start in range(0, len(vectors), BLOCK):
        closeness = vectors[start : start + BLOCK] @ weights.T
        closeness -= half_squares
        nearest[start : start + BLOCK] = closeness.argmax(axis=1)
    return nearest


def sum_by(groups: Ints, size: int, rows: Rows) -> Rows:
    """Group → the sum of its rows."""
    ones = np.ones(len(groups), rows.dtype)
    adding = sparse.csc_array((ones, groups, np.arange(len(groups) + 1)), (size, len(groups)))
    # With columns on the left, SciPy would first turn all the sparse rows into columns.
    sums: Rows = (adding.tocsr() if sparse.issparse(rows) else adding) @ rows
    return sums


def batch_step(som: MiniSom, vectors: Floats, nodes: Ints, sigma: float) -> None:
    """Set each weight to the mean of the vectors, weighted by the neighbourhood of their nodes."""
    weights = codebook(som)
    sums = np.column_stack([sum_by(nodes, len(weights), vectors), np.bincount(nodes, minlength=len(weights))])
    spread = _spread(som, sums, sigma)
    reached = spread[:, -1] > 0
    weights[reached] = spread[reached, :-1] / spread[reached, -1:]


def _spread(som: MiniSom, sums: Floats, sigma: float) -> Floats:
    """The Gaussian neighbourhood applied to every node's sums.

    A Gaussian is a product of one along the rows and one across them. Every second row is shifted,
    so the first comes in three kinds; even so this is far cheaper than a nodes × nodes matrix.
    """
    x, y = som.get_euclidean_coordinates()
    columns, rows = x.shape
    source = sums.reshape(columns, rows, -1)
    spread = np.zeros_like(source)

    def gaussian(to: Floats, origin: Floats) -> Floats:
        return np.asarray(np.exp(-((to[:, None] - origin) ** 2) / (2 * sigma**2)))

    for origin in range(min(rows, 2)):
        across = gaussian(y[0], y[0, origin::2]) @ source[:, origin::2]
        for to in range(min(rows, 2)):
            spread[:, to::2] += np.tensordot(gaussian(x[:, to], x[:, origin]), across[:, to::2], 1)
    return spread.reshape(sums.shape)


def unit(vectors: Floats, out: Floats | None = None) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return np.asarray(np.divide(vectors, np.maximum(lengths, 1e-12), out))


def directions(groups: Ints, size: int, vectors: Floats) -> Floats:
    """Group → the mean of its vectors, at unit length."""
    return unit(sum_by(groups, size, vectors))
