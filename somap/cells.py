"""Share the top SOM's nodes out among the regions, so that each cell lies in one, and measure their distances."""

from dataclasses import replace

import numpy as np

from somap.batch import winners
from somap.grid import Floats, Ints
from somap.som import Som


def partitioned(som: Som, vectors: Floats, part: Ints) -> Som:
    """Give each node to the part with most documents there. The others move to their own part's best node."""
    votes = np.zeros((len(som.weights), part.max() + 1))
    np.add.at(votes, (som.node, part), 1)
    owner = np.where(votes.any(axis=1), votes.argmax(axis=1), -1)
    for lacking in np.setdiff1d(part, owner).tolist():
        spare = np.flatnonzero(np.bincount(owner + 1)[owner + 1] > (owner >= 0))
        home = som.lattice[votes[:, lacking].argmax()]
        owner[spare[((som.lattice[spare] - home) ** 2).sum(axis=1).argmin()]] = lacking
    node, abroad = som.node.copy(), np.flatnonzero(owner[som.node] != part)
    for number in np.unique(part[abroad]).tolist():
        own, moving = np.flatnonzero(owner == number), abroad[part[abroad] == number]
        node[moving] = own[winners(som.weights[own], vectors[moving])]
    return replace(som, node=node)


def distances(som: Som) -> Floats:
    """Node → the mean distance of its weights from its neighbours': Ultsch's U-matrix.

    MiniSom's `distance_map` takes the wrong neighbours on a hexagonal grid of even height.
    """
    adjacent = np.abs(np.linalg.norm(som.lattice[:, None] - som.lattice, axis=2) - 1) < 0.01
    one, other = np.nonzero(adjacent)
    return np.asarray(
        np.bincount(one, np.linalg.norm(som.weights[one] - som.weights[other], axis=1)) / adjacent.sum(axis=1)
    )
