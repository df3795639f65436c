"""Tell a topic that is really new from more documents on an old one."""

import numpy as np
from scipy import sparse

from somap.batch import directions, sum_by, unit
from somap.grid import Floats, Ints
from somap.latent import Space

CLOSE = 6
"""Neighbours that are asked, the document itself included."""
SMALLEST, SMALLEST_SHARE = 5, 0.003
"""A new region has this many documents, and this share of its parent's."""
MISFIT = 0.4
"""A group fits no old region if it is this much less like the nearest than that region's members are."""
SAME_TOPIC = 0.15
"""Groups that fit nowhere and whose directions have this cosine make one region."""


def strangers(space: Space, is_new: np.ndarray) -> Ints:
    """Document → its group, or -1. A group's members are new, and so are those most like them."""
    close = space.nearest[:, :CLOSE]
    strange = is_new & ((~is_new[close]).mean(axis=1) <= 0.25 * (~is_new).mean())
    rows, columns = np.nonzero(strange[:, None] & strange[close])
    links = sparse.csr_array((np.ones(len(rows)), (rows, close[rows, columns])), (len(is_new),) * 2)
    return np.where(strange, sparse.csgraph.connected_components(links, directed=False)[1], -1)


def new_topics(vectors: Floats, part: Ints, group: Ints) -> list[Ints]:
    """Among one region's documents, those of each new topic. `part` is -1 for a new document."""
    old, candidates = np.flatnonzero(part >= 0), np.flatnonzero((group >= 0) & (part < 0))
    if not len(candidates):
        return []
    centres = directions(part[old], part.max() + 1, vectors[old])
    usual = np.einsum("ij,ij->i", vectors[old], centres[part[old]]).mean()
    _, group = np.unique(group[candidates], return_inverse=True)
    sizes = np.bincount(group)
    sums = sum_by(group, len(sizes), vectors[candidates])
    misfits = np.flatnonzero((sums @ centres.T).max(axis=1) / sizes < MISFIT * usual)
    topics: list[list[int]] = []
    for misfit in misfits[np.argsort(-sizes[misfits], kind="stable")].tolist():
        likeness = [float(unit(sums[topic].sum(axis=0)) @ unit(sums[misfit])) for topic in topics]
        if likeness and max(likeness) >= SAME_TOPIC:
            topics[int(np.argmax(likeness))].append(misfit)
        elif sizes[misfit] >= SMALLEST / 2:
            topics.append([misfit])
    smallest = max(SMALLEST, SMALLEST_SHARE * len(vectors))
    return [candidates[np.isin(group, topic)] for topic in topics if sizes[topic].sum() >= smallest]
