"""From document vectors to a labelled map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from somap.cells import distances
from somap.clustering import cut
from somap.colours import colour, touching
from somap.cores import for_each, one_blas_thread
from somap.grid import Floats, Ints
from somap.history import NOWHERE, History, Remainder, Ring
from somap.labels import Label, choose_labels
from somap.latent import Positions, Space, extend_space, make_space
from somap.layout import Layout, Run, lay_out
from somap.learnt import Drawn, Learnt
from somap.outlines import label_point
from somap.products import Blocks
from somap.settling import Wording, add_wording
from somap.som import Som
from somap.standing import standing_labels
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
    outline: Sequence[Ring]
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
    learnt: Learnt
    distances: Floats
    """A node of the top level's SOM → how far its weights are from its neighbours'."""
    topographic_error: float
    quantisation_error: float


def draw_map(
    vectors: Blocks,
    vocabulary: Vocabulary,
    settings: MapSettings,
    history: History | None = None,
    embeddings: Floats | None = None,
    run: Run | None = None,
    learnt: Learnt | None = None,
) -> TopicMap:
    """Draw the map afresh or, with a history, grow the last one.

    With what that map has `learnt`, the vectors and embeddings are only those of the further documents, which come
    after its own in the vocabulary and the history. `run` trains the sub-regions' SOMs. By default, threads do.
    """
    size, seed = len(vocabulary.silent), settings.seed
    history = history or History.blank(size)
    drawn = {region.id: region for region in learnt.regions} if learnt else {}
    with one_blas_thread():
        if learnt:
            space = extend_space(learnt.positions, learnt.basis, vectors, embeddings, seed)
        else:
            space = make_space(vectors, embeddings, seed)
        root, som, usual = Grower(space, history, seed, learnt).grow(settings.regions, vocabulary)
        standing = standing_labels(vocabulary, root, drawn, space.first_read)
        labels = choose_labels(vocabulary, root, space.own, standing)
        mixed = [child for child in root.children if child.children and not labels[child.id].phrases]
        if len(mixed) > 1 and not (settings.regions or history.regions):  # one remainder is enough
            root.join(mixed)
            labels = choose_labels(vocabulary, root, space.own, standing)
        frame = shapely.box(CORNER, CORNER, FRAME[0] - CORNER, FRAME[1] - CORNER).buffer(CORNER)
        layout = lay_out(space, root, frame, history.points, seed, run or for_each)
        regions = [
            region for topic in root.walk() for region in _regions(space, topic, layout, labels, drawn)
        ]
        drifted = (
            learnt.drifted if learnt else bool(history.regions) and _has_drifted(space, root, som, history)
        )
        ids = np.array([child.id for child in root.children])
        wording = Wording(
            ids, add_wording(space, root.parts(), ids, learnt.wording if learnt else None), usual
        )
        errors = som.errors(space.smoothed[:: -(-size // ERROR_DOCUMENTS)])
    positions = Positions(space.own, space.smoothed, space.twin)
    learnt = Learnt(space.basis, positions, som, wording, list(map(_drawn, regions)), drifted)
    return TopicMap(tuple(regions), layout.points, learnt, distances(som), *errors)


def _regions(
    space: Space, topic: Topic, layout: Layout, labels: dict[int, Label], drawn: Mapping[int, Drawn]
) -> Iterator[Region]:
    children = topic.children
    if not children:
        return
    shapes, ids = [layout.shapes[child.id] for child in children], [child.id for child in children]
    if topic.id in layout.kept and drawn:
        outlines = [child.past.outline for child in children if child.past]
        label_points = [drawn[id].label_point for id in ids]
        neighbours = [{ids.index(other) for other in drawn[id].neighbours if other in ids} for id in ids]
    else:
        outlines = [
            [shapely.get_coordinates(ring)[:-1].round(4).tolist() for ring in shapely.get_rings(shape)]
            for shape in shapes
        ]
        label_points, neighbours = list(map(label_point, shapes)), touching(shapes)
    colours = colour(neighbours, [child.past.colour if child.past else None for child in children])
    for number, child in enumerate(children):
        label, own = labels[child.id], space.own[child.members]
        yield Region(
            id=child.id,
            parent=None if topic.id == ROOT else topic.id,
            members=child.members[np.argsort(-(own @ own.mean(axis=0)), kind="stable")],
            is_leaf=not child.children,
            label=label,
            colour=colours[number],
            outline=outlines[number],
            label_point=label_points[number],
            neighbours=tuple(sorted(ids[other] for other in neighbours[number])),
            remainder=child.remainder or (Remainder.NONE if label.phrases else Remainder.MIXED),
            new=child.new,
        )


def _drawn(region: Region) -> Drawn:
    evidence = [item.phrase for item in region.label.evidence]
    return Drawn(region.id, evidence, len(region.label.phrases), region.label_point, region.neighbours)


def _has_drifted(space: Space, root: Topic, som: Som, history: History) -> bool:
    if np.mean(history.region == NOWHERE) > MOSTLY_NEW:
        return True

    def cohesion(part: Ints) -> float:
        return sum(
            float(np.linalg.norm(space.smoothed[part == number].sum(axis=0))) for number in np.unique(part)
        )

    regions = len(root.children)
    fresh = cut(som.node, space.smoothed, regions, regions)
    return bool(cohesion(root.parts()) < DRIFTED * cohesion(fresh))
