"""One record for each document, with its phrases and its place. docs/commands.md lists the fields."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citu.atlas import Atlas
from citu.store.database import connect
from citu.views import Region

_UNPLACED = "(SELECT NULL document, NULL region, NULL x, NULL y, NULL keyphrases, NULL duplicate_of)"


def records(folder: Path, atlas: Atlas | None) -> Iterator[dict[str, Any]]:
    regions = {region.id: region for region in atlas.regions} if atlas else {}
    query = f"""SELECT *, (SELECT id FROM documents WHERE number = duplicate_of) original FROM documents
                LEFT JOIN {"built.places" if atlas else _UNPLACED} ON document = number ORDER BY number"""
    with atlas.connect() if atlas else connect(folder) as database:
        for row in database.execute(query):
            path = _path(regions, row["region"])
            yield {
                **{field: row[field] for field in ("id", "title", "text", "url", "date", "source")},
                "keyphrases": json.loads(row["keyphrases"] or "[]"),
                "region": path[0].id if path else None,
                "region_label": path[0].label if path else None,
                "label_phrases": path[0].label_phrases if path else [],
                "region_path": [region.id for region in path],
                "label_path": [region.label for region in path],
                "x": row["x"],
                "y": row["y"],
                "duplicate_of": row["original"],
                "vanished": row["vanished"],
            }


def _path(regions: dict[int, Region], id: int | None) -> list[Region]:
    return [] if id is None else [*_path(regions, regions[id].parent), regions[id]]
