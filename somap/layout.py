"""Lay the topics out: each where the SOM put it, with an area that follows its size, and its dots in order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import scipy
import shapely

from somap import placement, training
from somap.batch import codebook, sum_by, winners
from somap.cores import one_blas_thread
from somap.grid import Floats, Grid, Ints
from somap.latent import Space
from somap.outlines import outline
from somap.som import learn, principal_components, stretched
from somap.territories import share_out, shares
from somap.topics import ROOT, Topic, vectors_of

Run = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`, but free to do the work elsewhere."""

EPOCHS = 3
FINAL_SIGMA = 0.9
MOST_NODES = 1200
TRAINING_DOCUMENTS = 6000
"""A SOM learns from a sample of this size. The others only look up their winners."""
MOST_SEATED = 300
"""A leaf with more to seat is mostly twins, which only need to lie together. Seating takes cubic time."""
OUTGROWN = 1.6
"""An update moves borders only once a region should be this many times larger or smaller."""


@dataclass
class Layout:
    points: Floats
    """Document → x and y. NaN until it has a place."""
    shapes: dict[int, shapely.Polygon] = field(default_factory=dict)
    kept: set[int] = field(default_factory=set)
    """The topics whose children keep the shapes that they had."""


@dataclass(frozen=True)
class _Job:
    """One topic's SOM, with all that it needs, so that any worker can train it. Arrays go by member."""

    is_top: bool
    area: shapely.Polygon
    vectors: Floats
    part: Ints
    is_leaf: list[bool]
    """For each child."""
    points: Floats
    places: Floats | None
    """On the SOM that the children were cut from. None if they were on the last map."""
    seed: int


@dataclass(frozen=True)
class _Done:
    shapes: list[shapely.Polygon]
    points: Floats


def lay_out(
    space: Space, root: Topic, frame: shapely.Polygon, past_points: Floats, seed: int, run: Run
) -> Layout:
    """From the top down. The topics of one depth do not depend on each other."""
    layout = Layout(past_points.copy(), {ROOT: frame})

    def job(topic: Topic) -> _Job:
        return _Job(
            is_top=topic is root,
            area=layout.shapes[topic.id],
            vectors=vectors_of(space, topic),
            part=topic.parts(),
            is_leaf=[not child.children for child in topic.children],
            points=layout.points[topic.members],
            places=topic.places,
            seed=seed,
        )

    topics = [(root, True)]
    while topics:
        changing = [topic for topic, may_keep in topics if not (may_keep and _keep(space, topic, layout))]
        # The top level is one job, and it holds every vector: sending it away would gain nothing.
        results = (map if topics[0][0] is root else run)(_do, map(job, changing))
        for topic, done in zip(changing, list(results), strict=True):
            layout.points[topic.members] = done.points
            layout.shapes.update(zip((child.id for child in topic.children), done.shapes, strict=True))
        topics = [
            (child, topic.id in layout.kept)
            for topic, _ in topics
            for child in topic.children
            if child.children
        ]
    return layout


def _do(job: _Job) -> _Done:
    with one_blas_thread():  # also on a worker
        level = _Level(job)
        level.organise()
        return _Done(level.shapes, level.place())


def _keep(space: Space, topic: Topic, layout: Layout) -> bool:
    """Keep the children's shapes if they still suit, and seat each newcomer to a leaf among its like."""
    if (shapes := _past_shapes(topic, layout.shapes[topic.id])) is None:
        return False
    layout.kept.add(topic.id)
    for child, shape in zip(topic.children, shapes, strict=True):
        layout.shapes[child.id], points = shape, layout.points[child.members]
        if child.children or (stays := shapely.contains_xy(shape, *points.T)).all():
            continue
        vectors, points[~stays] = vectors_of(space, child), np.nan
        if stays.any() and np.count_nonzero(~stays) <= MOST_SEATED:
            layout.points[child.members] = placement.squeeze_in(shape, vectors, points)
        else:
            layout.points[child.members] = _in_rows(shape, vectors)
    return True


def _in_rows(shape: shapely.Polygon, vectors: Floats) -> Floats:
    """Give each document a spot, from the top of the shape down by their first principal component."""
    rank = np.argsort(np.argsort(principal_components(vectors)[:, 0], kind="stable"))
    return placement.rows_of_spots(shape, len(vectors))[rank]


