"""One record for each document, with its phrases and its place. docs/exports.md lists the fields."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citu.exports.extract import ORIGINAL, Extract


def records(extract: Extract) -> Iterator[dict[str, Any]]:
    for row in extract.rows(f"documents.*, region, x, y, keyphrases, {ORIGINAL} original"):
        path = extract.path(row["region"])
        yield {
            **{field: row[field] for field in ("id", "title", "text", "url", "date", "source", "category")},
            "keywords": json.loads(row["keywords"]),
            "columns": json.loads(row["columns"]),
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


def write_jsonl(extract: Extract, file: Path) -> None:
    # JSON allows these three raw, but many readers end a line at them.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    with file.open("w", encoding="utf-8", newline="\n") as lines:
        for record in records(extract):
            line = json.dumps(record, ensure_ascii=False)
            for code, escape in breaks.items():
                line = line.replace(chr(code), escape)
            lines.write(f"{line}\n")
