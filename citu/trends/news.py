"""What the last build brought: its documents, where they went, and what they speak of."""

from pathlib import Path

from citu.atlas import TITLE, Atlas
from citu.trends.arrivals import beside_earlier
from citu.trends.comparison import compare_rows
from citu.trends.ledger import ledger_of
from citu.trends.views import Arrival, News

LATEST = 20
_CHANGED = """SELECT count(*) FROM built.places AS now JOIN earlier.places AS past USING (document)
              WHERE now.digest != past.digest"""
_REMOVED = """SELECT count(*) FROM earlier.places WHERE document NOT IN (SELECT document FROM built.places)
              AND document NOT IN (SELECT document FROM built.excluded)"""
_LATEST = f"""SELECT id, {TITLE}, date
              FROM built.places JOIN documents ON number = document
              WHERE document > ? AND duplicate_of IS NULL ORDER BY date DESC, number DESC LIMIT {LATEST}"""


def news(folder: Path, atlas: Atlas) -> News | None:
    with beside_earlier(folder, atlas) as (database, earlier):
        if earlier is None:
            return None
        changed, removed = (database.execute(query).fetchone()[0] for query in (_CHANGED, _REMOVED))
        latest = tuple(Arrival(*row) for row in database.execute(_LATEST, (earlier.last_document,)))
        regions = tuple(id for (id,) in database.execute("SELECT id FROM built.regions WHERE new"))
    ledger = ledger_of(atlas)
    is_new = ledger.number > earlier.last_document
    comparison = compare_rows(atlas, ledger.once(~is_new), ledger.once(is_new))
    return News(earlier.added, changed, removed, earlier.finished, regions, latest, comparison)
