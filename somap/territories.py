"""Share a grid's nodes out among topics: each in one piece, near where the SOM put it, as large as it is."""

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.grid import Floats, Grid, Ints

MOVES, ADJUSTMENTS = 6, 10
SIZE_EXPONENT = 0.85
"""Area grows a little slower than size, which leaves a small topic room for its label."""


def shares(sizes: Ints) -> Floats:
    return np.asarray(sizes**SIZE_EXPONENT / (sizes**SIZE_EXPONENT).sum())


def share_out(grid: Grid, homes: Floats, sizes: Ints, seed: int) -> Ints:
    """Node → its topic. A node outside the area follows the nearest one inside.

    Each topic has a capital, and a node belongs to the capital with the shortest path less that topic's
    reach. Every node on the path then belongs to it too, so a territory is connected. Reaches are
    adjusted until the areas fit, and capitals move to the middle of their territories.
    """
    inside = grid.inside
    edges = grid.edges[np.isin(grid.edges[:, 0], inside) & np.isin(grid.edges[:, 1], inside)]
    graph = grid.graph(edges, _terrain(grid.lattice[edges].mean(axis=1), len(inside) / len(sizes), seed))
    wanted, reach = shares(sizes) * len(inside), np.zeros(len(sizes))
    for _ in range(MOVES):
        capitals = _distinct_nearest(grid.centres[inside], homes)
        distance = sparse.csgraph.dijkstra(graph, directed=False, indices=inside[capitals])[:, inside]
        for _ in range(ADJUSTMENTS):
            # No reach may exceed another by the distance between them, or it would swallow that capital.
            reach = (reach[:, None] - 0.95 * distance[:, capitals]).max(axis=0)
            owner = (distance - reach[:, None]).argmin(axis=0)
            held = np.bincount(owner, minlength=len(sizes))
            reach += 0.35 * (np.sqrt(wanted) - np.sqrt(held))
        homes = sum_by(owner, len(sizes), grid.centres[inside]) / held[:, None]
    return np.asarray(owner[np.searchsorted(inside, grid.nearest(inside, grid.centres))])


def _terrain(midpoints: Floats, nodes_each: float, seed: int) -> Floats:
    """Edge → its length. Gentle hills keep borders off the grid's six directions, and break ties."""
    chance = np.random.default_rng(seed)
    waves = chance.normal(size=(2, 8)) * 5 / np.sqrt(nodes_each)
    hills = np.sin(midpoints @ waves + chance.uniform(0, 2 * np.pi, 8)).mean(axis=1)
    return np.asarray(np.exp(0.8 * hills) * chance.uniform(0.9, 1.1, len(midpoints)))


def _distinct_nearest(centres: Floats, homes: Floats) -> Ints:
    gaps = ((homes[:, None] - centres) ** 2).sum(axis=2)
    chosen = np.empty(len(homes), np.int64)
    for topic in range(len(homes)):
        chosen[topic] = gaps[topic].argmin()
        gaps[:, chosen[topic]] = np.inf
    return chosen
