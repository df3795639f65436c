"""Compare documents by the vectors that their build gave them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citu.atlas.contents import Ints
from citu.atlas.selected import Selected
from citu.store import builds

MOST_COMPARED = 30_000
"""On a larger map, only the largest region around the document that is within this is compared."""
TYPICAL = 5_000
"""Texts that are enough to tell the middle of a group."""


def read_vectors(build: Path, dots: Ints | Sequence[int]) -> NDArray[np.float32]:
    return np.asarray(np.load(build / builds.VECTORS, "r")[dots], np.float32)


def most_alike(build: Path, placed: Selected, number: int, limit: int) -> list[int]:
    """List the numbers of those of the placed documents or passages that are most like this one, without reprints.

    A whole document on a map of passages is taken as the mean of its own.
    """
    contents = placed.contents
    own = placed.rows[(contents.number[placed.rows] == number) | (contents.document[placed.rows] == number)]
    if not len(own):
        return []
    others = placed.where(~np.isin(contents.dot, contents.dot[own]))
    for region in placed.tree.lineage(contents.region[own[0]].item()):
        if len(others.counted) > MOST_COMPARED:
            others = others.within(region)
    rows = others.counted[:MOST_COMPARED]
    likeness = read_vectors(build, contents.dot[rows]) @ read_vectors(build, contents.dot[own]).mean(axis=0)
    return list(contents.number[rows[np.argsort(-likeness, kind="stable")[:limit]]].tolist())


def likeness_to(group: Selected, rows: Ints) -> NDArray[np.float32]:
    """Give the cosine of each of these rows with the middle of a group on the map."""
    contents = group.contents
    assert contents.tables.build
    some = group.counted[:: len(group.counted) // TYPICAL + 1]
    middle = read_vectors(contents.tables.build, contents.dot[some]).mean(axis=0)
    middle /= np.linalg.norm(middle) or 1
    return np.asarray(read_vectors(contents.tables.build, contents.dot[rows]) @ middle)
