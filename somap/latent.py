"""Turn sparse document vectors into short dense ones in which topics stand out."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from somap.batch import unit
from somap.grid import Floats, Ints
from somap.neighbours import nearest_neighbours
from somap.products import times

DIMENSIONS = 128
NEIGHBOURS = 15
SMOOTHING_ROUNDS = 4
"""More would run small topics into their neighbours."""
POWER_ITERATIONS = 2
EMBEDDING_WEIGHT = 1.0
BASIS_DOCUMENTS, BASIS_FEATURES = 30_000, 60_000
"""The latent dimensions are learnt from at most this many documents, and their commonest features."""


@dataclass(frozen=True)
class Basis:
    """The latent dimensions as plain arrays, into which any document can be folded."""

    features: Ints
    """The features that they are made of, in rising order."""
    axes: Floats
    """Those features × dimensions."""

    def project(self, vectors: sparse.csr_array) -> Floats:
        return times(vectors, self.axes, self.features)


@dataclass(frozen=True)
class Space:
    """Documents as vectors of unit length."""

    features: sparse.csr_array
    """The sparse vectors that the others were made from."""
    basis: Basis
    is_embedded: bool
    own: Floats
    nearest: Ints
    """Document → those most like it, best first, itself included."""
    smoothed: Floats
    """Averaged with the neighbours several times, which draws a topic's documents together."""
    twin: Ints
    """Document → the first that has the same vector. Nothing can tell two such apart."""

    def graph(self) -> sparse.csr_array:
        return _graph(self.nearest)


def make_space(vectors: sparse.csr_array, embeddings: Floats | None, seed: int) -> Space:
    twin = _twins(vectors, embedded=embeddings is not None)
    distinct = twin == np.arange(len(twin))
    basis = learn_basis(vectors, np.flatnonzero(distinct), seed)
    own = _centred(basis.project(vectors), distinct)
    if embeddings is not None:
        own = unit(np.hstack([own, EMBEDDING_WEIGHT * _centred(embeddings, distinct)]))
    size = len(own)
    nearest = nearest_neighbours(own, min(NEIGHBOURS, size, 2 + int(distinct.sum()) // 24), seed)
    graph, smoothed = _graph(nearest), own
    for _ in range(SMOOTHING_ROUNDS):
        smoothed = unit(times(graph, smoothed))
    return Space(vectors, basis, embeddings is not None, own, nearest, smoothed, twin)


def _graph(nearest: Ints) -> sparse.csr_array:
    size, count = nearest.shape
    links = np.ones(nearest.size, np.float32), nearest.ravel(), np.arange(size + 1) * count
    return sparse.csr_array(links, (size, size))


def _twins(vectors: sparse.csr_array, embedded: bool) -> Ints:
    """Find equal rows by two random sums of each. Empty rows differ if they have embeddings."""
    sums = times(vectors, np.random.default_rng(0).standard_normal((vectors.shape[1], 2), np.float32))
    _, firsts, group = np.unique(sums.view(np.uint64).ravel(), return_index=True, return_inverse=True)
    return np.where(embedded & (np.diff(vectors.indptr) == 0), np.arange(len(group)), firsts[group])


def learn_basis(vectors: sparse.csr_array, distinct: Ints, seed: int) -> Basis:
    """Latent semantic analysis by subspace iteration (Halko, Martinsson and Tropp, 2011).

    It orthogonalises on the documents' side only. There are many times more features, and doing so on
    both sides, as scikit-learn does, takes most of its time.
    """
    chance = np.random.default_rng(seed)
    sample = vectors[np.sort(chance.permutation(distinct)[:BASIS_DOCUMENTS])]
    documents = np.bincount(sample.indices, minlength=sample.shape[1])
    used = np.sort(np.argsort(-documents, kind="stable")[:BASIS_FEATURES])
    sample = sample[:, used]
    if not sample.nnz:
        return Basis(used, np.zeros((len(used), 1), np.float32))
    # As many dimensions as documents would merge nothing, and merging related words is the point.
    dimensions = int(np.clip(sample.shape[0] // 4, 16, DIMENSIONS))
    span = chance.standard_normal((sample.shape[0], min(dimensions + 12, sample.shape[0])), np.float32)
    turned = sample.T.tocsr()
    for _ in range(POWER_ITERATIONS + 1):
        span, _ = np.linalg.qr(times(sample, times(turned, span)))
    return Basis(used, _orthonormal(times(turned, span))[:, :dimensions])


def _orthonormal(columns: Floats) -> Floats:
    """The principal axes of the space that the columns span, the strongest first."""
    squares, turn = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-6 * squares[-1])[::-1]
    return np.asarray(columns @ (turn[:, kept] / np.sqrt(squares[kept])).astype(np.float32))


def _centred(vectors: Floats, distinct: np.ndarray) -> Floats:
    """Take out the mean. Twins count once in it, or all other documents would be alike in not being them."""
    vectors = unit(vectors.astype(np.float32))
    return unit(vectors - vectors.mean(axis=0, where=distinct[:, None]))
