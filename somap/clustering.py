"""Split documents: Ward's tree on a sample, cut where the parts stand apart best, then k-means."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.spatial.distance import squareform

from somap.batch import directions, sum_by
from somap.grid import Floats, Ints

SAMPLE = 2000
REFINEMENTS = 15
GOOD_ENOUGH = 0.97
"""The fewest parts whose silhouette comes this close to the best are chosen: fewer are easier to take in."""
UNIFORM = 0.95
"""The mean cosine to their centre from which a part's documents all say the same."""


def split(vectors: Floats, fewest: int, most: int, seed: int, or_fewer: bool = False) -> Ints:
    """Give each document its part, numbered from 0 by falling size. Vectors have unit length.

    With `or_fewer`, documents that are plainly of fewer kinds are not cut further.
    """
    if len(vectors) < 2 or most < 2:
        return np.zeros(len(vectors), np.int64)
    sample = vectors[np.random.default_rng(seed).permutation(len(vectors))[: max(SAMPLE, 4 * most)]]
    distances = np.sqrt(np.maximum(2 - 2 * (sample @ sample.T), 0))
    tree = ward(squareform(distances, checks=False).astype(np.float64))
    cuts = [fcluster(tree, parts, "maxclust") - 1 for parts in range(fewest, most + 1)]
    widths = np.array([_silhouette(sample, cut) if len(cuts) > 1 else 0.0 for cut in cuts])
    cut = cuts[int(np.argmax(widths >= min(GOOD_ENOUGH * widths.max(), widths.max())))]
    if or_fewer:
        coarser = (fcluster(tree, parts, "maxclust") - 1 for parts in range(2, fewest))
        cut = next((fewer for fewer in coarser if _are_uniform(sample, fewer)), cut)
    part = _refine(vectors, directions(cut, cut.max() + 1, sample))
    return by_size(part)


def by_size(part: Ints) -> Ints:
    """Number the parts anew, from 0 by falling size."""
    _, part, sizes = np.unique(part, return_inverse=True, return_counts=True)
    return np.asarray(np.argsort(np.argsort(-sizes, kind="stable"))[part])


def _are_uniform(vectors: Floats, part: Ints) -> bool:
    sizes = np.bincount(part)
    return bool((np.linalg.norm(sum_by(part, len(sizes), vectors), axis=1) >= UNIFORM * sizes).all())


def _refine(vectors: Floats, centres: Floats) -> Ints:
    """Spherical k-means, which stops before it would lose a part."""
    part = (vectors @ centres.T).argmax(axis=1)
    for _ in range(REFINEMENTS):
        moved = (vectors @ directions(part, len(centres), vectors).T).argmax(axis=1)
        if (
            np.count_nonzero(moved != part) <= len(part) / 1000
            or not np.bincount(moved, minlength=len(centres)).all()
        ):
            break
        part = moved
    return np.asarray(part)


def _silhouette(vectors: Floats, part: Ints) -> float:
    """Rousseeuw's mean width under the cosine distance, for which the parts' sums are enough."""
    sizes, rows = np.bincount(part), np.arange(len(part))
    if len(sizes) < 2:
        return -1.0
    distance = sizes - vectors @ sum_by(part, len(sizes), vectors).T
    within = distance[rows, part] / np.maximum(sizes[part] - 1, 1)
    distance[rows, part] = np.inf
    between = (distance / sizes).min(axis=1)
    return float(
        np.mean((sizes[part] > 1) * (between - within) / np.maximum(np.maximum(within, between), 1e-9))
    )
