"""The rows of the spreadsheets, each table with its header first. docs/exports.md lists the columns."""

from collections.abc import Iterator

from citu.exports.extract import Extract
from citu.exports.records import records

Row = list[str | int | float | None]

_LIST, _PATH = "; ", " › "
_DOCUMENT = (
    *("id", "title", "date", "source", "url", "region", "region_label", "region_path", "label_path"),
    *("keyphrases", "keywords", "category", "x", "y", "duplicate_of", "vanished", "characters", "text"),
)


def documents(extract: Extract) -> Iterator[Row]:
    imported = extract.column_names()
    yield [*_DOCUMENT, *(f"columns.{name}" if name in _DOCUMENT else name for name in imported)]
    for record in records(extract):
        record["characters"] = len(record["text"])
        for field, joint in (
            ("region_path", _PATH),
            ("label_path", _PATH),
            ("keyphrases", _LIST),
            ("keywords", _LIST),
        ):
            record[field] = joint.join(map(str, record[field]))
        yield [*(record[field] for field in _DOCUMENT), *map(record["columns"].get, imported)]


def regions(extract: Extract) -> Iterator[Row]:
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
    sizes = extract.sizes
    for id in sorted(sizes, key=lambda id: [(-sizes[step.id], step.id) for step in extract.path(id)]):
        *above, region = path = extract.path(id)
        yield [
            id,
            region.parent,
            len(above) + 1,
            region.label,
            _PATH.join(step.label for step in path),
            sizes[id],
            round(sizes[id] / extract.size, 4),
            region.size,
            _LIST.join(evidence.phrase for evidence in region.evidence),
        ]


def phrases(extract: Extract) -> Iterator[Row]:
    """The key phrases of the documents, the commonest first, whatever their spelling."""
    from extraction.folding import fold

    yield ["phrase", "key_phrase_of", "documents_on_whole_map", "frequency_on_whole_map", "score"]
    if extract.atlas is None:
        return
    with extract.connect() as database:
        database.create_function("folded", 1, fold, deterministic=True)
        rows = database.execute(
            f"""SELECT coalesce(text, spelling), uses, documents, frequency, round(score, 4)
                FROM (SELECT folded(value) folded, min(value) spelling, count(*) uses
                      FROM {extract.places(database)}, json_each(keyphrases) GROUP BY 1)
                LEFT JOIN built.phrases ON key = folded ORDER BY uses DESC, folded"""
        )
        yield from map(list, rows)
