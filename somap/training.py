"""Go on training a SOM on the grid that covers an area, each document within its own region."""

from collections.abc import Sequence

import numpy as np

from somap.batch import codebook, winners
from somap.grid import Floats, Grid, Ints
from somap.som import learn


def win(grid: Grid, vectors: Floats, part: Ints, allowed: Sequence[Ints]) -> Ints:
    """Document → its nearest node among those allowed to its part."""
    nodes = np.empty(len(vectors), np.int64)
    for number, choice in enumerate(allowed):
        nodes[part == number] = choice[winners(codebook(grid.som)[choice], vectors[part == number])]
    return nodes


def train(
    grid: Grid, vectors: Floats, nodes: Ints, sigmas: Floats, part: Ints, allowed: Sequence[Ints]
) -> None:
    """Run an epoch for each neighbourhood width, starting from the documents' given nodes."""
    for epoch, sigma in enumerate(sigmas.tolist()):
        learn(grid.som, vectors, win(grid, vectors, part, allowed) if epoch else nodes, sigma)
