"""Give each document of a region a spot of its own, in the cell that suits it best."""

import numpy as np
import shapely
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree

from somap.batch import unit
from somap.grid import Floats

MARGIN = 1.1
"""The empty band inside a border, in average distances between dots. It lets each topic stand apart."""
WIDEST_MARGIN = 0.2
"""As a share of the region's width."""
SPARE = 1.4
"""Spots per document, so that gaps show where a region's documents differ."""
SIGMAS = (2.0, 1.4)
"""The neighbourhood's width at each step, in distances between dots."""
NODE_WEIGHT = 1.0
"""The weight of the grid's own node in each step, as a number of documents."""
_PLASTIC = 1.324717957244746
_STEP = np.array([1 / _PLASTIC, 1 / _PLASTIC**2])


def spots(shape: shapely.Polygon, documents: int, taken: Floats) -> Floats:
    """Evenly spread points for that many more documents, away from the border and from those taken."""
    total = documents + len(taken)
    inner = shape.buffer(-min(MARGIN / total**0.5, WIDEST_MARGIN) * shape.area**0.5, quad_segs=2)
    if inner.area < 0.2 * shape.area:
        inner = shape.buffer(-0.2 * shape.area / shape.length, quad_segs=2)
    points = _even_points(inner, int(SPARE * total) + 1 if not len(taken) else 3 * total)
    if len(taken):
        room = KDTree(taken).query(points)[0]
        chosen = []
        for _ in range(2 * documents):
            chosen.append(int(room.argmax()))
            room = np.minimum(room, np.linalg.norm(points - points[chosen[-1]], axis=1))
        points = points[chosen]
    return points


def rows_of_spots(shape: shapely.Polygon, documents: int) -> Floats:
    """Give a spot for each document, from the top of the shape down."""
    points = spots(shape, documents, np.empty((0, 2)))[:documents]
    return points[np.argsort(points[:, 1])]


def seat(vectors: Floats, free: Floats, weights: Floats) -> Floats:
    """Document → its spot: the SOM's winners, but one to a spot. `weights` are the SOM's at each spot.

    Further batch steps, with the spots for nodes, order the documents more finely than the grid can.
    """
    gaps = ((free[:, None] - free) ** 2).sum(axis=2)
    apart = np.partition(gaps, 1, axis=1)[:, 1].mean() * len(free) / len(vectors)
    seats = linear_sum_assignment(vectors @ weights.T, maximize=True)[1]
    for sigma in SIGMAS:
        nearness = np.exp(-gaps[:, seats] / (2 * sigma**2 * apart))
        seats = linear_sum_assignment(
            vectors @ unit(nearness @ vectors + NODE_WEIGHT * weights).T, maximize=True
        )[1]
    return np.asarray(free[seats])


def _even_points(area: shapely.Geometry, count: int) -> Floats:
    """The first points of Roberts' low-discrepancy sequence that fall in the area."""
    left, top, right, bottom = shapely.bounds(area)
    side = max(right - left, bottom - top)
    tries = int(1.3 * count * side**2 / shapely.area(area)) + 10
    while True:
        points = (left, top) + side * ((0.5 + np.arange(tries)[:, None] * _STEP) % 1)
        points = points[shapely.contains_xy(area, *points.T)]
        if len(points) >= count:
            return np.asarray(points[:count])
        tries *= 2
