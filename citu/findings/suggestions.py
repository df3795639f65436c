"""Suggest phrases to add to a theme: those whose texts are like the theme's, but not in it yet."""

from itertools import islice

import numpy as np

from citu.atlas import Atlas
from citu.atlas.holdings import sample_of
from citu.atlas.likeness import likeness_to
from citu.atlas.text.finding import any_of
from citu.findings.key_phrases import CALENDAR, distinct
from citu.findings.views import Suggestion
from citu.model.query import spelled
from citu.model.selection import Selection

LISTED = 15
LOOKED_AT = 100
PRIOR = 8
"""Unrelated texts that are added to each phrase's own, so that a rare phrase does not lead by luck."""
LEAST_NEW = 2


def suggestions(atlas: Atlas, query: str) -> list[Suggestion]:
    """List the phrases, the most alike first, each with the texts that it would add to what the query finds."""
    everything, found = atlas.select(), atlas.select(Selection(query))
    if not len(found.on_map().rows):
        return []
    contents, sample = everything.contents, sample_of(atlas, everything)
    is_new = ~np.isin(contents.dot[sample.rows], contents.dot[found.rows])
    held = sample.held[is_new]
    new = np.bincount(held.indices, minlength=len(sample.phrases))
    score = (likeness_to(found.on_map(), sample.rows[is_new]) @ held) / (new + PRIOR)
    score[(new < LEAST_NEW) | (sample.keyed == 0)] = 0
    best = [i for i in np.argsort(-score, kind="stable")[:LOOKED_AT] if score[i] > 0]
    best = [i for i in best if not CALENDAR.fullmatch(sample.phrases[i])]
    columns = held[:, best].tocsc()
    holders = zip(
        (sample.phrases[i] for i in best), np.split(columns.indices, columns.indptr[1:-1]), strict=False
    )
    phrases = [sample.phrases[best[place]] for place in islice(distinct(holders), LISTED)]
    spellings = list(map(atlas.merged_with, phrases))
    is_outside = ~np.isin(contents.dot, contents.dot[found.rows])
    adding = (
        everything.where(flags & is_outside) for flags in contents.finds_each(list(map(any_of, spellings)))
    )
    return [
        Suggestion(some[0], spelled(some), added.count.documents)
        for some, added in zip(spellings, adding, strict=True)
        if len(added.rows)
    ]
