"""Find an edited region again: by its id, or by its documents once the map has been drawn afresh."""

import sqlite3

from citu.corrections.draft import AMONG, Draft, to_json
from citu.corrections.edits import Anchor, NoPlaceError
from citu.model.views import Region

SAMPLE = 200
"""Documents: they tell a share to within a few per cent."""
MAJORITY = 0.5
"""A region's heir holds more than this share of its documents, and the other way round. No two siblings can."""


def drawing(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT max(number) FROM builds WHERE fresh").fetchone()[0])


def drop_anchor(database: sqlite3.Connection, region: Region) -> Anchor:
    """The region's build is attached as `built`."""
    sample = database.execute(
        "SELECT document FROM built.members WHERE region = ? AND rank % ? = 0",
        (region.id, -(-region.size // SAMPLE)),
    ).fetchall()
    (newest,) = database.execute("SELECT max(document) FROM built.places").fetchone()
    return Anchor(region.id, drawing(database), region.label, region.size, [row[0] for row in sample], newest)


def find(draft: Draft, anchor: Anchor) -> int:
    if anchor.drawing == draft.drawing and draft.column("SELECT 1 FROM regions WHERE id = ?", anchor.id):
        return anchor.id
    query = f"SELECT 1 FROM places WHERE duplicate_of IS NULL AND document {AMONG}"
    mapped = len(draft.column(query, to_json(anchor.sample)))
    fits = {}
    for region, found in draft.by_region(anchor.sample).items():
        if (recall := len(found) / mapped) > MAJORITY:
            # Documents that came later say nothing either way.
            query = "SELECT count(*) FROM members WHERE region = ? AND document <= ?"
            (old,) = draft.column(query, region, anchor.newest)
            if (precision := len(found) / len(anchor.sample) * anchor.size / old) > MAJORITY:
                fits[region] = recall * min(precision, 1)
    if not fits:
        raise NoPlaceError("region_gone")
    return max(fits, key=fits.__getitem__)
