"""Remember the map's regions and places, from which the next build grows it."""

import json
import sqlite3
from collections.abc import Sequence

from extraction.folding import fold
from somap import History, PastRegion


def recall(database: sqlite3.Connection, numbers: Sequence[int], digests: Sequence[str]) -> History:
    """The history of these documents. One whose content has changed counts as new."""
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
    (next_id,) = database.execute("SELECT next_region FROM builds ORDER BY number DESC LIMIT 1").fetchone()
    return History(regions, history.region, history.points, next_id)


def remember(database: sqlite3.Connection) -> None:
    """Replace the history by the build that is attached as `built`."""
    database.execute("DELETE FROM past_regions")
    database.execute("DELETE FROM past_places")
    database.execute("INSERT INTO past_regions SELECT id, parent, colour, label, outline FROM built.regions")
    database.execute("INSERT INTO past_places SELECT document, digest, region, x, y FROM built.places")
