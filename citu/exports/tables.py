"""The rows of the spreadsheets, each table with its header first. docs/exports.md lists the columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from citu.exports.records import passage_records, records
from citu.exports.scope import ExportScope
from citu.model.headings import DOCUMENT, IMPORTED, PASSAGE, chinese
from citu.model.lists import CATALOGUE_FIELDS
from extraction.folding import fold

Row = list[str | int | float | None]

_LIST, _PATH = "; ", " › "


def headings(scope: ExportScope, *fields: str) -> list[str]:
    """Give the fields' own names, which programs rely on, unless Chinese was asked for."""
    return list(map(chinese, fields) if scope.has_chinese_headings else fields)


def documents(scope: ExportScope) -> Iterator[Row]:
    return _rows(scope, records(scope), DOCUMENT)


def passages(scope: ExportScope) -> Iterator[Row]:
    return _rows(scope, passage_records(scope), (*DOCUMENT, *PASSAGE))


def _rows(scope: ExportScope, found: Iterator[dict[str, Any]], fields: Sequence[str]) -> Iterator[Row]:
    if scope.themes:
        fields = (*fields[: fields.index("characters")], "themes", *fields[fields.index("characters") :])
    imported = scope.atlas.column_names(scope.numbers)
    named = [name for name in imported if name in CATALOGUE_FIELDS and scope.has_chinese_headings]
    imported = [name for name in imported if name not in named]
    before, after = fields[: fields.index("text")], fields[fields.index("text") :]
    own = headings(scope, *before, *named, *after)
    taken = {*fields, *own, *(headings(scope, *PASSAGE) if scope.has_chinese_headings else ())}
    yield [*own, *(IMPORTED + name if name in taken else name for name in imported)]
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
        cell = record["columns"].get
        yield [*map(record.get, before), *map(cell, named), *map(record.get, after), *map(cell, imported)]


def regions(scope: ExportScope) -> Iterator[Row]:
    """Each region is followed by its parts, the largest first."""
    counts = f"{scope.atlas.unit}s", "share", "on_whole_map"
    yield [*headings(scope, "region", "parent", "level", "label", "label_path", *counts, "phrases")]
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
    yield [*headings(scope, "theme", "query", f"{scope.atlas.unit}s", "share")]
    queries, whole = scope.atlas.themes(), scope.selected.count.documents
    for name, part in scope.themes.items():
        yield [name, queries.get(name), part.count.documents, round(part.count.documents / max(1, whole), 4)]


def phrases(scope: ExportScope) -> Iterator[Row]:
    """The key phrases of the documents, the commonest first, whatever their spelling."""
    on_map = f"{scope.atlas.unit}s_on_whole_map", "frequency_on_whole_map"
    yield [*headings(scope, "phrase", "key_phrase_of", *on_map, "score")]
    counted = scope.atlas.records(scope.selected.numbers(scope.selected.counted))
    spelled = Counter(phrase for record in counted for phrase in record.keyphrases)
    uses: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for phrase, count in spelled.items():
        uses[key := fold(phrase)] += count
        spelling.setdefault(key, phrase)
    known = scope.atlas.phrases(list(uses))
    for key in sorted(uses, key=lambda key: (-uses[key], key)):
        if whole := known.get(key):
            yield [whole.text, uses[key], whole.documents, whole.frequency, round(whole.score, 4)]
        else:
            yield [spelling[key], uses[key], None, None, None]
