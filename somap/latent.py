"""Turn sparse document vectors into short dense ones in which topics stand out."""

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from somap.batch import BLOCK
from somap.grid import Floats, Ints


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def project(vectors: sparse.csr_array, dimensions: int, seed: int) -> Floats:
    """Latent semantic vectors, centred and of unit length."""
    if not vectors.nnz:
        return np.zeros((vectors.shape[0], 1), np.float32)
    left, values, _ = randomized_svd(vectors, min(dimensions, *vectors.shape), n_iter=3, random_state=seed)
    latent = unit(left * values)
    return unit(latent - latent.mean(axis=0)).astype(np.float32)


def nearest_neighbours(vectors: Floats, count: int) -> Ints:
    """Document → the `count` most like it, itself included."""
    blocks = (vectors[start : start + BLOCK] @ vectors.T for start in range(0, len(vectors), BLOCK))
    return np.vstack([np.argpartition(block, -count, axis=1)[:, -count:].copy() for block in blocks])


def smooth(vectors: Floats, neighbours: int, rounds: int) -> Floats:
    """Average each vector with its neighbours, which draws a topic's documents together."""
    nearest = nearest_neighbours(vectors, neighbours)
    bounds = np.arange(len(vectors) + 1) * neighbours
    graph = sparse.csr_array(
        (np.ones(nearest.size, np.float32), nearest.ravel(), bounds), (len(vectors),) * 2
    )
    for _ in range(rounds):
        vectors = unit(graph @ vectors)
    return vectors
