"""Rename and merge regions."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import chain, zip_longest

import shapely

from citu.atlas import Atlas
from citu.atlas.draft import Draft
from citu.corrections.evidence import EVIDENCE_PHRASES, fill_label, holders, shift
from citu.corrections.kind import Kind, NoPlaceError, tidied
from citu.model.edits import Edit
from citu.model.errors import UserError
from extraction.folding import fold

SEAM = 1e-3
"""Outlines are stored rounded, so neighbours may lie this far apart."""


class RenameRegion(Kind):
    """The name replaces the region's label."""

    name = "rename_region"

    def prepared(self, atlas: Atlas) -> Edit:
        return tidied(self.edit)

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        draft.rename(regions[0], self.edit.words[0])

    def is_replaced(self, draft: Draft, later: Sequence[Edit]) -> bool:
        """Tell whether the name is gone from the map, and not because the user renamed the region that had it."""
        renamed = [edit.regions[0].label for edit in later if edit.kind == self.name]
        return self.edit.words[0] not in (*draft.names().values(), *renamed)


class MergeRegions(Kind):
    """The first keeps its id, unless only another has sub-regions."""

    name = "merge_regions"

    def prepared(self, atlas: Atlas) -> Edit:
        if len({region.id for region in self.edit.regions}) < 2:
            raise UserError("corrections.same_region")
        return self.edit

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        if len({draft.tree.parent[region] for region in regions}) > 1:
            raise NoPlaceError("regions_apart")
        kept, *others = sorted(dict.fromkeys(regions), key=lambda region: not draft.tree.children(region))
        for other in others:
            _absorb(draft, kept, other)


def shape_of(draft: Draft, region: int) -> shapely.Geometry:
    rings = (shapely.make_valid(shapely.Polygon(ring)) for ring in draft.get(region, "outline"))
    return reduce(shapely.symmetric_difference, rings)


def _absorb(draft: Draft, kept: int, other: int) -> None:
    own, joining = draft.members(kept), draft.members(other)
    concerned = [kept, other, *draft.tree.children(kept), *draft.tree.children(other)]
    held = {kept: holders(draft, own, concerned), other: holders(draft, joining, concerned)}
    _join_labels(draft, kept, other, held)
    _join_shapes(draft, kept, other)
    draft.drop_answers([kept, other])  # each speaks of a half
    # By relative rank, so that the first page shows the most typical documents of both.
    ranked = [(rank / len(part), number) for part in (own, joining) for rank, number in enumerate(part)]
    draft.put_members(kept, [number for _, number in sorted(ranked)])
    draft.put(kept, **{flag: draft.get(kept, flag) and draft.get(other, flag) for flag in ("mixed", "new")})

    parts, new_parts = draft.tree.children(kept), draft.tree.children(other)
    shift(draft, parts, held[other], outside=1)
    if parts and not new_parts:  # it becomes one of the sub-regions
        evidence = [
            (text, inside, held[kept][fold(text)]) for text, inside, _ in draft.get(other, "evidence")
        ]
        draft.put(other, parent=kept, evidence=evidence)
        return
    shift(draft, new_parts, held[kept], outside=1)
    draft.hand_over(other, kept)


def _join_labels(draft: Draft, kept: int, other: int, held: dict[int, Counter[str]]) -> None:
    """Let their phrases take turns, the larger region first. A name that the user gave stays."""
    pair = sorted((kept, other), key=lambda region: -draft.get(region, "size"))
    rows = [
        [
            (text, inside + (gained := held[partner][fold(text)]), max(outside - gained, 0))
            for text, inside, outside in draft.get(region, "evidence")
        ]
        for region, partner in (pair, pair[::-1])
    ]
    joined = {fold(row[0]): row for row in chain(*zip_longest(*rows)) if row}
    draft.put(kept, evidence=list(joined.values())[:EVIDENCE_PHRASES])
    if named := [region for region in (kept, other) if region in draft.names()]:
        draft.rename(kept, draft.get(named[0], "label")[0])
    elif all(draft.get(region, "mixed") for region in pair):
        draft.put(kept, label=[])
    else:
        fill_label(draft, kept, [], max(len(draft.get(region, "label")) for region in pair) or 1)


def _join_shapes(draft: Draft, kept: int, other: int) -> None:
    """Regions that do not touch become one region in two pieces, labelled in the larger."""
    shapes = [shape_of(draft, region) for region in (kept, other)]
    joined = shapely.union_all(shapely.buffer(shapes, SEAM, join_style="mitre")).buffer(
        -SEAM, join_style="mitre"
    )
    pieces = sorted(shapely.get_parts(joined), key=lambda piece: -piece.area)
    rings = [shapely.get_coordinates(ring)[:-1].round(4).tolist() for ring in shapely.get_rings(pieces)]
    centre = shapely.maximum_inscribed_circle(pieces[0], pieces[0].area ** 0.5 / 40).coords[0]
    neighbours = {*draft.get(kept, "neighbours"), *draft.get(other, "neighbours")} - {kept, other}
    for neighbour in neighbours:
        draft.put(neighbour, neighbours=sorted({*draft.get(neighbour, "neighbours"), kept} - {other}))
    taken = {draft.get(neighbour, "colour") for neighbour in neighbours}
    wishes = [
        draft.get(region, "colour")
        for region in (kept, other, *draft.tree.children(draft.get(kept, "parent")))
    ]
    colour = next((wish for wish in wishes if wish not in taken), wishes[0])
    draft.put(kept, outline=rings, anchor=centre, neighbours=sorted(neighbours), colour=colour)
    draft.put(other, neighbours=[])
