"""Train the self-organising map from whose nodes a topic's regions are cut (Ong and Chen, section J.1)."""

from dataclasses import dataclass

import numpy as np
from minisom import MiniSom

from somap.batch import batch_step, codebook, unit, winners
from somap.grid import ROW_HEIGHT, Floats, Ints

NODES_PER_ROOT = 8
"""A map has this many nodes for each unit of the square root of its documents."""
MOST_NODES = 300
"""More cut no better regions, and no screen has room for their phrases."""
ASPECT = 1.8
"""Its width over its height."""
ORDERING_STEPS, ORDERING_DIMENSIONS = 4, 4
"""MiniSom orders a map in this many steps for each node, by this many of the principal components."""
ORDERING_RATE = 0.1
COARSE_EPOCHS, FINE_EPOCHS = 4, 2
COARSE_DOCUMENTS = 6000
"""The coarse epochs only unfold the map, which a sample of this size does as well as all."""
FINAL_SIGMA = 0.6


@dataclass(frozen=True)
class Som:
    """A trained map as plain arrays. `winners(weights, vectors)` finds the nodes of further documents."""

    lattice: Floats
    """Node → x and y on a hexagonal grid, with neighbours 1 apart."""
    weights: Floats
    """Node → its vector, of unit length."""
    node: Ints
    """Document → its node."""

    def errors(self, vectors: Floats) -> tuple[float, float]:
        """Give the topographic error (the best two nodes are not adjacent) and the quantisation error."""
        closeness = vectors @ self.weights.T
        best = self.lattice[np.argpartition(closeness, -2, axis=1)[:, -2:]]
        apart = np.linalg.norm(best[:, 0] - best[:, 1], axis=1) > 1.01
        return float(apart.mean()), float(np.sqrt(np.maximum(2 - 2 * closeness.max(axis=1), 0)).mean())


def train_som(vectors: Floats, fewest_nodes: int, seed: int, start: Floats) -> Som:
    """Train on all the vectors. `start` gives each a rough place in any plane, or NaN, to keep that order."""
    nodes = max(min(NODES_PER_ROOT * len(vectors) ** 0.5, MOST_NODES, 2 * len(vectors)), fewest_nodes, 4)
    rows = round((nodes / ASPECT / ROW_HEIGHT) ** 0.5)
    shape = int(np.ceil(nodes / rows)), rows
    som = MiniSom(*shape, vectors.shape[1], topology="hexagonal", random_seed=seed)
    lattice = np.column_stack([axis.ravel() for axis in som.get_euclidean_coordinates()])
    placed = np.flatnonzero(np.isfinite(start[:, 0]))
    sample = np.random.default_rng(seed).permutation(placed if len(placed) else len(vectors))[
        :COARSE_DOCUMENTS
    ]
    coarse = vectors[sample]
    node = winners(lattice, stretched(start[sample], lattice)) if len(placed) else _order(shape, coarse, seed)
    sigmas = np.geomspace(max(rows / 6, FINAL_SIGMA), FINAL_SIGMA, COARSE_EPOCHS + 1).tolist()
    for epoch, sigma in enumerate(sigmas + [FINAL_SIGMA] * FINE_EPOCHS):
        learn(som, coarse if epoch <= COARSE_EPOCHS else vectors, node, sigma)
        node = winners(codebook(som), coarse if epoch < COARSE_EPOCHS else vectors)
    return Som(lattice, codebook(som).astype(np.float32), node)


def _order(shape: tuple[int, int], vectors: Floats, seed: int) -> Ints:
    """Give each vector its first node, by Kohonen's ordering phase.

    The batch rule is quicker, but only polishes the order that it starts from.
    """
    if len(vectors) < 2:
        return np.zeros(len(vectors), np.int64)
    reduced = principal_components(vectors, ORDERING_DIMENSIONS)
    som = MiniSom(
        *shape, reduced.shape[1], shape[0] / 4, ORDERING_RATE, topology="hexagonal", random_seed=seed
    )
    som.pca_weights_init(reduced)
    som.train(reduced, ORDERING_STEPS * shape[0] * shape[1], random_order=True)
    return winners(codebook(som), reduced)


def learn(som: MiniSom, vectors: Floats, nodes: Ints, sigma: float) -> None:
    """Take a batch step that leaves the weights at unit length, as the vectors are."""
    batch_step(som, vectors, nodes, sigma)
    weights = codebook(som)
    weights[:] = unit(weights)


def principal_components(vectors: Floats, count: int = 2) -> Floats:
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return np.asarray(centred @ axes[:, np.minimum(np.arange(count), len(axes) - 1)])


def stretched(points: Floats, onto: Floats) -> Floats:
    """Move and scale the points to the mean and the spread of the others."""
    return np.asarray(
        (points - points.mean(axis=0)) / np.maximum(points.std(axis=0), 1e-9) * onto.std(axis=0)
        + onto.mean(axis=0)
    )
