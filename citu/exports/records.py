"""One record for each document, with its phrases and its place. docs/commands.md lists the fields."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citu.atlas import Atlas
from citu.store.database import connect


def records(folder: Path, atlas: Atlas | None) -> Iterator[dict[str, Any]]:
    regions = {region.id: region for region in atlas.regions} if atlas else {}
    places = (
        "built.places" if atlas else "(SELECT NULL document, NULL region, NULL x, NULL y, NULL keyphrases)"
    )
    with atlas.connect() if atlas else connect(folder) as database:
        for row in database.execute(
            f"SELECT * FROM documents LEFT JOIN {places} ON document = number ORDER BY number"
        ):
            region = regions.get(row["region"])
            yield {
                **{field: row[field] for field in ("id", "title", "text", "url", "date", "source")},
                "keyphrases": json.loads(row["keyphrases"] or "[]"),
                "region": region.id if region else None,
                "region_label": region.label if region else None,
                "label_phrases": region.label_phrases if region else [],
                "x": row["x"],
                "y": row["y"],
                "duplicate_of": None,
            }
