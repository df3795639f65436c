"""Train a spherical SOM."""

import numpy as np

from somap.batch import batch_step, codebook, winners
from somap.grid import Floats, Grid
from somap.latent import unit

EPOCHS = 24
FINAL_SIGMA = 0.7


def train(grid: Grid, vectors: Floats) -> Floats:
    """Nodes × dimensions, of unit length. Starts from the plane of the two principal components."""
    som = grid.som(vectors.shape[1])
    weights = codebook(som)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    plane = axes.T[::-1][:2]
    weights[:] = unit((grid.centres / grid.extent - 0.5)[:, : len(plane)] @ plane)
    for sigma in np.geomspace(max(grid.columns / 4, 1), FINAL_SIGMA, EPOCHS):
        batch_step(som, vectors, winners(weights, vectors), sigma)
        weights[:] = unit(weights)
    return weights
