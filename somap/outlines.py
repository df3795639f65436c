"""Turn territories of hexagonal cells into shapes with smooth borders that neighbours share."""

from functools import reduce

import numpy as np
import scipy
import shapely

from somap.grid import Floats, Grid, Ints

CELL_RADIUS = 3**-0.5
_ANGLES = np.radians(np.arange(30, 390, 60))
CORNERS = CELL_RADIUS * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
SMOOTHING_ROUNDS = 10
LARGEST_SHIFT = 0.45
"""In cells. Smoothing moves no corner further, so borders cannot cross."""


def outline(grid: Grid, owner: Ints, area: shapely.Polygon) -> list[shapely.Polygon]:
    """Topic → its shape. Together they tile the area."""
    corners = (grid.lattice[:, None] + CORNERS).reshape(-1, 2)
    steps = np.rint(corners / (0.5, CELL_RADIUS / 2)).astype(np.int64)
    _, first, corner = np.unique(steps @ (1 << 32, 1), return_index=True, return_inverse=True)
    corner = corner.reshape(-1, 6)
    sides = np.stack([corner, np.roll(corner, -1, axis=1)], axis=2)  # node, side → its two corners
    gap, beyond = scipy.spatial.KDTree(grid.lattice).query(
        grid.lattice[:, None] + CORNERS + np.roll(CORNERS, -1, axis=0)
    )
    rim = gap > 0.1
    border = rim | (owner[beyond] != owner[:, None])
    inner = sides[border & ~rim]  # each of them twice, once in either direction
    free = np.bincount(inner[:, 0], minlength=len(first)) == 2
    free[sides[rim].ravel()] = False
    points = grid.origin + grid.spacing * _smooth(corners[first], inner, free)
    shapes = []
    for topic in range(owner.max() + 1):
        rings = _rings(sides[border & (owner == topic)[:, None]])
        pieces = (shapely.make_valid(shapely.Polygon(_rounded(points[ring], free[ring]))) for ring in rings)
        shape = largest_piece(reduce(shapely.symmetric_difference, pieces) & area)
        if shape.is_empty:  # a single cell on the area's edge
            shape = largest_piece(
                shapely.Point(grid.centres[grid.inside[owner[grid.inside] == topic][0]]).buffer(
                    grid.spacing / 4
                )
                & area
            )
        shapes.append(shape)
    return shapes


def largest_piece(geometry: shapely.Geometry) -> shapely.Polygon:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    polygons = [part for part in parts if isinstance(part, shapely.Polygon)]
    return max(polygons, key=lambda polygon: polygon.area, default=shapely.Polygon())


def label_point(shape: shapely.Polygon) -> tuple[float, float]:
    """Find where a label, which is wider than high, has most room."""
    narrowed = shapely.transform(shape, lambda points: points * (0.7, 1))
    x, y = shapely.maximum_inscribed_circle(narrowed, shape.area**0.5 / 40).coords[0]
    return x / 0.7, y


def _rings(sides: Ints) -> list[Ints]:
    following = dict(sides.tolist())
    rings = []
    while following:
        ring = [next(iter(following))]
        while (corner := following.pop(ring[-1])) != ring[0]:
            ring.append(corner)
        rings.append(np.array(ring))
    return rings


def _smooth(points: Floats, sides: Ints, free: np.ndarray) -> Floats:
    """Move each free corner towards the middle of its two neighbours on the border."""
    sides = sides[free[sides[:, 0]]]
    beside = sides[np.argsort(sides[:, 0], kind="stable"), 1].reshape(-1, 2)
    moved = points.copy()
    for _ in range(SMOOTHING_ROUNDS):
        shift = (moved[free] + moved[beside].mean(axis=1)) / 2 - points[free]
        size = np.maximum(np.linalg.norm(shift, axis=1, keepdims=True), LARGEST_SHIFT)
        moved[free] = points[free] + shift * LARGEST_SHIFT / size
    return moved


def _rounded(ring: Floats, free: np.ndarray) -> Floats:
    """Cut each corner with a parabola, except where three territories meet."""
    before, after = (ring + np.roll(ring, 1, axis=0)) / 2, (ring + np.roll(ring, -1, axis=0)) / 2
    apex = np.where(free[:, None], (before + 2 * ring + after) / 4, ring)
    return np.stack([before, apex], axis=1).reshape(-1, 2)
