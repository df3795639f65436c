"""One record for each document, with its phrases and its place. docs/exports.md lists the fields."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citu.exports.scope import ExportScope
from citu.model.views import Record

_AS_GATHERED = "id", "title", "text", "url", "date", "source", "category", "keywords", "columns"


def records(scope: ExportScope) -> Iterator[dict[str, Any]]:
    for record in scope.documents():
        fields = _gathered(record) | _mapped(scope, record) | {"vanished": record.document.vanished}
        if record.passages:
            parts = [
                {"start": part.start, "end": part.end} | _mapped(scope, part) for part in record.passages
            ]
            fields |= {"unit": scope.atlas.unit, "passages": parts}
        yield fields


def passage_records(scope: ExportScope) -> Iterator[dict[str, Any]]:
    """Give a record for each passage, with its own id and text and all else that is known of its document."""
    for record in scope.records():
        own = {"id": record.id, "text": record.text, "start": record.start, "end": record.end}
        whole = {
            "unit": scope.atlas.unit,
            "document": record.document.id,
            "vanished": record.document.vanished,
        }
        yield _gathered(record) | _mapped(scope, record) | own | whole


def _gathered(record: Record) -> dict[str, Any]:
    return {field: getattr(record.document, field) for field in _AS_GATHERED}


def _mapped(scope: ExportScope, record: Record) -> dict[str, Any]:
    path = scope.path(record.region)
    labels = [region.label for region in path]
    return {
        "keyphrases": record.keyphrases,
        "region": path[0].id if path else None,
        "region_label": labels[0] if path else None,
        "label_phrases": path[0].label_phrases if path else [],
        "region_path": [region.id for region in path],
        "label_path": labels,
        "themes": scope.themes_of(record),
        "x": record.x,
        "y": record.y,
        "duplicate_of": record.duplicate_of,
    }


def write_jsonl(scope: ExportScope, file: Path) -> None:
    # JSON allows these three raw, but many readers end a line at them.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    with file.open("w", encoding="utf-8", newline="\n") as lines:
        for record in records(scope):
            line = encode(record)
            for code, escape in breaks.items():
                line = line.replace(chr(code), escape)
            lines.write(f"{line}\n")
