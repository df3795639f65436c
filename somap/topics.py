"""The hierarchy of topics: grown from the last map's where there is one, and cut from a SOM elsewhere."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from somap import novelty
from somap.batch import BLOCK, directions, unit, winners
from somap.cells import partitioned
from somap.clustering import by_size, cut
from somap.grid import Floats, Ints
from somap.history import NOWHERE, SET_APART, History, PastRegion, Remainder
from somap.latent import Space
from somap.learnt import Learnt
from somap.settling import settle
from somap.som import Som, principal_components, train_som
from somap.vocabulary import Vocabulary

LARGEST_LEAF = 100
"""A longer list is more than anyone reads, so the region opens into sub-regions."""
MOST_TWINS = 50
"""Of equal documents, this many take part in a split: enough for a region, too few to crowd out the others."""
AT_A_GLANCE = (6, 25)
SUB_REGIONS = (3, 12)
OWN_WEIGHT = 0.5
"""Beside the smoothed vector, which alone would let a crowded topic draw in the edges of its neighbours."""
NODES_EACH = 4
"""A SOM has at least this many nodes for each region that may be cut from it."""
FEWEST_FOR_STRAYS = 24
"""Among fewer documents, one that is like no other is a topic as much as any."""
ROOT = NOWHERE


@dataclass
class Topic:
    id: int
    members: Ints
    past: PastRegion | None = None
    new: bool = False
    """Whether an update found it among the new documents."""
    remainder: Remainder = Remainder.NONE
    places: Floats | None = None
    """Member → where it lies on the SOM that the children were cut from, if this build cut them."""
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

    def join(self, children: list["Topic"]) -> None:
        """Make one child of several. It has the first one's id and all their sub-topics."""
        first, ids = children[0], {child.id for child in children}
        members = np.sort(np.concatenate([child.members for child in children]))
        joined = Topic(first.id, members, children=[part for child in children for part in child.children])
        self.children = [joined, *(child for child in self.children if child.id not in ids)]
        self.children.sort(key=lambda child: child.id)


