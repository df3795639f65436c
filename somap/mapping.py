"""From document vectors to a labelled map."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from somap import latent, outlines
from somap.batch import sum_by, winners
from somap.grid import Floats, Grid, Ints
from somap.labels import Vocabulary, choose_labels
from somap.placement import place
from somap.regions import cut
from somap.training import train


@dataclass(frozen=True)
class MapSettings:
    regions: int | None = None
    """At the top level. None chooses it from the data."""
    seed: int = 0
    dimensions: int = 100
    neighbours: int = 15
    smoothing_rounds: int = 4


@dataclass(frozen=True)
class Region:
    id: int
    label: tuple[int, ...]
    """Indices into the vocabulary."""
    members: Ints
    """Its documents, most typical first."""
    colour: int
    outline: tuple[outlines.Ring, ...]
    anchor: tuple[float, float]


@dataclass(frozen=True)
class TopicMap:
    grid: Grid
    points: Floats
    """Document → x and y."""
    regions: tuple[Region, ...]


def draw_map(vectors: sparse.csr_array, vocabulary: Vocabulary, settings: MapSettings) -> TopicMap:
    size = vectors.shape[0]
    own = latent.project(vectors, settings.dimensions, settings.seed)
    smoothed = latent.smooth(own, min(settings.neighbours, 1 + size // 15), settings.smoothing_rounds)
    wanted = settings.regions or int(np.clip(size**0.4, 1, 20))
    grid = Grid.of_about(max(16 * size**0.5, 4 * wanted))
    weights = train(grid, smoothed)
    nodes = winners(weights, smoothed)
    sizes = np.bincount(nodes, minlength=len(grid))
    means = np.where(
        sizes[:, None], sum_by(nodes, len(grid), smoothed) / np.maximum(sizes, 1)[:, None], weights
    )
    areas = cut(grid, means, sizes, min(wanted, int(np.count_nonzero(sizes))))
    borders = outlines.Borders(grid, areas)
    labels = choose_labels(vocabulary, areas[nodes])
    colours = outlines.colour(list(range(len(labels))), outlines.neighbours(grid, areas))
    regions = []
    for number, label in enumerate(labels):
        members, cells = np.flatnonzero(areas[nodes] == number), np.flatnonzero(areas == number)
        typical = members[np.argsort(-own[members] @ own[members].sum(axis=0), kind="stable")]
        regions.append(
            Region(
                number, tuple(label), typical, colours[number], borders.outline(cells), borders.anchor(cells)
            )
        )
    return TopicMap(grid, place(grid, nodes, own, settings.seed), tuple(regions))
