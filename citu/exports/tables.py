"""The rows of the spreadsheets, each table with its header first. docs/exports.md lists the columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from citu.exports.records import passage_records, records
from citu.exports.scope import ExportScope
from extraction.folding import fold

Row = list[str | int | float | None]

_LIST, _PATH = "; ", " › "
_DOCUMENT = (
    *("id", "title", "date", "source", "url", "region", "region_label", "region_path", "label_path"),
    *("keyphrases", "keywords", "category", "x", "y", "duplicate_of", "vanished", "characters", "text"),
)


def documents(scope: ExportScope) -> Iterator[Row]:
    return _rows(scope, records(scope), _DOCUMENT)


def passages(scope: ExportScope) -> Iterator[Row]:
    return _rows(scope, passage_records(scope), (*_DOCUMENT, "unit", "document", "start", "end"))


def _rows(scope: ExportScope, found: Iterator[dict[str, Any]], fields: Sequence[str]) -> Iterator[Row]:
    if scope.themes:
        fields = (*fields[: fields.index("characters")], "themes", *fields[fields.index("characters") :])
    imported = scope.atlas.column_names(scope.numbers)
    yield [*fields, *(f"columns.{name}" if name in fields else name for name in imported)]
    for record in found:
        record["characters"] = len(record["text"])
        for field, joint in (
            ("region_path", _PATH),
            ("label_path", _PATH),
            ("keyphrases", _LIST),
            ("keywords", _LIST),
            ("themes", _LIST),
        ):
            record[field] = joint.join(map(str, record[field]))
        yield [*(record[field] for field in fields), *map(record["columns"].get, imported)]


def regions(scope: ExportScope) -> Iterator[Row]:
    """Each region is followed by its parts, the largest first."""
    yield [
        "region",
        "parent",
        "level",
        "label",
        "label_path",
        f"{scope.atlas.unit}s",
        "share",
        "on_whole_map",
        "phrases",
    ]
    sizes = scope.sizes
    for id in sorted(sizes, key=lambda id: [(-sizes[step.id], step.id) for step in scope.path(id)]):
        *above, region = path = scope.path(id)
        yield [
            id,
            region.parent,
            len(above) + 1,
            region.label,
            _PATH.join(step.label for step in path),
            sizes[id],
            round(sizes[id] / scope.size, 4),
            region.size,
            _LIST.join(evidence.phrase for evidence in region.evidence),
        ]


def themes(scope: ExportScope) -> Iterator[Row]:
    yield ["theme", "query", f"{scope.atlas.unit}s", "share"]
    queries, whole = scope.atlas.themes(), scope.selected.count.documents
    for name, part in scope.themes.items():
        yield [name, queries.get(name), part.count.documents, round(part.count.documents / max(1, whole), 4)]


def phrases(scope: ExportScope) -> Iterator[Row]:
    """The key phrases of the documents, the commonest first, whatever their spelling."""
    yield ["phrase", "key_phrase_of", f"{scope.atlas.unit}s_on_whole_map", "frequency_on_whole_map", "score"]
    uses: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for record in scope.atlas.records(scope.selected.numbers(scope.selected.counted)):
        for phrase in record.keyphrases:
            uses[key := fold(phrase)] += 1
            spelling.setdefault(key, phrase)
    known = scope.atlas.phrases(list(uses))
    for key in sorted(uses, key=lambda key: (-uses[key], key)):
        if whole := known.get(key):
            yield [whole.text, uses[key], whole.documents, whole.frequency, round(whole.score, 4)]
        else:
            yield [spelling[key], uses[key], None, None, None]