def _top_level_range(documents: int) -> tuple[int, int]:
    fewest = int(np.clip(documents // 4, 1, AT_A_GLANCE[0]))
    return fewest, int(np.clip(documents // 12, fewest, AT_A_GLANCE[1]))


def vectors_of(space: Space, topic: Topic) -> Floats:
    """What tells a topic's documents apart. Below the top, what they all share is taken out."""
    vectors = space.own[topic.members]
    vectors *= OWN_WEIGHT
    for start in range(0, len(vectors), BLOCK):
        vectors[start : start + BLOCK] += space.smoothed[topic.members[start : start + BLOCK]]
    if topic.id != ROOT:
        vectors -= vectors.mean(axis=0)
    return unit(vectors, vectors)


class Grower:
    def __init__(self, space: Space, history: History, seed: int, learnt: Learnt | None) -> None:
        self._space, self._history, self._seed, self._learnt = space, history, seed, learnt
        self._ids = count(history.next_id)
        self._parent = {past.id: ROOT if past.parent is None else past.parent for past in history.regions}
        self._below: dict[int, list[PastRegion]] = defaultdict(list)
        self._apart = {past.remainder: past for past in history.regions if past.remainder in SET_APART}
        for past in history.regions:
            if past.remainder not in SET_APART:
                self._below[self._parent[past.id]].append(past)
        if history.regions:
            self._strangers = novelty.strangers(space, history.region == NOWHERE)
            self._shown = novelty.shown(space, self._strangers)

    def grow(self, regions: int | None, vocabulary: Vocabulary) -> tuple[Topic, Som, float]:
        """Give the tree, the top's SOM and `Wording.usual`. It grows by levels, so the top has the lowest ids."""
        root, som, usual = self._top(regions, vocabulary)
        waiting = [topic for topic in root.children if not topic.remainder]
        for topic in waiting:
            topic.children, size = self._inherited(topic), len(topic.members)
            if len(topic.children) < 2:
                topic.children = []
                if size > LARGEST_LEAF:
                    self._open(topic)
            waiting += topic.children
        return root, som, usual

    def _top(self, regions: int | None, vocabulary: Vocabulary) -> tuple[Topic, Som, float]:
        """Train the SOM on all that say something, cut it or inherit the regions, and set the rest apart."""
        space, history, learnt = self._space, self._history, self._learnt
        aside = np.where(vocabulary.silent, Remainder.SILENT, Remainder.NONE)
        if strays := self._apart.get(Remainder.STRAYS):
            aside[history.region == strays.id] = Remainder.STRAYS
        root = Topic(ROOT, np.arange(len(aside)))
        speaking = Topic(ROOT, root.members if aside.all() else np.flatnonzero(aside == Remainder.NONE))
        topics = self._inherited(speaking)
        fewest, most = (regions, regions) if regions else _top_level_range(len(speaking.members))
        part, free = np.full(len(aside), -1), history.region == NOWHERE
        if topics:
            som = self._grown_som(speaking, max(most, len(topics)), any(topic.new for topic in topics))
            for number, topic in enumerate(topics):
                part[topic.members] = number
                free[topic.members] &= not topic.new
        else:
            som, part[speaking.members] = self._first_cut(
                speaking, fewest, most, None if regions else vocabulary
            )
        ids = np.array([topic.id for topic in topics]) if topics else np.full(part.max() + 1, NOWHERE)
        part, astray, usual = settle(
            space, part, free & free[space.twin], ids, learnt.wording if learnt else None
        )
        part[free] = np.where(part[space.twin] < 0, part, part[space.twin])[free]
        if len(speaking.members) >= FEWEST_FOR_STRAYS and not regions:
            aside[astray] = Remainder.STRAYS
            aside[free & (part >= 0) & (np.bincount(part + 1)[part + 1] == 1)] = Remainder.STRAYS
        kept = np.flatnonzero(aside == Remainder.NONE)
        if topics:
            topics = [
                replace(topic, members=kept[part[kept] == number]) for number, topic in enumerate(topics)
            ]
            root.children = [topic for topic in topics if len(topic.members)]
        else:
            root.children = self._topics(kept, part[kept])
        for remainder in SET_APART:
            if len(members := np.flatnonzero(aside == remainder)):
                past = self._apart.get(remainder)
                root.children.append(
                    Topic(past.id if past else next(self._ids), members, past, False, remainder)
                )
        node = np.full(len(aside), len(som.weights) - 1)  # what is set apart lies in a corner
        node[kept] = som.node[np.searchsorted(speaking.members, kept)]
        som = partitioned(replace(som, node=node), space.smoothed, root.parts())
        root.places = None if topics else som.lattice[som.node]
        return root, som, usual

    def _grown_som(self, topic: Topic, most: int, has_new_child: bool) -> Som:
        """Give the top level's SOM: the one that was learnt, if it has a place for every document."""
        members, first = topic.members, self._space.first_read
        if not self._learnt or has_new_child:
            return self._train(members, vectors_of(self._space, topic), most, self._history.points[members])
        som, read = self._learnt.som, vectors_of(self._space, Topic(ROOT, members[members >= first]))
        return replace(som, node=np.r_[som.node[members[members < first]], winners(som.weights, read)])

    def _first_cut(
        self, topic: Topic, fewest: int, most: int, vocabulary: Vocabulary | None
    ) -> tuple[Som, Ints]:
        """Train the top level's SOM and cut it. Given the vocabulary, it may be into fewer parts."""
        members, vectors = topic.members, vectors_of(self._space, topic)
        som = self._train(members, vectors, most, self._history.points[members])
        part = self._cut(members, vectors, som, fewest, most, vocabulary is not None)
        if (
            vocabulary and part.max() < AT_A_GLANCE[0] + 2
        ):  # a subject may have been cut only to make up the number
            _, firsts, group = self._twins(members)  # many copies of one message make no other word rare
            part = vocabulary.by_subject(members[firsts], part[firsts])[group]
        return som, part

    def _open(self, topic: Topic) -> None:
        size, vectors = len(topic.members), vectors_of(self._space, topic)
        fewest = int(np.clip(size // 150, SUB_REGIONS[0], 6))
        most = int(np.clip(size // 30, fewest, SUB_REGIONS[1]))
        som = self._train(topic.members, vectors, most, principal_components(vectors))
        part = self._cut(topic.members, vectors, som, fewest, most)
        if part.any():
            topic.children, topic.places = self._topics(topic.members, part), som.lattice[som.node]

    def _topics(self, members: Ints, part: Ints) -> list[Topic]:
        part = by_size(part)
        return [Topic(next(self._ids), members[part == number]) for number in range(part.max(initial=-1) + 1)]

    def _train(self, members: Ints, vectors: Floats, most: int, start: Floats) -> Som:
        taking_part, nodes = self._twins(members)[0], NODES_EACH * most + len(SET_APART)
        if len(taking_part) == len(members):
            return train_som(vectors, nodes, self._seed, start)
        som = train_som(vectors[taking_part], nodes, self._seed, start[taking_part])
        return replace(som, node=winners(som.weights, vectors))

    def _cut(
        self, members: Ints, vectors: Floats, som: Som, fewest: int, most: int, or_fewer: bool = False
    ) -> Ints:
        """Cut the SOM so that twins stay together."""
        taking_part, firsts, group = self._twins(members)
        chosen = vectors if len(taking_part) == len(members) else vectors[taking_part]
        part = cut(som.node[taking_part], chosen, min(fewest, len(firsts)), min(most, len(firsts)), or_fewer)
        return by_size(part[np.searchsorted(taking_part, firsts)][group])

    def _twins(self, members: Ints) -> tuple[Ints, Ints, Ints]:
        """Give the members that take part in training, the first of each set of twins, and each one's set."""
        _, firsts, group = np.unique(self._space.twin[members], return_index=True, return_inverse=True)
        order = np.argsort(group, kind="stable")
        rank = np.arange(len(order)) - np.searchsorted(group[order], group[order])
        return np.sort(order[rank < MOST_TWINS]), firsts, group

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
        known = np.flatnonzero((part >= 0) & np.isin(twin, twin[part < 0]))
        part_of_twin = dict(zip(twin[known].tolist(), part[known].tolist(), strict=True))
        part[part < 0] = [part_of_twin.get(first, -1) for first in twin[part < 0].tolist()]
        if (part < 0).any():
            self._take_in(topic, part, len(pasts))
        return [
            Topic(pasts[number].id, topic.members[part == number], pasts[number])
            if number < len(pasts)
            else Topic(next(self._ids), topic.members[part == number], new=True)
            for number in np.unique(part).tolist()
        ]

    def _take_in(self, topic: Topic, part: Ints, pasts: int) -> None:
        """Give each member of part -1 a part: a new one, numbered from `pasts`, or else the nearest."""
        group, found = self._strangers[topic.members], []
        if np.count_nonzero(group[part < 0] >= 0) >= novelty.SMALLEST:
            own = self._space.own[topic.members]
            own -= own.mean(axis=0)
            found = novelty.new_topics(unit(own, own), part, group, self._shown[topic.members])
        vectors, usual = vectors_of(self._space, topic), np.count_nonzero(part >= 0) / pasts
        for members in found:  # many times a usual region's size is several new topics, not one
            pieces = int(np.clip(len(members) / usual + 0.3, 1, SUB_REGIONS[1]))
            among, their = topic.members[members], vectors[members]
            som = self._train(among, their, pieces, principal_components(their))
            part[members] = max(part.max() + 1, pasts) + self._cut(among, their, som, pieces, pieces)
        present = np.unique(part[part >= 0])
        centres = directions(part + 1, part.max() + 2, vectors)[present + 1]
        part[part < 0] = present[(vectors[part < 0] @ centres.T).argmax(axis=1)]

    def _index_above(self, region: int, index: dict[int, int]) -> int:
        while region != ROOT and region not in index:
            region = self._parent.get(region, ROOT)
        return index.get(region, -1)
