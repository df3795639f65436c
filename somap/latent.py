"""Turn sparse document vectors into short dense ones in which topics stand out."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from somap.batch import unit
from somap.grid import Floats, Ints
from somap.neighbours import nearest_neighbours
from somap.products import Blocks, placed, times

DIMENSIONS = 128
NEIGHBOURS = 15
SMOOTHING_ROUNDS = 4
"""More would run small topics into their neighbours."""
POWER_ITERATIONS = 2
ROUGH_ENTRIES, ROUGH_DOCUMENTS = 1_500_000, 3000
"""The least that those are run on."""
BASIS_DOCUMENTS, BASIS_FEATURES = 30_000, 60_000
"""The latent dimensions are learnt from at most this many documents, and their commonest features."""
SAME = 0.999
"""The cosine from which a document that is folded in has another's vector. Those that were kept are rounded."""


@dataclass(frozen=True)
class Basis:
    """The latent dimensions as plain arrays, into which any document can be folded."""

    features: Ints
    """The features that they are made of, in rising order."""
    axes: Floats
    """Those features × dimensions."""
    mean: Floats
    """Of the documents that they were learnt from: in the latent dimensions, then in those of any embeddings."""
    weakest: float
    """The mean square of those documents along the last axis. A direction with more would have had an axis."""

    def project(self, vectors: Blocks, documents: int) -> Floats:
        latent, axes = (
            np.empty((documents, self.axes.shape[1]), np.float32),
            self.axes.astype(np.float32, copy=False),
        )
        for rows, block in placed(vectors):
            latent[rows] = times(block, axes, self.features)
        return latent

    def centred(self, parts: list[Floats]) -> Floats:
        """Join the latent vectors and any embeddings, each without its mean. They are changed in place."""
        for part, mean in zip(parts, np.split(self.mean, [self.axes.shape[1]]), strict=False):
            part -= mean
            unit(part, part)
        return parts[0] if len(parts) == 1 else unit(np.hstack(parts))


@dataclass(frozen=True)
class Positions:
    """Documents as vectors of unit length."""

    own: Floats
    smoothed: Floats
    """Averaged with the neighbours several times, which draws a topic's documents together."""
    twin: Ints
    """Document → the first that has the same vector. Nothing can tell two such apart."""

    def only(self, documents: Ints) -> "Positions":
        """Give those documents, which are in rising order."""
        if len(documents) == len(self.twin):
            return self
        _, firsts, group = np.unique(self.twin[documents], return_index=True, return_inverse=True)
        return Positions(self.own[documents], self.smoothed[documents], firsts[group])


@dataclass(frozen=True)
class Space(Positions):
    basis: Basis
    first_read: int
    """The documents from this one on were read for this map. The others were known."""
    features: Blocks
    """Their sparse vectors."""
    nearest: Ints
    """Document → those most like it, best first, itself included. One that was not read has only itself."""

    @property
    def is_embedded(self) -> bool:
        return len(self.basis.mean) > len(self.basis.axes.T)

    def graph(self) -> sparse.csr_array:
        return _graph(self.nearest, len(self.own))


def make_space(vectors: Blocks, embeddings: Floats | None, seed: int) -> Space:
    twin = _twins(vectors, embedded=embeddings is not None)
    distinct = twin == np.arange(len(twin))
    basis = learn_basis(vectors, distinct, seed)
    parts = _parts(basis, vectors, len(twin), embeddings)
    # Twins count once in the mean, or all other documents would be alike in not being them.
    basis = replace(
        basis, mean=np.hstack([distinct.astype(np.float32) @ part / distinct.sum() for part in parts])
    )
    own = basis.centred(parts)
    nearest = nearest_neighbours(own, _neighbours(twin), seed)
    graph, smoothed = _graph(nearest, len(own)), own
    for _ in range(SMOOTHING_ROUNDS):
        smoothed = times(graph, smoothed)
        unit(smoothed, smoothed)
    return Space(own, smoothed, twin, basis, 0, vectors, nearest)


