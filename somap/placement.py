"""Place each document inside its node's cell."""

import numpy as np

from somap.grid import Floats, Grid, Ints

SPREAD = 0.42
"""How far a dot may lie from its cell's centre: inside the cell, and inside the smoothed border."""
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def place(grid: Grid, nodes: Ints, vectors: Floats, seed: int) -> Floats:
    """Document → x and y. A cell's documents lie on a sunflower spiral, so that none hides another."""
    order = np.lexsort((vectors[:, 0], nodes))
    sizes = np.bincount(nodes, minlength=len(grid))
    turn = np.empty(len(nodes))
    turn[order] = np.arange(len(nodes)) - (np.cumsum(sizes) - sizes)[nodes[order]]
    radius = SPREAD * np.sqrt((turn + 0.5) / sizes[nodes])
    angle = turn * GOLDEN_ANGLE + np.random.default_rng(seed).uniform(0, 2 * np.pi, len(grid))[nodes]
    return np.asarray(grid.centres[nodes] + radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]))
