"""The hierarchy of topics: grown from the last map's where there is one, and split afresh elsewhere."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from somap import novelty
from somap.batch import directions, unit
from somap.clustering import by_size, split
from somap.grid import Floats, Ints
from somap.history import NOWHERE, History, PastRegion
from somap.latent import Space

LARGEST_LEAF = 100
"""A longer list is more than anyone reads, so the region opens into sub-regions."""
MOST_TWINS = 50
"""Of equal documents, this many take part in a split: enough for a region, too few to crowd out the others."""
AT_A_GLANCE = (6, 25)
SUB_REGIONS = (3, 12)
ROOT = NOWHERE


@dataclass
class Topic:
    id: int
    members: Ints
    past: PastRegion | None = None
    new: bool = False
    """Whether an update found it among the new documents."""
    children: list["Topic"] = field(default_factory=list)

    def walk(self) -> Iterator["Topic"]:
        """Itself, then all below it; a parent always before its children."""
        yield self
        for child in self.children:
            yield from child.walk()

    def parts(self) -> Ints:
        """Member → the index of its child."""
        part = np.empty(len(self.members), np.int64)
        for number, child in enumerate(self.children):
            part[np.searchsorted(self.members, child.members)] = number
        return part


def _top_level_range(documents: int) -> tuple[int, int]:
    fewest = int(np.clip(documents // 4, 1, AT_A_GLANCE[0]))
    return fewest, int(np.clip(documents // 12, fewest, AT_A_GLANCE[1]))


def vectors_of(space: Space, topic: Topic) -> Floats:
    """What tells a topic's documents apart. Below the top, what they all share is taken out."""
    if topic.id == ROOT:
        return space.smoothed
    vectors = space.smoothed[topic.members] + 0.5 * space.own[topic.members]
    vectors -= vectors.mean(axis=0)
    return unit(vectors)


class Grower:
    def __init__(self, space: Space, history: History, seed: int) -> None:
        self._space, self._history, self._seed = space, history, seed
        self._ids = count(history.next_id)
        self._parent = {past.id: ROOT if past.parent is None else past.parent for past in history.regions}
        self._below: dict[int, list[PastRegion]] = defaultdict(list)
        for past in history.regions:
            self._below[self._parent[past.id]].append(past)
        if history.regions:
            self._strangers = novelty.strangers(space, history.region == NOWHERE)

    def grow(self, regions: int | None) -> Topic:
        """Level by level, so that the top level has the lowest ids."""
        root = Topic(ROOT, np.arange(len(self._space.own)))
        waiting = [root]
        for topic in waiting:
            size = len(topic.members)
            topic.children = self._inherited(topic)
            if topic is root and not topic.children:
                fewest, most = (regions, regions) if regions else _top_level_range(size)
                topic.children = self._split(topic, fewest, most, or_fewer=not regions)
            elif topic is not root and len(topic.children) < 2:
                fewest = int(np.clip(size // 150, SUB_REGIONS[0], 6))
                most = int(np.clip(size // 30, fewest, SUB_REGIONS[1]))
                children = self._split(topic, fewest, most) if size > LARGEST_LEAF else []
                topic.children = children if len(children) > 1 else []
            waiting += topic.children
        return root

    def _split(self, topic: Topic, fewest: int, most: int, or_fewer: bool = False) -> list[Topic]:
        part = self._parts(topic.members, vectors_of(self._space, topic), fewest, most, or_fewer)
        return [Topic(next(self._ids), topic.members[part == number]) for number in range(part.max() + 1)]

    def _parts(self, members: Ints, vectors: Floats, fewest: int, most: int, or_fewer: bool = False) -> Ints:
        """Split the members so that twins stay together."""
        _, firsts, group = np.unique(self._space.twin[members], return_index=True, return_inverse=True)
        order = np.argsort(group, kind="stable")
        rank = np.arange(len(order)) - np.searchsorted(group[order], group[order])
        taking_part = np.sort(order[rank < MOST_TWINS])
        chosen = vectors if len(taking_part) == len(members) else vectors[taking_part]
        part = split(chosen, min(fewest, len(firsts)), min(most, len(firsts)), self._seed, or_fewer)
        return by_size(part[np.searchsorted(taking_part, firsts)][group])

    def _inherited(self, topic: Topic) -> list[Topic]:
        """Old documents stay where they were. New ones join their twins, or the nearest old or new topic."""
        pasts = self._below.get(topic.id)
        if not pasts:
            return []
        known, inverse = np.unique(self._history.region[topic.members], return_inverse=True)
        index = {past.id: number for number, past in enumerate(pasts)}
        part = np.array([self._index_above(region, index) for region in known.tolist()])[inverse]
        if (part < 0).all():
            return []
        twin = self._space.twin[topic.members]
        part_of_twin = dict(zip(twin[part >= 0].tolist(), part[part >= 0].tolist(), strict=True))
        part[part < 0] = [part_of_twin.get(first, -1) for first in twin[part < 0].tolist()]
        own = self._space.own[topic.members]
        found = novelty.new_topics(unit(own - own.mean(axis=0)), part, self._strangers[topic.members])
        vectors, usual = vectors_of(self._space, topic), np.count_nonzero(part >= 0) / len(pasts)
        for members in found:  # many times a usual region's size is several new topics, not one
            pieces = int(np.clip(len(members) / usual + 0.3, 1, SUB_REGIONS[1]))
            part[members] = max(part.max() + 1, len(pasts)) + self._parts(
                topic.members[members], vectors[members], pieces, pieces
            )
        placed = part >= 0
        present, compact = np.unique(part[placed], return_inverse=True)
        centres = directions(compact, len(present), vectors[placed])
        part[~placed] = present[(vectors[~placed] @ centres.T).argmax(axis=1)]
        return [
            Topic(pasts[number].id, topic.members[part == number], pasts[number])
            if number < len(pasts)
            else Topic(next(self._ids), topic.members[part == number], new=True)
            for number in present.tolist()
        ]

    def _index_above(self, region: int, index: dict[int, int]) -> int:
        while region != ROOT and region not in index:
            region = self._parent.get(region, ROOT)
        return index.get(region, -1)
