"""Link the phrases that occur in the same texts, group them, and lay them out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citu.atlas import Atlas
from citu.findings.phrase_list import RankedPhrase, ranked
from citu.model.selection import Selection
from citu.model.views import Count
from extraction.folding import fold

DRAWN_LINKS = 3
"""Each phrase's closest. With all of them, a picture is a ball of wool."""
LAYOUT_ROUNDS = 100

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Node(RankedPhrase):
    group: int = 0
    """Counted from 0, the largest first."""
    x: float = 0.5
    """From 0 to 1."""
    y: float = 0.5


@dataclass(frozen=True)
class Link:
    source: int
    """An index among the nodes."""
    target: int
    count: int
    """The texts that hold both."""
    is_close: bool
    """Whether it is among the closest of one of its ends, and so is drawn."""


@dataclass(frozen=True)
class Network:
    count: Count
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]


def network(atlas: Atlas, selection: Selection, most: int, column: str | None) -> Network:
    selected = atlas.select(selection)
    holding = ranked(atlas, selected, most, column)
    if not holding:
        return Network(selected.count, (), ())
    together = selected.overlaps(list(holding.values())).astype(float)
    sizes = together.diagonal().copy()
    # A phrase is bound to occur with its own parts. The author 张三 is not bound to write with 张三丰.
    keys = [fold(entry.phrase) for entry in holding]
    inside = np.array([[one in other for other in keys] for one in keys]) & (column is None)
    together[inside | inside.T | np.eye(len(keys), dtype=bool)] = 0
    # The correlation of the two phrases' presence: common phrases meet often by chance alone.
    total = len(selected.counted) + 1
    spread = np.sqrt(sizes * (1 - sizes / total))
    closeness = (together - np.outer(sizes, sizes) / total) / np.outer(spread, spread)
    nearest = np.sort(closeness)[:, -min(DRAWN_LINKS, len(keys))]
    is_close = (closeness > 0) & (closeness >= np.minimum.outer(nearest, nearest))
    weights = np.where(is_close, closeness, 0)
    places = zip(holding, _groups(weights), _layout(weights).round(4).tolist(), strict=True)
    return Network(
        selected.count,
        tuple(Node(**vars(entry), group=group, x=x, y=y) for entry, group, (x, y) in places),
        tuple(
            Link(one, other, int(together[one, other]), bool(is_close[one, other]))
            for one, other in np.argwhere(np.triu(together)).tolist()
        ),
    )


def _groups(weights: Matrix) -> list[int]:
    """Join the two groups that raise the modularity most, while any do (Clauset, Newman and Moore, 2004)."""
    group, shares = np.arange(len(weights)), weights / (weights.sum() or 1)
    while True:
        gain = np.triu(shares - np.outer(shares.sum(0), shares.sum(0)), 1)
        one, other = np.unravel_index(gain.argmax(), gain.shape)
        if gain[one, other] <= 0:
            return list(np.argsort(np.argsort(-np.bincount(group), kind="stable"))[group].tolist())
        group[group == other] = one
        shares[one] += shares[other]
        shares[:, one] += shares[:, other]
        shares[other] = shares[:, other] = 0


def _layout(weights: Matrix) -> Matrix:
    """Place the nodes at the lengths of their shortest paths, by stress majorisation from classical scaling."""
    size = len(weights)
    if size < 3:
        return np.array([[0.35, 0.5], [0.65, 0.5]][:size])
    lengths = np.where(weights > 0, 1.6 - np.sqrt(weights), np.inf)
    np.fill_diagonal(lengths, 0)
    for via in range(size):
        lengths = np.minimum(lengths, lengths[:, [via]] + lengths[[via]])
    # Parts with no path between them lie just clear of each other.
    lengths[np.isinf(lengths)] = max(2.0, 0.7 * lengths[np.isfinite(lengths)].max())
    centring = np.eye(size) - 1 / size
    values, vectors = np.linalg.eigh(-centring @ lengths**2 @ centring / 2)
    points = vectors[:, [-1, -2]] * np.sqrt(np.abs(values[[-1, -2]]))
    points += np.random.default_rng(0).normal(0, 0.05, points.shape)
    pull = np.divide(1, lengths**2, out=np.zeros_like(lengths), where=lengths > 0)
    inverse = np.linalg.pinv(np.diag(pull.sum(1)) - pull, hermitian=True)
    for _ in range(LAYOUT_ROUNDS):
        x, y = points.T
        push = pull * lengths / (np.hypot(x[:, None] - x, y[:, None] - y) + 1e-9)
        points = inverse @ (push.sum(1)[:, None] * points - push @ points)
    return np.asarray((points - points.min(0)) / (np.ptp(points, axis=0) + 1e-9))
