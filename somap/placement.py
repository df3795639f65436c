"""Give each document of a region a spot of its own, in the cell that suits it best."""

import numpy as np
import scipy
import shapely

from somap.batch import unit
from somap.grid import Floats

MARGIN = 1.1
"""The empty band inside a border, in average distances between dots. It lets each topic stand apart."""
WIDEST_MARGIN = 0.2
"""As a share of the region's width."""
SPARE = 1.4
"""Spots per document, so that gaps show where a region's documents differ."""
GAPS, ROOMY = 3.0, 0.5
"""A newcomer looks at so many points per document, and at those with this share of the largest one's room."""
MOST_HOSTS = 300
"""A leaf with more documents is mostly twins, which only need to lie together."""
SIGMAS = (2.0, 1.4)
"""The neighbourhood's width at each step, in distances between dots."""
NODE_WEIGHT = 1.0
"""The weight of the grid's own node in each step, as a number of documents."""
_PLASTIC = 1.324717957244746
_STEP = np.array([1 / _PLASTIC, 1 / _PLASTIC**2])


def spots(shape: shapely.Polygon, documents: int, spare: float = SPARE) -> Floats:
    """Give evenly spread points for that many documents, away from the border."""
    inner = shape.buffer(-min(MARGIN / documents**0.5, WIDEST_MARGIN) * shape.area**0.5, quad_segs=2)
    if inner.area < 0.2 * shape.area:
        inner = shape.buffer(-0.2 * shape.area / shape.length, quad_segs=2)
    return _even_points(inner, int(spare * documents) + 1)


def squeeze_in(shape: shapely.Polygon, vectors: Floats, points: Floats) -> Floats:
    """Fill in the points that are NaN. Each such document takes a gap, the nearer to those like it the better."""
    seated = np.flatnonzero(np.isfinite(points[:, 0]))[:MOST_HOSTS]
    free = spots(shape, len(points), GAPS)[: int(GAPS * MOST_HOSTS)]
    gaps = ((free[:, None] - points[seated]) ** 2).sum(axis=2) * len(seated) / shape.area
    nearness, room = np.exp(2 * (gaps.min(axis=1, keepdims=True) - gaps)), gaps.min(axis=1)
    weights = unit(nearness @ vectors[seated])
    for document in np.flatnonzero(np.isnan(points[:, 0])).tolist():
        roomy = np.flatnonzero(room >= ROOMY * room.max())
        points[document] = free[roomy[(weights[roomy] @ vectors[document]).argmax()]]
        room = np.minimum(room, ((free - points[document]) ** 2).sum(axis=1) * len(seated) / shape.area)
    return points


def rows_of_spots(shape: shapely.Polygon, documents: int) -> Floats:
    """Give a spot for each document, from the top of the shape down."""
    points = spots(shape, documents)[:documents]
    return points[np.argsort(points[:, 1])]


def seat(vectors: Floats, free: Floats, weights: Floats) -> Floats:
    """Document → its spot: the SOM's winners, but one to a spot. `weights` are the SOM's at each spot.

    Further batch steps, with the spots for nodes, order the documents more finely than the grid can.
    """
    gaps = ((free[:, None] - free) ** 2).sum(axis=2)
    apart = np.partition(gaps, 1, axis=1)[:, 1].mean() * len(free) / len(vectors)
    seats = scipy.optimize.linear_sum_assignment(vectors @ weights.T, maximize=True)[1]
    for sigma in SIGMAS:
        nearness = np.exp(-gaps[:, seats] / (2 * sigma**2 * apart))
        seats = scipy.optimize.linear_sum_assignment(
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
