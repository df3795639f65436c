"""Remember the map's regions and places, from which the next build grows it."""

import json
import sqlite3
from collections.abc import Sequence

from citu.atlas.writing import Results
from citu.store import builds
from extraction.folding import fold
from somap import History, PastRegion


def recall(database: sqlite3.Connection, numbers: Sequence[int], digests: Sequence[str]) -> History:
    """Give the history of these documents. One whose content has changed counts as new."""
    history = History.blank(len(numbers))
    index = {identity: place for place, identity in enumerate(zip(numbers, digests, strict=True))}
    for number, digest, region, x, y in database.execute(
        "SELECT document, digest, region, x, y FROM past_places"
    ):
        if (place := index.get((number, digest))) is not None:
            history.region[place], history.points[place] = region, (x, y)
    regions = [
        PastRegion(id, parent, colour, json.loads(outline), [fold(phrase) for phrase in json.loads(label)])
        for id, parent, colour, label, outline in database.execute("SELECT * FROM past_regions ORDER BY id")
    ]
    return History(regions, history.region, history.points, builds.next_region(database))


def remember(database: sqlite3.Connection, results: Results) -> None:
    """Replace the history by a build's results."""
    database.execute("DELETE FROM past_regions")
    database.execute("DELETE FROM past_places")
    database.executemany(
        "INSERT INTO past_regions VALUES (?, ?, ?, ?, ?)",
        (
            (
                region.id,
                region.parent,
                region.colour,
                json.dumps(results.label(region)),
                json.dumps(region.outline),
            )
            for region in results.topic_map.regions
        ),
    )
    database.executemany("INSERT INTO past_places VALUES (?, ?, ?, ?, ?)", results.places())
