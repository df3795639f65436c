"""Train a spherical SOM on a grid."""

from collections.abc import Sequence

import numpy as np

from somap.batch import batch_step, codebook, unit, winners
from somap.grid import Floats, Grid, Ints


def principal_plane(vectors: Floats) -> Floats:
    """Document → its first two principal components: the usual place for a SOM to start from."""
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return np.asarray(centred @ axes[:, [0, min(1, len(axes) - 1)]])


def learn(grid: Grid, vectors: Floats, nodes: Ints, sigma: float) -> None:
    batch_step(grid.som, vectors, nodes, sigma)
    weights = codebook(grid.som)
    weights[:] = unit(weights)


def win(grid: Grid, vectors: Floats, part: Ints, allowed: Sequence[Ints]) -> Ints:
    """Document → its nearest node among those allowed to its part."""
    nodes = np.empty(len(vectors), np.int64)
    for number, choice in enumerate(allowed):
        nodes[part == number] = choice[winners(codebook(grid.som)[choice], vectors[part == number])]
    return nodes


def train(
    grid: Grid, vectors: Floats, nodes: Ints, sigmas: Floats, part: Ints, allowed: Sequence[Ints]
) -> Ints:
    """An epoch for each neighbourhood width, starting from the documents' given nodes."""
    for sigma in sigmas.tolist():
        learn(grid, vectors, nodes, sigma)
        nodes = win(grid, vectors, part, allowed)
    return nodes


def errors(grid: Grid, vectors: Floats) -> tuple[float, float]:
    """The topographic error (the best two nodes are not adjacent) and the quantisation error."""
    closeness = vectors @ codebook(grid.som)[grid.inside].T.astype(np.float32)
    best = grid.lattice[grid.inside[np.argpartition(closeness, -2, axis=1)[:, -2:]]]
    apart = np.linalg.norm(best[:, 0] - best[:, 1], axis=1) > 1.01
    return float(apart.mean()), float(np.sqrt(np.maximum(2 - 2 * closeness.max(axis=1), 0)).mean())
