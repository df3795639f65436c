"""Set two selections side by side: their regions' shares, and their phrases."""

import numpy as np

from citu.atlas import Atlas
from citu.atlas.selected import Selected
from citu.findings import significance
from citu.findings.phrase_changes import phrase_changes
from citu.findings.views import Comparison, RegionChange
from citu.model.selection import Selection


def compare(atlas: Atlas, before: Selection, after: Selection) -> Comparison:
    within = before.region if before.region == after.region else None
    return compare_selected(atlas, atlas.select(before).on_map(), atlas.select(after).on_map(), within)


def compare_selected(
    atlas: Atlas, before: Selected, after: Selected, within: int | None = None
) -> Comparison:
    earlier, later = before.count.documents, after.count.documents
    phrases = phrase_changes(atlas, before, after)
    if not earlier or not later:
        return Comparison(earlier, later, (), phrases)
    regions = atlas.regions_with(atlas.tree.parts(within))
    then, now = (
        [counts[region.id] for region in regions] for counts in (before.by_region(), after.by_region())
    )
    clear = significance.is_clear(np.array(then), earlier, np.array(now), later)
    changes = [
        RegionChange(region.id, region.label, old, new, old / earlier, new / later, is_clear)
        for region, old, new, is_clear in zip(regions, then, now, clear.tolist(), strict=True)
        if old or new
    ]
    changes.sort(key=lambda change: change.before_share - change.after_share)
    return Comparison(earlier, later, tuple(changes), phrases)
