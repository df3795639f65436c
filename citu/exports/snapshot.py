"""All that an exported page knows. `web/export/offline-source.js` answers the app's questions from it."""

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cache
from typing import Any

from citu import payloads
from citu.atlas import Atlas
from citu.atlas.selected import Selected
from citu.atlas.text.counting import PhraseCounter
from citu.atlas.tree import RegionTree
from citu.exports.crosstabs import crosstabs, telling_columns
from citu.exports.scope import ExportScope
from citu.findings.leading import leading_values
from citu.findings.periods import periods
from citu.findings.summaries import summary
from citu.model import query
from citu.model.messages import Message
from citu.model.passages import document_of
from citu.model.views import Record, Region
from citu.store import names, watching
from extraction.folding import fold, simplify
from extraction.text.clutter import find_clutter

MOST_DOCUMENTS = 30_000
"""As many dots as the app draws at once."""
MOST_CHARACTERS = 12_000_000
"""Of all texts together: 36 MB of Chinese, and 400 characters each for the most documents."""
LEAST_OPENED = 100
"""Of a sample's documents, for a region to open. Below it there would be more regions than dots."""


@dataclass(frozen=True)
class Holding:
    """How much of the selection a page has room for."""

    selected: int
    documents: int
    longest: int
    """The characters that are kept of a text."""
    cut: int
    """The texts that are longer."""


