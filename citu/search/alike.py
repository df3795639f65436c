"""The documents most like a given one, by the build's vectors."""

import numpy as np

from citu.atlas import Atlas
from citu.search import hits, index
from citu.search.ground import ground_of
from citu.store import builds

MOST_COMPARED = 30_000
"""On a larger map, only the largest region around the document that is within this is compared."""


def alike(atlas: Atlas, id: str, limit: int) -> list[hits.Hit]:
    """Most alike first, without reprints. Empty for a document that is not on the map."""
    with atlas.connect() as database:
        own = database.execute(
            "SELECT vector, region FROM built.places JOIN documents ON number = document WHERE id = ?", (id,)
        ).fetchone()
        if own is None:
            return []
        ground = ground_of(database)
        places = ground.places
        rows = np.flatnonzero(~places["is_copy"] & (places["vector"] != own["vector"]))
        for region in reversed(ground.lineage(own["region"])):
            if len(rows) > MOST_COMPARED:
                rows = ground.within(rows, region)
        rows = rows[:MOST_COMPARED]
        vectors = np.load(
            builds.file_of(index.folder_of(database), atlas.build).with_name(builds.VECTORS), "r"
        )
        likeness = vectors[places["vector"][rows]].astype(np.float32) @ vectors[own["vector"]].astype(
            np.float32
        )
        best = rows[np.argsort(-likeness, kind="stable")[:limit]]
        return hits.page(database, places["document"][best].tolist(), "")
