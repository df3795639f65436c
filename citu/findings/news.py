"""Tell what the last build brought: its documents, where they went, and what they speak of."""

from dataclasses import replace

from citu.atlas import Atlas
from citu.atlas.selected import Selected
from citu.findings.views import Arrival, Arrivals, News
from citu.model.passages import document_of
from citu.model.views import Count

LATEST = 20


def arrivals(atlas: Atlas) -> Arrivals | None:
    """Count what came with a build that grew the map. A fresh map, as after a crawl's first, is no update."""
    if not atlas.made or atlas.made.fresh or not (earlier := atlas.earlier()):
        return None
    assert earlier.made
    return Arrivals(_split(atlas, earlier)[2], earlier.made.finished)


def news(atlas: Atlas) -> News | None:
    from citu.findings.comparison import compare_selected  # numba is slow to load

    if not (earlier := atlas.earlier()):
        return None
    assert earlier.made
    old, new, count = _split(atlas, earlier)
    counted = set(new.numbers(new.counted))
    documents = dict.fromkeys(document_of(number) for number in new.newest_first() if number in counted)
    latest = atlas.records(list(documents)[:LATEST])
    return News(
        count.documents,
        count.reprints,
        *atlas.changed_and_removed(earlier),
        earlier.made.finished,
        tuple(region.id for region in atlas.regions if region.new),
        tuple(Arrival(r.document.id, r.document.heading, r.document.date) for r in latest),
        compare_selected(atlas, old, new),
        atlas.unit,
    )


def _split(atlas: Atlas, earlier: Atlas) -> tuple[Selected, Selected, Count]:
    """Give the documents that were there before, the new texts, and the count of all that came."""
    placed = atlas.select().on_map()
    old, new = placed.split(range(earlier.newest + 1, atlas.newest + 1))
    return old, new, replace(new.count, reprints=len(placed.rows) - len(old.rows) - new.count.documents)
