"""Rename and merge regions."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain, zip_longest

import shapely

from citu.corrections.draft import Draft
from citu.corrections.edits import NoPlaceError
from citu.corrections.evidence import Holders, shift
from citu.corrections.phrases import EVIDENCE_PHRASES, fill_label
from extraction.folding import fold

SEAM = 1e-3
"""Outlines are stored rounded, so neighbours may lie this far apart."""


def rename(draft: Draft, region: int, name: str) -> None:
    draft.set(region, label=[name], mixed=False)
    draft.tables.execute("INSERT OR IGNORE INTO renamed VALUES (?)", (region,))


def merge(draft: Draft, regions: Sequence[int]) -> None:
    """The first keeps its id, unless only another has sub-regions."""
    if len({draft.get(region, "parent") for region in regions}) > 1:
        raise NoPlaceError("regions_apart")
    kept, *others = sorted(dict.fromkeys(regions), key=lambda region: not draft.children(region))
    for other in others:
        _absorb(draft, kept, other)


def shape_of(draft: Draft, region: int) -> shapely.Geometry:
    rings = (shapely.make_valid(shapely.Polygon(ring)) for ring in draft.get(region, "outline"))
    return reduce(shapely.symmetric_difference, rings)


def _absorb(draft: Draft, kept: int, other: int) -> None:
    own, joining = draft.members(kept), draft.members(other)
    holders = {kept: Holders(draft, own), other: Holders(draft, joining)}
    _join_labels(draft, kept, other, holders)
    _join_shapes(draft, kept, other)
    # By relative rank, so that the first page shows the most typical documents of both.
    ranked = [(rank / len(part), number) for part in (own, joining) for rank, number in enumerate(part)]
    draft.set_members(kept, [number for _, number in sorted(ranked)])
    draft.set(kept, **{flag: draft.get(kept, flag) and draft.get(other, flag) for flag in ("mixed", "new")})

    parts, new_parts = draft.children(kept), draft.children(other)
    shift(draft, parts, holders[other], outside=1)
    if parts and not new_parts:  # it becomes one of the sub-regions
        evidence = [
            (text, inside, holders[kept].count(text)) for text, inside, _ in draft.get(other, "evidence")
        ]
        draft.set(other, parent=kept, evidence=evidence)
        return
    shift(draft, new_parts, holders[kept], outside=1)
    draft.tables.execute("UPDATE regions SET parent = ? WHERE parent = ?", (kept, other))
    draft.tables.execute("UPDATE places SET region = ? WHERE region = ?", (kept, other))
    draft.set_members(other, [])


def _join_labels(draft: Draft, kept: int, other: int, holders: dict[int, Holders]) -> None:
    """They take turns, the larger first. A name that the user gave stays."""
    pair = sorted((kept, other), key=lambda region: -draft.get(region, "size"))
    rows = [
        [
            (text, inside + (gained := holders[partner].count(text)), max(outside - gained, 0))
            for text, inside, outside in draft.get(region, "evidence")
        ]
        for region, partner in (pair, pair[::-1])
    ]
    joined = {fold(row[0]): row for row in chain(*zip_longest(*rows)) if row}
    draft.set(kept, evidence=list(joined.values())[:EVIDENCE_PHRASES])
    if named := [region for region in (kept, other) if draft.is_renamed(region)]:
        rename(draft, kept, draft.get(named[0], "label")[0])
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
        draft.set(neighbour, neighbours=sorted({*draft.get(neighbour, "neighbours"), kept} - {other}))
    taken = {draft.get(neighbour, "colour") for neighbour in neighbours}
    wishes = [
        draft.get(region, "colour") for region in (kept, other, *draft.children(draft.get(kept, "parent")))
    ]
    colour = next((wish for wish in wishes if wish not in taken), wishes[0])
    draft.set(kept, outline=rings, anchor=centre, neighbours=sorted(neighbours), colour=colour)
    draft.set(other, neighbours=[])
