"""Set two selections side by side: their regions' shares, and their phrases."""

import numpy as np

from citu.atlas import Atlas
from citu.selection import Selection
from citu.trends import chance
from citu.trends.ledger import ledger_of, parts
from citu.trends.phrases import phrase_changes
from citu.trends.views import Comparison, RegionChange
from extraction.arrays import Ints


def compare(atlas: Atlas, before: Selection, after: Selection) -> Comparison:
    ledger = ledger_of(atlas)
    within = before.region if before.region == after.region else None
    return compare_rows(atlas, ledger.rows(atlas, before), ledger.rows(atlas, after), within)


def compare_rows(atlas: Atlas, before: Ints, after: Ints, within: int | None = None) -> Comparison:
    """The sides are rows of the ledger."""
    ledger = ledger_of(atlas)
    with atlas.connect() as database:
        phrases = phrase_changes(database, ledger.number[before], ledger.number[after])
    if not len(before) or not len(after):
        return Comparison(len(before), len(after), (), phrases)
    regions = parts(atlas, within)
    then, now = (
        np.bincount(ledger.share_out(rows, regions), minlength=len(regions))[: len(regions)]
        for rows in (before, after)
    )
    clear = chance.is_clear(then, len(before), now, len(after))
    changes = [
        RegionChange(region.id, region.label, old, new, old / len(before), new / len(after), is_clear)
        for region, old, new, is_clear in zip(
            regions, then.tolist(), now.tolist(), clear.tolist(), strict=True
        )
        if old or new
    ]
    changes.sort(key=lambda change: change.before_share - change.after_share)
    return Comparison(len(before), len(after), tuple(changes), phrases)
