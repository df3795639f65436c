"""Store a build's results, and make them the project's map."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from citu.atlas import writing
from citu.build import history
from citu.model.passages import Reason, document_of
from citu.model.settings import BuildSettings
from citu.store import builds, edits
from citu.store import settings as stored_settings
from citu.store.database import transaction


def save(
    database: sqlite3.Connection,
    folder: Path,
    name: str,
    results: writing.Results,
    settings: BuildSettings,
    reason: Reason,
    *,
    fresh: bool,
) -> None:
    """Write the build and its corrected copy, which has the edits made meanwhile too, and swap them in."""
    with builds.lock(folder):
        builds.sweep(database, folder)  # what killed builds left may be the room that this one needs
        written, copy, last = writing.write(folder, name, results), None, builds.current(database)
        if (made := edits.read_all(database)) or results.absorbed:
            from citu.corrections.replay import corrected

            drawing = None if fresh or last is None else builds.drawing(database, last.number)
            copy = corrected(folder, database, written, made, drawing)
        regions = results.topic_map.regions
        seen = {*map(document_of, results.numbers), *map(document_of, results.excluded)}
        reprints = sum(cut.duplicate_of is not None for cut in results.cuts)
        row = builds.Build(
            number=0,
            folder=written.name,
            finished=datetime.now(UTC).isoformat(timespec="seconds"),
            documents=len(seen),
            duplicates=reprints if results.cuts else len(results.numbers) - len(results.originals),
            regions=sum(region.parent is None for region in regions),
            fresh=fresh,
            drifted=results.topic_map.learnt.drifted,
            corrected=copy.name if copy else None,
            newest=max(seen),
            unit=results.unit,
            unit_reason=reason,
            dots=len(results.originals),
        )
        next_region = max(
            0 if fresh else builds.next_region(database), *(region.id + 1 for region in regions)
        )
        with transaction(database):
            history.remember(database, results)
            stored_settings.write(database, settings)
            builds.swap_in(database, row, next_region)
        builds.sweep(database, folder)