def snapshot(scope: ExportScope) -> tuple[dict[str, object], Holding]:
    atlas = scope.mapped()
    contents = atlas.select().contents
    step = -(-len(scope.numbers) // MOST_DOCUMENTS)
    with watching.stage(None, 0, 0.05):
        lengths = [len(text) - text.index("\n") - 1 for text in atlas.texts(scope.numbers[::step])]
    longest = _longest(lengths)
    holding = Holding(len(scope.numbers), len(lengths), longest, sum(length > longest for length in lengths))
    dots = dict(zip(contents.number.tolist(), contents.dot.tolist(), strict=True))
    with watching.stage(None, 0.05, 0.3):
        documents, index_of = _documents(scope, step, longest, dots)
        wholes = _wholes(scope) if atlas.unit != "document" and step == 1 else {}
    for document in documents if wholes else ():
        del document["text"]
    # A region's members are originals, which a reprint may have to stand in for.
    members: defaultdict[int, list[int]] = defaultdict(list)
    for id, number in atlas.all_members():
        if (dot := dots.get(number)) in index_of:
            members[id].append(index_of[dot])
    ids = _reached(atlas.tree, members, 1 if step == 1 else LEAST_OPENED)
    for document in documents if step > 1 else ():
        lineage = atlas.tree.lineage(document["region"])
        document["region"] = next((id for id in reversed(lineage) if id in ids), None)
    shown = {phrase for document in documents for phrase in document["keyphrases"]}
    merged = PhraseCounter([key for key, phrase in atlas.aliases.items() if phrase in shown], {})
    with watching.stage(None, 0.3, 0.3):
        held = set().union(*merged.held_by(atlas.texts(scope.numbers[::step] if atlas.aliases else [])))
    aliases = [(key, phrase) for key, phrase in atlas.aliases.items() if key in held]
    # A region with none of these documents keeps its place on the map, but has no label and does not open.
    regions = list(atlas.regions_with(sorted(ids)))
    regions = [region if members[region.id] else replace(region, label_phrases=()) for region in regions]
    parents = {region.parent for region in regions}
    # The evidence counts the whole map's documents, and would be wrong beside a part's sizes.
    if any(len(members[region.id]) < region.size for region in regions):
        regions = [replace(region, evidence=()) for region in regions]
    inside = _narrowing(scope)
    return {
        "name": names.read(atlas.folder),
        "day": date.today().isoformat(),
        "terms": scope.terms(),
        "holding": asdict(holding),
        "unit": atlas.unit,
        "drawing": atlas.drawing,
        "width": atlas.width,
        "height": atlas.height,
        "regions": [
            payloads.region_payload(region, region.id in parents)
            | {"size": len(members[region.id]), "whole": region.size, "members": members[region.id]}
            for region in regions
        ],
        "documents": documents,
        "wholes": [(id, text, find_clutter(text)) for id, text in wholes.items()],
        "searched": list(contents.searched),
        "summaries": _summaries(atlas, regions, inside, {document["id"] for document in documents}),
        "leading": {
            region.id: [vars(leading) for leading in leading_values(inside(region.id))] for region in regions
        },
        "tables": _tables(scope),
        "aliases": aliases,
        "folds": _folds(),
        "hints": _hints(),
    }, holding


def _reached(tree: RegionTree, members: Mapping[int, Sequence[int]], least: int) -> set[int]:
    """Give the top level, and the parts of each region that has at least so many members in the page."""
    found = tree.children(None)
    for id in found:
        if len(members[id]) >= least:
            found.extend(tree.children(id))
    return set(found)


def _narrowing(scope: ExportScope) -> Callable[[int | None], Selected]:
    """Give a region → the selection in it. Each is cut from its parent's, and not from all rows."""

    @cache
    def inside(id: int | None) -> Selected:
        return scope.selected if id is None else inside(scope.atlas.tree.parent[id]).within(id)

    return inside


def _summaries(
    atlas: Atlas, regions: Sequence[Region], inside: Callable[[int], Selected], held: set[str]
) -> dict[int, dict[str, Any]]:
    """Give each region → its summary. A citation opens its whole text, if that is in the page's sample."""
    summaries = {}
    for done, region in enumerate(regions):
        watching.advance(0.3 + 0.6 * done / len(regions))
        found = summaries[region.id] = asdict(summary(atlas, inside(region.id), region))
        written = found["by_model"]["citations"] if found["by_model"] else ()
        for citation in (*(quote["citation"] for quote in found["quotes"]), *written):
            citation["place"] = citation["id"] if citation["id"] in held else None
    return summaries


def _tables(scope: ExportScope) -> list[dict[str, object]]:
    """Give the tables of regions and of themes, with their notes in both languages."""
    columns = [periods(scope.selected).axis.unit, *telling_columns(scope)]
    tables = crosstabs(scope, "regions", columns) + crosstabs(scope, "themes", columns)
    return [
        payloads.table(table)
        | {"notes": {"en": table.notes(), "zh": [note.worded("zh") for note in table.notes()]}}
        for table in tables
    ]


def _longest(lengths: Sequence[int]) -> int:
    """The greatest length to which the texts can be cut to fit. Short texts leave room for long ones."""
    limits = range(max(lengths) + 1)
    return bisect_right(limits, MOST_CHARACTERS, key=lambda limit: sum(min(limit, n) for n in lengths)) - 1


def _wholes(scope: ExportScope) -> dict[str, str]:
    """Give the id of each document → the text in which its passages are read, or nothing if there is no room."""
    wholes, room = {}, MOST_CHARACTERS
    for record in scope.documents():
        wholes[record.document.id], room = record.document.text, room - len(record.document.text)
        if room < 0:
            return {}
    return wholes


def _documents(
    scope: ExportScope, step: int, longest: int, dots: dict[int, int]
) -> tuple[list[dict[str, Any]], dict[int | None, int]]:
    """Give the documents or passages, and each dot → the index of its original, or else of its first reprint here."""
    documents: list[dict[str, Any]] = []
    dot_of: dict[int | None, int] = {}
    for index, record in enumerate(scope.records(step)):
        document = record.document
        original = dots.get(record.number, -record.number)
        if not record.duplicate_of or original not in dot_of:
            dot_of[original] = index
        cells = scope.selected.contents.values_of(document_of(record.number))
        documents.append(
            {field: getattr(document, field) for field in ("title", "url", "date", "source", "vanished")}
            | {
                "id": record.id,
                "region": record.region,
                "x": record.x and round(record.x, 3),
                "y": record.y and round(record.y, 3),
                "text": record.text[:longest],
                "clutter": [piece for piece in find_clutter(record.text) if piece.end <= longest],
                "characters": record.end - record.start,
                "keyphrases": record.keyphrases,
                "columns": cells,
                "themes": scope.themes_of(record),
                "joined": {
                    name: cell for name, cell in document.columns.items() if cells.get(name, [cell]) != [cell]
                },
                "duplicateOf": original,
            }
            | (_passage(record) if record.stretch else {})
        )
    for index, entry in enumerate(documents):
        dot = dot_of[entry["duplicateOf"]]
        entry["duplicateOf"] = None if dot == index else documents[dot]["id"]
    return documents, dot_of


def _passage(record: Record) -> dict[str, object]:
    return {"of": record.document.id, "stretch": record.stretch, "isLater": record.is_later}


def _hints() -> dict[str, dict[str, str]]:
    """Word what a query or a date can be refused with, as the page has no server to do that."""
    hints = [
        Message("search.too_long", most=query.LONGEST),
        Message("search.too_deep", most=query.DEEPEST),
        Message("search.not_a_date", text="{text}"),
        *map(Message, ("search.only_quotes", "search.not_beside_or", "search.open_bracket")),
    ]
    return {hint.code.removeprefix("search."): {"en": hint, "zh": hint.worded("zh")} for hint in hints}


@cache
def _folds() -> tuple[str, str]:
    """Every character that folds to another, and what it folds to, so that the page matches as Python does."""
    # No later plane has letters.
    assigned = "".join(c for c in map(chr, range(0x40000)) if unicodedata.category(c)[0] != "C")
    simplify(assigned)  # from which `fold` learns them all at once
    changing = "".join(c for c, key in zip(assigned, fold(assigned), strict=True) if key != c)
    return changing, fold(changing)
