"""Lay the topics out: each where the SOM put it, with an area that follows its size, and its dots in order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely
from scipy.linalg import orthogonal_procrustes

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
    kept_shapes: list[shapely.Polygon] | None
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

    def job(topic: Topic, kept_shapes: list[shapely.Polygon] | None) -> _Job:
        return _Job(
            is_top=topic is root,
            area=layout.shapes[topic.id],
            vectors=vectors_of(space, topic),
            part=topic.parts(),
            is_leaf=[not child.children for child in topic.children],
            points=layout.points[topic.members],
            kept_shapes=kept_shapes,
            places=topic.places,
            seed=seed,
        )

    topics, kept = [root], [_past_shapes(root, frame)]
    while topics:
        # The top level is one job, and it holds every vector: sending it away would gain nothing.
        results = (map if topics[0] is root else run)(_do, map(job, topics, kept))
        for topic, done in zip(topics, list(results), strict=True):
            layout.points[topic.members] = done.points
            layout.shapes.update(zip((child.id for child in topic.children), done.shapes, strict=True))
        below = [
            (child, was)
            for topic, was in zip(topics, kept, strict=True)
            for child in topic.children
            if child.children
        ]
        topics = [child for child, _ in below]
        kept = [_past_shapes(child, layout.shapes[child.id]) if was else None for child, was in below]
    return layout


def _do(job: _Job) -> _Done:
    with one_blas_thread():  # also on a worker
        level = _Level(job)
        if job.kept_shapes:
            level.keep(job.kept_shapes)
        else:
            level.organise()
        return _Done(level.shapes, level.place())


def _past_shapes(topic: Topic, area: shapely.Polygon) -> list[shapely.Polygon] | None:
    """The children's old shapes, if they still fill the area and suit their sizes."""
    rings = [child.past.outline for child in topic.children if child.past and child.past.outline]
    if len(rings) < len(topic.children):
        return None
    shapes = [shapely.Polygon(shell, holes) for shell, *holes in rings]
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

    def keep(self, shapes: list[shapely.Polygon]) -> None:
        """Derive the weights from where the documents lie."""
        self._set_shapes(shapes)
        points = self._job.points
        known = self.sample[np.isfinite(points[self.sample, 0])]
        nodes = self.grid.nearest(self.grid.inside, points[known])
        learn(self.grid.som, self._job.vectors[known], nodes, self._sigma)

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
        job, grid, points = self._job, self.grid, self._job.points.copy()
        for child, (shape, cells) in enumerate(zip(self.shapes, self._cells, strict=True)):
            own = np.flatnonzero(job.part == child)
            stays = shapely.contains_xy(shape, points[own, 0], points[own, 1]) if job.kept_shapes else own < 0
            moving = own[~stays]
            if len(moving) > MOST_SEATED and job.is_leaf[child]:
                order = np.argsort(principal_components(job.vectors[own])[:, 0], kind="stable")
                points[own[order]] = placement.rows_of_spots(shape, len(own))
            elif len(moving) and job.is_leaf[child]:
                free = placement.spots(shape, len(moving), points[own[stays]])
                points[moving] = placement.seat(job.vectors[moving], free, self._weights_at(free, cells))
            elif len(moving):
                points[moving] = grid.centres[cells[winners(codebook(grid.som)[cells], job.vectors[moving])]]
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
        places @ orthogonal_procrustes(places[known], points[known] - points[known].mean(axis=0))[0]
    )
