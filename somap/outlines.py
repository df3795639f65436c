"""Draw the regions: smooth borders that neighbours share, a place for each label, and colours."""

from collections import defaultdict

import numpy as np
from scipy.spatial import KDTree

from somap.grid import CELL_RADIUS, Floats, Grid, Ints

COLOURS = 8
OUTSIDE = -1
_ANGLES = np.radians(np.arange(30, 390, 60))
CORNERS = CELL_RADIUS * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
LARGEST_SHIFT = 0.17
"""How far smoothing may move a corner. Dots keep `somap.placement.SPREAD` from their cell's centre."""

Ring = tuple[tuple[float, float], ...]


class Borders:
    """The lines between the cells of different areas, straightened."""

    def __init__(self, grid: Grid, areas: Ints) -> None:
        corners = (grid.centres[:, None] + CORNERS).reshape(-1, 2)
        lattice = np.rint(corners / (0.5, CELL_RADIUS / 2)).astype(np.int64)
        _, first, corner = np.unique(lattice @ (1 << 32, 1), return_index=True, return_inverse=True)
        corner = corner.reshape(-1, 6)
        self._grid = grid
        self._sides = np.stack([corner, np.roll(corner, -1, axis=1)], axis=2)
        """Node, side → its two corners."""
        mirrored = grid.centres[:, None] + CORNERS + np.roll(CORNERS, -1, axis=0)
        gap, beyond = KDTree(grid.centres).query(mirrored)
        self._beyond = np.where(gap < 0.1, beyond, OUTSIDE)
        """Node, side → the node on its other side."""
        border = (self._beyond == OUTSIDE) | (areas[self._beyond] != areas[:, None])
        self._points = _straighten(corners[first], np.unique(np.sort(self._sides[border]), axis=0))
        self._junctions = np.bincount(np.unique(np.sort(self._sides[border]), axis=0).ravel()) > 2

    def outline(self, nodes: Ints) -> tuple[Ring, ...]:
        """The rings around a union of areas."""
        following = dict(self._sides[nodes][~np.isin(self._beyond[nodes], nodes)].tolist())
        rings = []
        while following:
            ring = [next(iter(following))]
            while (corner := following.pop(ring[-1])) != ring[0]:
                ring.append(corner)
            rings.append(self._rounded(np.array(ring)))
        return tuple(rings)

    def anchor(self, nodes: Ints) -> tuple[float, float]:
        """The centre of the cell farthest from the border; of nearly equals, the most central."""
        border = self._points[self._sides[nodes][~np.isin(self._beyond[nodes], nodes)][:, 0]]
        centres = self._grid.centres[nodes]
        wide = (0.7, 1)  # labels are wider than high
        depth = KDTree(border * wide).query(centres * wide)[0]
        x, y = centres[np.argmax(depth - 0.15 * np.linalg.norm(centres - centres.mean(axis=0), axis=1))]
        return round(float(x), 3), round(float(y), 3)

    def _rounded(self, ring: Ints) -> Ring:
        """Cut each corner with a parabola, except where three areas meet."""
        here = self._points[ring]
        before, after = (here + np.roll(here, 1, axis=0)) / 2, (here + np.roll(here, -1, axis=0)) / 2
        apex = np.where(self._junctions[ring, None], here, (before + 2 * here + after) / 4)
        return tuple(map(tuple, np.stack([before, apex], axis=1).reshape(-1, 2).round(3).tolist()))


def _straighten(points: Floats, sides: Ints) -> Floats:
    ends = np.concatenate([sides, sides[:, ::-1]])
    degree = np.bincount(ends[:, 0], minlength=len(points))[:, None]
    moved = points
    for _ in range(6):
        around = np.zeros_like(points)
        np.add.at(around, ends[:, 0], moved[ends[:, 1]])
        shift = np.where(degree == 2, (moved + around / 2) / 2, moved) - points
        size = np.maximum(np.linalg.norm(shift, axis=1, keepdims=True), LARGEST_SHIFT)
        moved = points + shift * LARGEST_SHIFT / size
    return moved


def neighbours(grid: Grid, areas: Ints) -> dict[int, set[int]]:
    touching: dict[int, set[int]] = defaultdict(set)
    for one, other in np.unique(areas[grid.edges], axis=0).tolist():
        if one != other:
            touching[one].add(other)
            touching[other].add(one)
    return touching


def colour(regions: list[int], touching: dict[int, set[int]]) -> dict[int, int]:
    """Region → a colour that no neighbour has, each colour used about as often as the others.

    A flat map always has a region with at most five neighbours. Setting such regions aside one by
    one and colouring in the reverse order therefore always finds a free colour.
    """
    left, order = set(regions), []
    while left:
        order.append(min(left, key=lambda region: (len(touching[region] & left), region)))
        left.remove(order[-1])
    colours: dict[int, int] = {}
    for region in reversed(order):
        free = set(range(COLOURS)) - {colours.get(other) for other in touching[region]}
        colours[region] = min(free, key=lambda shade: (list(colours.values()).count(shade), shade))
    return colours
