"""Lay the topics out. Each topic with children gets a SOM over its own area, which places them within it."""

from dataclasses import dataclass, field

import numpy as np
import shapely

from somap import placement, training
from somap.batch import codebook
from somap.grid import Floats, Grid, Ints
from somap.latent import Space
from somap.outlines import outline
from somap.territories import share_out, shares
from somap.topics import ROOT, Topic, vectors_of

FREE_EPOCHS, BOUND_EPOCHS = 6, 3
FINAL_SIGMA = 0.9
MOST_NODES = 1200
TRAINING_DOCUMENTS = 6000
"""A SOM learns from a sample of this size. The others only look up their winners."""
OUTGROWN = 1.6
"""An update moves borders only once a region should be this many times larger or smaller."""


@dataclass
class Layout:
    points: Floats
    """Document → x and y. NaN until it has a place."""
    shapes: dict[int, shapely.Polygon] = field(default_factory=dict)
    errors: tuple[float, float] = (0.0, 0.0)
    """Topographic and quantisation error of the top level's SOM."""


def lay_out(space: Space, root: Topic, frame: shapely.Polygon, past_points: Floats, seed: int) -> Layout:
    layout = Layout(past_points.copy(), {ROOT: frame})
    settled = np.isfinite(past_points[:, 0])
    """Document → whether it may stay exactly where it was."""
    waiting = [(root, True)]
    for topic, unmoved in waiting:
        level = _Level(space, topic, layout, seed)
        shapes = _past_shapes(topic, level.area) if unmoved else None
        if shapes:
            level.keep(shapes)
        else:
            settled[topic.members] = False
            level.organise(is_update=any(child.past for child in topic.children))
        level.place(settled[topic.members])
        if topic is root:
            layout.errors = training.errors(level.grid, level.vectors[level.sample[:2000]])
        waiting += [(child, bool(shapes)) for child in topic.children if child.children]
    return layout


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

    def __init__(self, space: Space, topic: Topic, layout: Layout, seed: int) -> None:
        self._topic, self._layout, self._seed = topic, layout, seed
        self.area = layout.shapes[topic.id]
        self.vectors = vectors_of(space, topic)
        self._part = topic.parts()
        size = len(topic.members)
        fewest = max(400 if topic.id == ROOT else 100, 12 * len(topic.children))
        self.grid = Grid(self.area, max(min(12 * size**0.5, MOST_NODES), fewest), self.vectors.shape[1])
        self.sample = np.random.default_rng(seed).permutation(size)[:TRAINING_DOCUMENTS]
        self._sigma = FINAL_SIGMA * max(len(self.grid.inside) / size, 1) ** 0.5
        self._cells: list[Ints] = []

    def keep(self, shapes: list[shapely.Polygon]) -> None:
        """Derive the weights from where the documents lie."""
        self._set_shapes(shapes)
        points = self._layout.points[self._topic.members]
        known = np.flatnonzero(np.isfinite(points[:, 0]))
        training.learn(
            self.grid, self.vectors[known], self.grid.nearest(self.grid.inside, points[known]), self._sigma
        )

    def organise(self, is_update: bool) -> None:
        """Train freely to see where each child wants to lie, draw the borders, and train within them."""
        grid, widest = self.grid, len(self.grid.inside) ** 0.5 / 4
        anywhere = np.zeros(len(self._part), np.int64), [grid.inside]
        start = self._layout.points[self._topic.members]
        known = np.isfinite(start[:, 0])
        if not known.any():
            start, known = training.principal_plane(self.vectors), ~known
        nodes = np.zeros(len(start), np.int64)
        nodes[known] = grid.nearest(grid.inside, _stretched(start[known], grid.centres[grid.inside]))
        if not known.all():
            training.learn(grid, self.vectors[known], nodes[known], widest / 2)
            nodes[~known] = training.win(grid, self.vectors[~known], anywhere[0][~known], anywhere[1])
        if not is_update:
            sigmas = np.geomspace(widest, max(widest / 3, self._sigma), FREE_EPOCHS)
            training.train(
                grid,
                self.vectors[self.sample],
                nodes[self.sample],
                sigmas,
                anywhere[0][self.sample],
                anywhere[1],
            )
            nodes = training.win(grid, self.vectors, *anywhere)

        children = range(len(self._topic.children))
        homes = np.array([grid.centres[nodes[self._part == child]].mean(axis=0) for child in children])
        self._set_shapes(
            outline(grid, share_out(grid, homes, np.bincount(self._part), self._seed), self.area)
        )
        for child, cells in enumerate(self._cells):
            members = self._part == child
            nodes[members] = grid.nearest(
                cells, _stretched(grid.centres[nodes[members]], grid.centres[cells])
            )
        sigmas = np.geomspace(max(widest / 4, self._sigma), self._sigma, BOUND_EPOCHS)
        sample = self.sample
        training.train(grid, self.vectors[sample], nodes[sample], sigmas, self._part[sample], self._cells)

    def place(self, settled: np.ndarray) -> None:
        """Seat the documents of children that are leaves. The others get a place to start from."""
        grid, members, points = self.grid, self._topic.members, self._layout.points
        for number, child in enumerate(self._topic.children):
            shape, cells = self._layout.shapes[child.id], self._cells[number]
            own = np.flatnonzero(self._part == number)
            stays = settled[own] & shapely.contains_xy(shape, *points[members[own]].T)
            moving = own[~stays]
            if len(moving) and child.children:
                points[members[moving]] = grid.centres[
                    training.win(grid, self.vectors[moving], np.zeros_like(moving), [cells])
                ]
            elif len(moving):
                free = placement.spots(shape, len(moving), points[members[own[stays]]])
                points[members[moving]] = placement.seat(
                    self.vectors[moving], free, self._weights_at(free, cells)
                )

    def _weights_at(self, points: Floats, cells: Ints) -> Floats:
        """The weights between nodes, so that the spots of one cell differ too."""
        gaps = ((points[:, None] - self.grid.centres[cells]) ** 2).sum(axis=2) / self.grid.spacing**2
        nearness = np.exp(2 * (gaps.min(axis=1, keepdims=True) - gaps))
        return np.asarray(nearness / nearness.sum(axis=1, keepdims=True) @ codebook(self.grid.som)[cells])

    def _set_shapes(self, shapes: list[shapely.Polygon]) -> None:
        grid = self.grid
        for child, shape in zip(self._topic.children, shapes, strict=True):
            self._layout.shapes[child.id] = shape
            cells = np.flatnonzero(shapely.contains_xy(shape, *grid.centres.T))
            self._cells.append(
                cells if len(cells) else grid.nearest(grid.inside, shapely.get_coordinates(shape.centroid))
            )


def _stretched(points: Floats, onto: Floats) -> Floats:
    """The points, moved and scaled to the mean and the spread of the others."""
    return np.asarray(
        (points - points.mean(axis=0)) / np.maximum(points.std(axis=0), 1e-9) * onto.std(axis=0)
        + onto.mean(axis=0)
    )
