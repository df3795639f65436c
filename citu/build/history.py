"""Remember the map's regions and places, from which the next build grows it."""

import json
import sqlite3
from collections.abc import Sequence

import numpy as np

from citu.atlas.writing import Results
from citu.model.passages import Unit, is_passage
from citu.model.settings import BuildSettings
from citu.store import builds, edits
from citu.store import settings as stored_settings
from extraction.folding import fold
from somap import History, PastRegion, Remainder

LEAST_OLD_SHARE = 0.15
"""A map of fewer of the documents than this says too little about the rest to be grown."""
SMALL, OUTGROWN = 300, 2.5
"""A map drawn from fewer dots has regions of a few each, which stay scraps once it has this many times as many."""


def to_grow(
    database: sqlite3.Connection,
    settings: BuildSettings,
    unit: Unit,
    numbers: Sequence[int],
    digests: Sequence[str],
) -> History | None:
    """Give the map to grow, or None where it has to be drawn afresh."""
    last = builds.current(database)
    if last is None or settings.fresh or unit != last.unit:
        return None
    if settings.regions not in (None, last.regions, stored_settings.read(database).regions):
        return None
    first = builds.current(database, builds.drawing(database, last.number) + 1) or last
    # What the user has corrected is theirs, and stays.
    if first.dots < min(SMALL, len(numbers) / OUTGROWN) and not edits.read_all(database):
        return None
    past = recall(database, numbers, digests)
    return past if np.isfinite(past.points[:, 0]).mean() >= LEAST_OLD_SHARE else None


def recall(database: sqlite3.Connection, numbers: Sequence[int], digests: Sequence[str]) -> History:
    """Give the history of these documents or passages. One whose content has changed counts as new.

    A passage's number changes with its own content, and what else changes in its document does not concern it.
    """
    history, index = History.blank(len(numbers)), dict(zip(numbers, range(len(numbers)), strict=True))
    rows = database.cursor()
    rows.row_factory = None
    known = [
        (place, region, x, y)
        for number, digest, region, x, y in rows.execute("SELECT * FROM past_places")
        if (place := index.get(number)) is not None and (digest == digests[place] or is_passage(number))
    ]
    table = np.array(known, np.float64).reshape(-1, 4)
    places = table[:, 0].astype(np.int64)
    history.region[places], history.points[places] = table[:, 1], table[:, 2:]
    regions = [
        PastRegion(
            id, parent, colour, json.loads(outline), list(map(fold, json.loads(label))), Remainder(why)
        )
        for id, parent, colour, label, outline, why in database.execute(
            "SELECT * FROM past_regions ORDER BY id"
        )
    ]
    return History(regions, history.region, history.points, builds.next_region(database))


def remember(database: sqlite3.Connection, results: Results) -> None:
    """Replace the history by a build's results. Of the places, only those that differ are written."""
    database.execute("DELETE FROM past_regions")
    database.executemany(
        "INSERT INTO past_regions VALUES (?, ?, ?, ?, ?, ?)",
        (
            (
                region.id,
                region.parent,
                region.colour,
                json.dumps(results.label(region)),
                outline,
                int(region.remainder),
            )
            for region, outline in zip(results.topic_map.regions, results.outlines, strict=True)
        ),
    )
    query = "DELETE FROM past_places WHERE document NOT IN (SELECT value FROM json_each(?))"
    database.execute(query, (json.dumps(results.numbers),))
    database.executemany(
        """INSERT INTO past_places VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
           SET (digest, region, x, y) = (?2, ?3, ?4, ?5) WHERE (digest, region, x, y) IS NOT (?2, ?3, ?4, ?5)""",
        zip(*results.places[:5], strict=True),
    )