def extend_space(
    known: Positions, basis: Basis, vectors: Blocks, embeddings: Floats | None, seed: int
) -> Space:
    """Fold further documents into a space. Those that it has do not move."""
    first, new = len(known.own), np.empty((0, known.own.shape[1]), np.float32)
    if documents := sum(block.shape[0] for block in vectors):
        new = basis.centred(_parts(basis, vectors, documents, embeddings))
    own, smoothed = (np.concatenate([old, new], dtype=np.float32) for old in (known.own, known.smoothed))
    twin = np.concatenate([known.twin, np.arange(first, len(own))])
    nearest = nearest_neighbours(own, _neighbours(twin), seed, first)
    graph = _graph(nearest[first:], len(own))
    for _ in range(SMOOTHING_ROUNDS if len(new) else 0):
        smoothed[first:] = unit(times(graph, smoothed))
    for neighbour in nearest[first:].T:
        is_same = np.einsum("ij,ij->i", own[neighbour], new) >= SAME
        twin[first:][is_same] = np.minimum(twin[first:], twin[neighbour])[is_same]
    while (twin[twin] != twin).any():
        twin = twin[twin]
    return Space(own, smoothed, twin, basis, first, vectors, nearest)


def _parts(basis: Basis, vectors: Blocks, documents: int, embeddings: Floats | None) -> list[Floats]:
    latent = basis.project(vectors, documents)
    return [unit(latent, latent), *([] if embeddings is None else [unit(embeddings.astype(np.float32))])]


def _neighbours(twin: Ints) -> int:
    return min(NEIGHBOURS, len(twin), 2 + int((twin == np.arange(len(twin))).sum()) // 24)


def _graph(nearest: Ints, documents: int) -> sparse.csr_array:
    size, count = nearest.shape
    links = np.ones(nearest.size, np.float32), nearest.ravel(), np.arange(size + 1, dtype=np.int32) * count
    return sparse.csr_array(links, (size, documents))


def _twins(vectors: Blocks, embedded: bool) -> Ints:
    """Find equal rows by two random sums of each. Empty rows differ if they have embeddings."""
    sums = np.vstack(
        [
            times(block, np.random.default_rng(0).standard_normal((block.shape[1], 2), np.float32))
            for block in vectors
        ]
    )
    _, firsts, group = np.unique(sums.view(np.uint64).ravel(), return_index=True, return_inverse=True)
    return np.where(embedded & ~sums.any(axis=1), np.arange(len(group)), firsts[group])


def learn_basis(vectors: Blocks, distinct: np.ndarray, seed: int) -> Basis:
    """Latent semantic analysis by subspace iteration (Halko, Martinsson and Tropp, 2011).

    It orthogonalises on the documents' side only. There are many times more features, and doing so on
    both sides, as scikit-learn does, takes most of its time.
    """
    chance = np.random.default_rng(seed)
    chosen = np.zeros_like(distinct)
    chosen[chance.permutation(np.flatnonzero(distinct))[:BASIS_DOCUMENTS]] = True
    sample = sparse.vstack([block[chosen[rows]] for rows, block in placed(vectors)], "csr")
    documents = np.bincount(sample.indices, minlength=sample.shape[1])
    used = np.sort(np.argsort(-documents, kind="stable")[:BASIS_FEATURES])
    sample = sample[:, used]
    if not sample.nnz:
        return Basis(used, np.zeros((len(used), 1), np.float32), np.zeros(1), 0.0)
    # As many dimensions as documents would merge nothing, and merging related words is the point.
    dimensions = int(np.clip(sample.shape[0] // 4, 16, DIMENSIONS))
    # The first iterations only find the rough directions, which a part of the documents shows as well as all.
    part = sample[:: max(min(sample.nnz // ROUGH_ENTRIES, sample.shape[0] // ROUGH_DOCUMENTS), 1)]
    span = chance.standard_normal((part.shape[0], min(dimensions + 12, part.shape[0])), np.float32)
    turned = part.T.tocsr()
    for rows in [part] * POWER_ITERATIONS + [sample]:
        span, _ = np.linalg.qr(times(rows, times(turned, span)))
    turned = sample.T.tocsr()
    axes, squares = _orthonormal(times(turned, span), dimensions)
    return Basis(used, axes, np.zeros(axes.shape[1]), float(squares[-1]) / sample.shape[0])


def _orthonormal(columns: Floats, most: int) -> tuple[Floats, Floats]:
    """Give the principal axes of the space that the columns span, and the sum of squares along each, largest first."""
    squares, turn = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-6 * squares[-1])[::-1][:most]
    return columns @ (turn[:, kept] / np.sqrt(squares[kept])).astype(np.float32), squares[kept]
