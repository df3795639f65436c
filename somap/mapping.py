"""From document vectors to a labelled map."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from scipy import sparse

from somap.cells import distances
from somap.clustering import cut
from somap.colours import colour, touching
from somap.cores import for_each, one_blas_thread
from somap.grid import Floats, Ints
from somap.history import NOWHERE, History, Remainder
from somap.labels import Label, choose_labels
from somap.latent import Basis, Space, make_space
from somap.layout import Layout, Run, lay_out
from somap.outlines import label_point
from somap.som import Som
from somap.topics import ROOT, Grower, Topic
from somap.vocabulary import Vocabulary

FRAME = (135.0, 100.0)
"""Width and height of every map: a screen's shape, less the panel beside it."""
CORNER = 6.0
DRIFTED = 0.85
"""The old regions hold their documents together this much less well than fresh ones would."""
ERROR_DOCUMENTS = 2000
MOSTLY_NEW = 0.6
"""With this share of new documents, the old regions were cut at a scale that no longer suits the map."""


@dataclass(frozen=True)
class MapSettings:
    regions: int | None = None
    """At the top level of a fresh map. None chooses it from the data."""
    seed: int = 0


@dataclass(frozen=True)
class Region:
    id: int
    parent: int | None
    members: Ints
    """Its documents, most typical first."""
    is_leaf: bool
    label: Label
    colour: int
    outline: list[list[list[float]]]
    """The outer ring, then any holes."""
    label_point: tuple[float, float]
    neighbours: tuple[int, ...]
    remainder: Remainder
    new: bool


@dataclass(frozen=True)
class TopicMap:
    regions: tuple[Region, ...]
    """Parents before their children."""
    points: Floats
    """Document → x and y."""
    vectors: Floats
    """Document → a vector of unit length, for finding similar ones."""
    basis: Basis
    som: Som
    """The top level's. Each of its nodes holds documents of one region."""
    distances: Floats
    """Node → how far its weights are from its neighbours'."""
    drifted: bool
    topographic_error: float
    quantisation_error: float


def draw_map(
    vectors: sparse.csr_array,
    vocabulary: Vocabulary,
    settings: MapSettings,
    history: History | None = None,
    embeddings: Floats | None = None,
    run: Run | None = None,
) -> TopicMap:
    """With a history, the last map grows; without one, the map is drawn afresh.

    `run` trains the sub-regions' SOMs. By default, threads do.
    """
    size = vectors.shape[0]
    history = history or History.blank(size)
    with one_blas_thread():
        space = make_space(vectors, embeddings, settings.seed)
        root, som = Grower(space, history, settings.seed).grow(settings.regions, vocabulary)
        labels = choose_labels(vocabulary, root, space.own)
        mixed = [child for child in root.children if child.children and not labels[child.id].phrases]
        if len(mixed) > 1 and not (settings.regions or history.regions):  # one remainder is enough
            root.join(mixed)
            labels = choose_labels(vocabulary, root, space.own)
        frame = shapely.box(CORNER, CORNER, FRAME[0] - CORNER, FRAME[1] - CORNER).buffer(CORNER)
        layout = lay_out(space, root, frame, history.points, settings.seed, run or for_each)
        regions = tuple(region for topic in root.walk() for region in _regions(space, topic, layout, labels))
        drifted = bool(history.regions) and _has_drifted(space, root, som, history)
        errors = som.errors(space.smoothed[:: -(-size // ERROR_DOCUMENTS)])
    return TopicMap(regions, layout.points, space.own, space.basis, som, distances(som), drifted, *errors)


def _regions(space: Space, topic: Topic, layout: Layout, labels: dict[int, Label]) -> Iterator[Region]:
    children = topic.children
    if not children:
        return
    shapes = [layout.shapes[child.id] for child in children]
    neighbours = touching(shapes)
    colours = colour(neighbours, [child.past.colour if child.past else None for child in children])
    typicality = [space.own[child.members] @ space.own[child.members].mean(axis=0) for child in children]
    for number, (child, shape) in enumerate(zip(children, shapes, strict=True)):
        label = labels[child.id]
        yield Region(
            id=child.id,
            parent=None if topic.id == ROOT else topic.id,
            members=child.members[np.argsort(-typicality[number], kind="stable")],
            is_leaf=not child.children,
            label=label,
            colour=colours[number],
            outline=[
                shapely.get_coordinates(ring)[:-1].round(4).tolist() for ring in shapely.get_rings(shape)
            ],
            label_point=label_point(shape),
            neighbours=tuple(sorted(children[other].id for other in neighbours[number])),
            remainder=child.remainder or (Remainder.NONE if label.phrases else Remainder.MIXED),
            new=child.new,
        )


def _has_drifted(space: Space, root: Topic, som: Som, history: History) -> bool:
    if np.mean(history.region == NOWHERE) > MOSTLY_NEW:
        return True

    def cohesion(part: Ints) -> float:
        return sum(
            float(np.linalg.norm(space.smoothed[part == number].sum(axis=0))) for number in np.unique(part)
        )

    regions = len(root.children)
    fresh = cut(som.node, space.smoothed, regions, regions)
    return cohesion(root.parts()) < DRIFTED * cohesion(fresh)
