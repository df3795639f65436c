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
    if np.count_nonzero(strange) < SMALLEST:
        return np.full(len(is_new), -1)
    rows, columns = np.nonzero(strange[:, None] & strange[close])
    links = sparse.csr_array((np.ones(len(rows)), (rows, close[rows, columns])), (len(is_new),) * 2)
    return np.where(strange, sparse.csgraph.connected_components(links, directed=False)[1], -1)


def shown(space: Space, group: Ints) -> Floats:
    """Give each document the share of its group's direction that the latent dimensions show.

    A basis that was learnt before a topic came has no axis for it, and makes it look like the nearest old one.
    Where the group would have earned an axis, its likeness to all else is less by what that axis would hold.
    """
    share, read = np.ones(len(group), np.float32), group[space.first_read :]
    groups, sizes = np.unique(read[read >= 0], return_counts=True)
    if not space.first_read or sizes.max(initial=0) < SMALLEST:
        return share
    features = sparse.vstack(list(space.features), "csr")
    for number, size in zip(
        groups[sizes >= SMALLEST].tolist(), sizes[sizes >= SMALLEST].tolist(), strict=True
    ):
        rows = features[read == number]
        latent = space.basis.project([rows], size)
        # The mean product of two documents, which leaves out what each has alone.
        pairs = (
            (rows.sum(axis=0) ** 2).sum()
            - (rows.data**2).sum()
            - (latent.sum(axis=0) ** 2).sum()
            + (latent**2).sum()
        )
        if size * (hidden := pairs / (size * (size - 1))) > space.basis.weakest * len(group):
            seen = unit(latent).mean(axis=0) - space.basis.mean[: latent.shape[1]]
            square = (seen**2).sum() * (latent**2).sum(axis=1).mean()
            share[group == number] = np.sqrt(square / (square + hidden))
    return share


def new_topics(vectors: Floats, part: Ints, group: Ints, share: Floats) -> list[Ints]:
    """List the documents of each new topic among one region's. `part` is -1 for a new document."""
    old, candidates = np.flatnonzero(part >= 0), np.flatnonzero((group >= 0) & (part < 0))
    if not len(candidates):
        return []
    centres = directions(part[old], part.max() + 1, vectors[old])
    usual = np.einsum("ij,ij->i", vectors[old], centres[part[old]]).mean()
    _, group = np.unique(group[candidates], return_inverse=True)
    sizes = np.bincount(group)
    sums = sum_by(group, len(sizes), vectors[candidates])
    fit = (sums @ centres.T).max(axis=1) / sizes * np.bincount(group, share[candidates]) / sizes
    misfits = np.flatnonzero(fit < MISFIT * usual)
    topics: list[list[int]] = []
    for misfit in misfits[np.argsort(-sizes[misfits], kind="stable")].tolist():
        likeness = [float(unit(sums[topic].sum(axis=0)) @ unit(sums[misfit])) for topic in topics]
        if likeness and max(likeness) >= SAME_TOPIC:
            topics[int(np.argmax(likeness))].append(misfit)
        elif sizes[misfit] >= SMALLEST / 2:
            topics.append([misfit])
    smallest = max(SMALLEST, SMALLEST_SHARE * len(vectors))
    return [candidates[np.isin(group, topic)] for topic in topics if sizes[topic].sum() >= smallest]
