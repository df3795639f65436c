"""Find an edited region again: by its id, or by its documents once the map has been drawn afresh."""

from citu.atlas import Atlas
from citu.atlas.draft import Draft
from citu.corrections.kind import GONE
from citu.model.edits import RegionReference
from citu.model.errors import UserError
from citu.model.passages import document_of

SAMPLE = 200
"""Documents: they tell a share to within a few per cent."""
MAJORITY = 0.5
"""A region's heir holds more than this share of its documents, and the other way round. No two siblings can."""


def refer_to(atlas: Atlas, id: int) -> RegionReference:
    if (region := atlas.region(id)) is None:
        raise UserError("corrections.no_region", id=id)
    sample = atlas.members(id)[:: -(-region.size // SAMPLE)]
    return RegionReference(id, atlas.drawing, region.label, region.size, sample, atlas.newest)


def find(draft: Draft, drawing: int | None, reference: RegionReference) -> int:
    """Give the region's id in the draft, or `GONE`. `drawing` is the draft's, or None if it has no number yet."""
    if reference.drawing == drawing and reference.id in draft.tree.parent:
        return reference.id
    mapped, fits = len(draft.originals(reference.sample)), {}
    for region, found in draft.by_region(reference.sample).items():
        if (recall := len(found) / mapped) > MAJORITY:
            # Documents that came later say nothing either way.
            old = sum(document_of(member) <= reference.newest for member in draft.members(region))
            if (precision := len(found) / len(reference.sample) * reference.size / old) > MAJORITY:
                fits[region] = recall * min(precision, 1)
    if not fits:
        return GONE
    return max(fits, key=fits.__getitem__)
