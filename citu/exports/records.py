"""One record for each document, with its phrases and its place. docs/exports.md lists the fields."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citu.exports.scope import ExportScope

_AS_GATHERED = "id", "title", "text", "url", "date", "source", "category", "keywords", "columns"


def records(scope: ExportScope) -> Iterator[dict[str, Any]]:
    for record in scope.records():
        path, document = scope.path(record.region), record.document
        yield {
            **{field: getattr(document, field) for field in _AS_GATHERED},
            "keyphrases": record.keyphrases,
            "region": path[0].id if path else None,
            "region_label": path[0].label if path else None,
            "label_phrases": path[0].label_phrases if path else [],
            "region_path": [region.id for region in path],
            "label_path": [region.label for region in path],
            "x": record.x,
            "y": record.y,
            "duplicate_of": record.duplicate_of,
            "vanished": document.vanished,
        }


def write_jsonl(scope: ExportScope, file: Path) -> None:
    # JSON allows these three raw, but many readers end a line at them.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    with file.open("w", encoding="utf-8", newline="\n") as lines:
        for record in records(scope):
            line = json.dumps(record, ensure_ascii=False)
            for code, escape in breaks.items():
                line = line.replace(chr(code), escape)
            lines.write(f"{line}\n")
