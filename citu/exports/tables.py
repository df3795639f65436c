"""The rows of the spreadsheets, each table with its header first. docs/exports.md lists the columns."""

from collections import Counter
from collections.abc import Iterator

from citu.exports.records import records
from citu.exports.scope import ExportScope
from extraction.folding import fold

Row = list[str | int | float | None]

_LIST, _PATH = "; ", " › "
_DOCUMENT = (
    *("id", "title", "date", "source", "url", "region", "region_label", "region_path", "label_path"),
    *("keyphrases", "keywords", "category", "x", "y", "duplicate_of", "vanished", "characters", "text"),
)


def documents(scope: ExportScope) -> Iterator[Row]:
    imported = scope.atlas.column_names(scope.numbers)
    yield [*_DOCUMENT, *(f"columns.{name}" if name in _DOCUMENT else name for name in imported)]
    for record in records(scope):
        record["characters"] = len(record["text"])
        for field, joint in (
            ("region_path", _PATH),
            ("label_path", _PATH),
            ("keyphrases", _LIST),
            ("keywords", _LIST),
        ):
            record[field] = joint.join(map(str, record[field]))
        yield [*(record[field] for field in _DOCUMENT), *map(record["columns"].get, imported)]


def regions(scope: ExportScope) -> Iterator[Row]:
    """Each region is followed by its parts, the largest first."""
    yield [
        "region",
        "parent",
        "level",
        "label",
        "label_path",
        "documents",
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


def phrases(scope: ExportScope) -> Iterator[Row]:
    """The key phrases of the documents, the commonest first, whatever their spelling."""
    yield ["phrase", "key_phrase_of", "documents_on_whole_map", "frequency_on_whole_map", "score"]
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
