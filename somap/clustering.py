"""Cut a trained SOM into regions: Ward's tree of its nodes, cut where the parts stand apart best."""

import numpy as np

from somap.batch import directions, sum_by
from somap.grid import Floats, Ints
from somap.som import principal_components

REFINEMENTS = 15
GOOD_ENOUGH = 0.97
"""The fewest parts whose silhouette comes this close to the best are chosen: fewer are easier to take in."""
LOPSIDED = 0.3
"""A node with this share of all the variety within nodes holds documents of several kinds."""
UNIFORM = 0.95
"""The mean cosine to their centre from which a part's documents all say the same."""


def cut(node: Ints, vectors: Floats, fewest: int, most: int, or_fewer: bool = False) -> Ints:
    """Give each document the part of its node, numbered from 0. Vectors have unit length.

    With `or_fewer`, documents that are plainly of fewer kinds are not cut further.
    """
    node = _divided(node, vectors, fewest, most)
    sizes = np.bincount(node)
    sums = sum_by(node, len(sizes), vectors).astype(np.float64)
    tree = ward_cuts(sums / sizes[:, None], sizes, most)
    cuts = tree[fewest - 1 :]
    widths = np.array([_silhouette(sums, sizes, part) if len(cuts) > 1 else 0.0 for part in cuts])
    part = cuts[int(np.argmax(widths >= min(GOOD_ENOUGH * widths.max(), widths.max())))]
    if or_fewer:
        part = next((fewer for fewer in tree[1 : fewest - 1] if _are_uniform(sums, sizes, fewer)), part)
    return _refine(vectors, part[node])


def ward_cuts(means: Floats, sizes: Ints, most: int) -> list[Ints]:
    """Give Ward's cuts of weighted points into 1, 2, … `most` parts. SciPy's takes no weights.

    Two clusters that are each other's nearest will be joined whatever else is, so each round joins all such.
    """
    names, means, weights = np.arange(len(sizes)), means.copy(), sizes.astype(np.float64)
    joins: list[tuple[float, int, int]] = []
    while len(names) > 1:
        squares = np.einsum("ij,ij->i", means, means)
        costs = (squares[:, None] + squares - 2 * means @ means.T) / (1 / weights[:, None] + 1 / weights)
        costs = np.maximum(costs, costs.T)
        np.fill_diagonal(costs, np.inf)
        nearest, own = costs.argmin(axis=1), np.arange(len(names))
        kept = np.flatnonzero((nearest[nearest] == own) & (own < nearest))
        gone = nearest[kept]
        joins += zip(costs[kept, gone].tolist(), names[kept].tolist(), names[gone].tolist(), strict=True)
        weights[kept] += weights[gone]
        means[kept] += (means[gone] - means[kept]) * (weights[gone] / weights[kept])[:, None]
        left = np.delete(own, gone)
        names, means, weights = names[left], means[left], weights[left]
    part, cuts = np.arange(len(sizes)), []
    for done, (_, one, other) in enumerate(sorted(joins)):
        if len(sizes) - done <= most:
            cuts.append(np.unique(part, return_inverse=True)[1])
        part[part == part[other]] = part[one]
    return [np.zeros_like(part), *reversed(cuts)]


def by_size(part: Ints) -> Ints:
    """Number the parts anew, from 0 by falling size."""
    _, part, sizes = np.unique(part, return_inverse=True, return_counts=True)
    return np.asarray(np.argsort(np.argsort(-sizes, kind="stable"))[part])


def _divided(node: Ints, vectors: Floats, fewest: int, most: int) -> Ints:
    """Number the nodes that won documents, and divide the most varied while they are too few or it stands out.

    Documents of a few kinds crowd on a few nodes, and two kinds may have met on one.
    """
    node = np.unique(node, return_inverse=True)[1]
    for fresh in range(node.max() + 1, node.max() + 1 + most):
        sizes = np.bincount(node)
        scatter = np.where(sizes > 1, sizes - (sum_by(node, fresh, vectors) ** 2).sum(axis=1) / sizes, -1)
        if fresh >= fewest and scatter.max() < max(1, LOPSIDED * scatter.clip(0).sum()):
            break
        members = np.flatnonzero(node == scatter.argmax())
        along = principal_components(vectors[members], 1)[:, 0]
        staying = int(np.clip(np.count_nonzero(along <= 0), 1, len(members) - 1))
        node[members[np.argsort(along, kind="stable")[staying:]]] = fresh
    return np.asarray(node)


def _are_uniform(sums: Floats, sizes: Ints, part: Ints) -> bool:
    lengths = np.linalg.norm(sum_by(part, part.max() + 1, sums), axis=1)
    return bool((lengths >= UNIFORM * np.bincount(part, sizes)).all())


def _refine(vectors: Floats, part: Ints) -> Ints:
    """Let the documents on a border change sides: spherical k-means, which stops before it would lose a part."""
    parts = part.max() + 1
    for _ in range(REFINEMENTS):
        moved = (vectors @ directions(part, parts, vectors).T).argmax(axis=1)
        if (
            np.count_nonzero(moved != part) <= len(part) / 1000
            or not np.bincount(moved, minlength=parts).all()
        ):
            break
        part = moved
    return part


def _silhouette(sums: Floats, sizes: Ints, part: Ints) -> float:
    """Rousseeuw's mean width under the cosine distance, each node's mean standing for its documents."""
    totals, rows = np.bincount(part, sizes), np.arange(len(part))
    if len(totals) < 2:
        return -1.0
    distance = totals - (sums / sizes[:, None]) @ sum_by(part, len(totals), sums).T
    within = distance[rows, part] / np.maximum(totals[part] - 1, 1)
    distance[rows, part] = np.inf
    between = (distance / totals).min(axis=1)
    widths = (totals[part] > 1) * (between - within) / np.maximum(np.maximum(within, between), 1e-9)
    return float(np.average(widths, weights=sizes))