def _past_shapes(topic: Topic, area: shapely.Polygon) -> list[shapely.Polygon] | None:
    """The children's old shapes, if they still fill the area and suit their sizes."""
    rings = [child.past.outline for child in topic.children if child.past and child.past.outline]
    if len(rings) < len(topic.children):
        return None
    shapes = [shapely.Polygon(np.array(shell), holes) for shell, *holes in rings]
    held = shapely.area(shapes) / area.area
    wanted = shares(np.array([len(child.members) for child in topic.children]))
    suits = (np.abs(np.log(held / wanted)) < np.log(OUTGROWN)) | (np.abs(held - wanted) < 0.02)
    return (
        shapes if suits.all() and held.sum() > 1 - held.min() / 2 and shapely.is_valid(shapes).all() else None
    )


class _Level:
    """One topic's SOM."""

    def __init__(self, job: _Job) -> None:
        self._job = job
        size = len(job.part)
        fewest = max(400 if job.is_top else 100, 12 * len(job.is_leaf))
        self.grid = Grid(job.area, max(min(12 * size**0.5, MOST_NODES), fewest), job.vectors.shape[1])
        self.sample = np.random.default_rng(job.seed).permutation(size)[:TRAINING_DOCUMENTS]
        self.shapes: list[shapely.Polygon] = []
        self._sigma = FINAL_SIGMA * max(len(self.grid.inside) / size, 1) ** 0.5
        self._cells: list[Ints] = []

    def organise(self) -> None:
        """Stretch the SOM, or else the last map, over the area, draw the borders, and train within them."""
        job, grid, sample = self._job, self.grid, self.sample
        # Every child must be in the sample, however small it is.
        sample = np.union1d(sample, np.unique(job.part, return_index=True)[1])
        vectors, part, start = job.vectors[sample], job.part[sample], job.points[sample]
        widest = len(grid.inside) ** 0.5 / 4
        known = np.isfinite(start[:, 0])
        if job.places is not None:
            start, known = _turned(job.places[sample], start, known), np.ones_like(known)
        elif not known.any():
            start, known = principal_components(vectors), ~known
        nodes = np.zeros_like(part)
        nodes[known] = grid.nearest(grid.inside, stretched(start[known], grid.centres[grid.inside]))
        if not known.all():
            learn(grid.som, vectors[known], nodes[known], widest / 2)
            nodes[~known] = training.win(grid, vectors, np.zeros_like(part), [grid.inside])[~known]

        homes = sum_by(part, len(job.is_leaf), grid.centres[nodes]) / np.bincount(part)[:, None]
        self._set_shapes(outline(grid, share_out(grid, homes, np.bincount(job.part), job.seed), job.area))
        for child, cells in enumerate(self._cells):
            own = part == child
            nodes[own] = grid.nearest(cells, stretched(grid.centres[nodes[own]], grid.centres[cells]))
        sigmas = np.geomspace(max(widest / 4, self._sigma), self._sigma, EPOCHS)
        training.train(grid, vectors, nodes, sigmas, part, self._cells)

    def place(self) -> Floats:
        """Seat the documents of children that are leaves. The others get a place to start from."""
        job, grid, points = self._job, self.grid, np.empty_like(self._job.points)
        for child, (shape, cells) in enumerate(zip(self.shapes, self._cells, strict=True)):
            own = np.flatnonzero(job.part == child)
            if not job.is_leaf[child]:
                points[own] = grid.centres[cells[winners(codebook(grid.som)[cells], job.vectors[own])]]
            elif len(own) > MOST_SEATED:
                points[own] = _in_rows(shape, job.vectors[own])
            else:
                free = placement.spots(shape, len(own))
                points[own] = placement.seat(job.vectors[own], free, self._weights_at(free, cells))
        return points

    def _weights_at(self, points: Floats, cells: Ints) -> Floats:
        """The weights between nodes, so that the spots of one cell differ too."""
        gaps = ((points[:, None] - self.grid.centres[cells]) ** 2).sum(axis=2) / self.grid.spacing**2
        nearness = np.exp(2 * (gaps.min(axis=1, keepdims=True) - gaps))
        return np.asarray(nearness / nearness.sum(axis=1, keepdims=True) @ codebook(self.grid.som)[cells])

    def _set_shapes(self, shapes: list[shapely.Polygon]) -> None:
        grid, self.shapes = self.grid, shapes
        for shape in shapes:
            cells = np.flatnonzero(shapely.contains_xy(shape, *grid.centres.T))
            self._cells.append(
                cells if len(cells) else grid.nearest(grid.inside, shapely.get_coordinates(shape.centroid))
            )


def _turned(places: Floats, points: Floats, known: np.ndarray) -> Floats:
    """Turn or mirror the places to agree with the known points, so that sub-regions face their like outside."""
    if not known.any():
        return places
    places = places - places.mean(axis=0)
    return np.asarray(
        places
        @ scipy.linalg.orthogonal_procrustes(places[known], points[known] - points[known].mean(axis=0))[0]
    )
