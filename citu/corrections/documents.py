"""Move documents to another region, or take them off the map."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely

from citu.atlas import Atlas
from citu.atlas.draft import Draft, Place
from citu.atlas.exclusions import excluded_by, excluded_passages
from citu.atlas.likeness import read_vectors
from citu.atlas.text.counting import PhraseCounter
from citu.corrections.evidence import count_in, drop_unheld
from citu.corrections.kind import Kind, NoPlaceError
from citu.corrections.regions import shape_of
from citu.model.edits import EXCLUDE, REMOVE_SOURCE, REMOVED, Edit
from citu.model.errors import UserError
from citu.model.passages import document_of
from citu.model.selection import Selection

HOSTS = 500
"""A moved document is seated beside the most similar of this many of its new region's documents."""


class Move(Kind):
    """Reprints move with their originals. In the region, each joins the sub-region that suits it best."""

    name = "move"

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        _refuse_other_unit(draft, self.edit)
        named = self.edit.documents
        if draft.passages.unit != "document":
            named = sorted(draft.passages.covered(named, draft.placed()))
        if not (originals := draft.originals_of(named)):
            raise NoPlaceError("documents_gone")
        members = draft.members(regions[0])
        movers = sorted(set(originals) - set(members))
        left = _leave(draft, movers, {})
        hosts = draft.originals(members[:: -(-len(members) // HOSTS)])
        host_vectors = read_vectors(draft.folder, [host.dot for host in hosts])
        shapes = {leaf: shape_of(draft, leaf) for leaf in {host.region for host in hosts}}
        places = draft.originals(movers)
        for place, vector in zip(places, read_vectors(draft.folder, [p.dot for p in places]), strict=True):
            host = hosts[int(np.argmax(host_vectors @ vector))]
            spot = _beside(host, shapes[host.region], draft.get(host.region, "size"), place.document)
            draft.seat(place.document, host.region, *spot)
        for region, joining in draft.by_region(movers).items():
            draft.put_members(region, draft.members(region) + joining)
            count_in(draft, region, joining, 1)
        _relabel(draft, left)


class Exclude(Kind):
    """The documents leave the map, and so do the words and the counts that came from them."""

    name = EXCLUDE

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        _refuse_other_unit(draft, self.edit)
        if self.edit.number in draft.absorbed():
            return
        placed = draft.placed()
        named = excluded_by(draft.database, [self.edit], set(map(document_of, placed)))
        named |= excluded_passages(draft.passages, [self.edit], placed)
        leaving = [number for number in placed if number in named or document_of(number) in named]
        heirs = draft.heirs(leaving)  # a reprint that stays takes its original's place
        _lessen_phrases(draft, [place.document for place in draft.originals(leaving)], list(heirs.values()))
        left = _leave(draft, leaving, heirs)
        draft.exclude(sorted(named.union(leaving)), heirs)
        _relabel(draft, left)


class RemoveSource(Exclude):
    """All that the source has given, or gives later, is excluded."""

    name = REMOVE_SOURCE

    def prepared(self, atlas: Atlas) -> Edit:
        if not len(atlas.select(Selection(sources=self.edit.words)).rows):
            raise UserError("corrections.no_source", source=self.edit.words)
        return self.edit


class Removed(Exclude):
    """What only removed sources have given is excluded. See citu/sources/removing.py."""

    name = REMOVED

    def prepared(self, atlas: Atlas) -> Edit:
        raise UserError("corrections.nothing_selected")


def _refuse_other_unit(draft: Draft, edit: Edit) -> None:
    if edit.unit != "document" and draft.passages.unit == "document":
        raise NoPlaceError("other_unit")


def _leave(draft: Draft, documents: Sequence[int], heirs: dict[int, int]) -> list[int]:
    """Take documents from their regions' members and counts. Gives those regions, from the top level down."""
    regions, gone = draft.by_region(documents), set(documents) - heirs.keys()
    staying = {id: [heirs.get(n, n) for n in draft.members(id) if n not in gone] for id in regions}
    emptied = {region for region, members in staying.items() if not members}
    for region, leaving in regions.items():
        if draft.tree.parent[region] in emptied:  # its whole family goes, so no count of theirs is needed
            continue
        count_in(draft, region, [heirs[number] for number in leaving if number in heirs], 1)
        count_in(draft, region, leaving, -1)
    for region, members in staying.items():
        draft.put_members(region, members)
    return list(regions)


def _relabel(draft: Draft, regions: Sequence[int]) -> None:
    for region in regions:
        if region in draft.tree.parent:
            drop_unheld(draft, region)


def _lessen_phrases(draft: Draft, leaving: Sequence[int], coming: Sequence[int]) -> None:
    if not leaving:
        return
    counter = PhraseCounter(draft.phrase_keys(), draft.aliases())
    mentions, documents = Counter[str](), Counter[str]()
    for sign, group in ((1, leaving), (-1, coming)):
        for text in draft.texts(group):
            for key, count in counter.count(text).items():
                mentions[key] += sign * count
                documents[key] += sign
    draft.lessen_phrases((key, count, documents[key]) for key, count in mentions.items())


def _beside(host: Place, shape: shapely.Geometry, size: int, seed: int) -> list[float]:
    """Find a point in the shape, about half way from the host's dot to the next."""
    centre, turns = np.array([host.x, host.y]), np.random.default_rng(seed).uniform(0, 2 * np.pi, 16)
    spots = centre + 0.4 * (shapely.area(shape) / size) ** 0.5 * np.column_stack(
        [np.cos(turns), np.sin(turns)]
    )
    return [
        round(float(value), 4) for value in next(iter(spots[shapely.contains_xy(shape, *spots.T)]), centre)
    ]
