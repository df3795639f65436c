"""All that an exported page knows. `ui/web/export/offline-source.js` answers the app's questions from it."""

import json
import sqlite3
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cache
from itertools import islice
from typing import Any

from citu.exports.extract import Extract
from citu.search.facets import LONGEST_VALUE
from citu.selection import CATEGORY
from citu.ui import payloads
from extraction.folding import fold

MOST_DOCUMENTS = 30_000
"""As many dots as the app draws at once."""
MOST_CHARACTERS = 12_000_000
"""Of all texts together: 36 MB of Chinese, and 400 characters each for the most documents."""


@dataclass(frozen=True)
class Holding:
    """How much of the selection a page has room for."""

    selected: int
    documents: int
    longest: int
    """The characters that are kept of a text."""
    cut: int
    """The texts that are longer."""


def snapshot(extract: Extract) -> tuple[dict[str, object], Holding]:
    atlas = extract.mapped()
    step = -(-extract.count // MOST_DOCUMENTS)
    lengths = [len(text) for (text,) in islice(extract.rows("text"), 0, None, step)]
    longest = _longest(lengths)
    holding = Holding(extract.count, len(lengths), longest, sum(length > longest for length in lengths))
    rows = islice(extract.rows("documents.*, region, x, y, keyphrases, duplicate_of"), 0, None, step)
    documents, dot_of = _documents(rows, longest)
    members: dict[int, list[int]] = {region.id: [] for region in atlas.regions}
    with atlas.connect() as database:
        for id, number in database.execute(
            "SELECT region, document FROM built.members ORDER BY region, rank"
        ):
            if number in dot_of:
                members[id].append(dot_of[number])
        aliases = [tuple(row) for row in database.execute("SELECT key, phrase FROM built.aliases")]
    # A region with none of these documents keeps its place on the map, but does not open.
    regions = [region for region in atlas.regions if region.parent is None or members[region.parent]]
    parents = {region.parent for region in regions}
    # The evidence counts the whole map's documents, and would be wrong beside a part's sizes.
    if any(len(members[region.id]) < region.size for region in regions):
        regions = [replace(region, evidence=()) for region in regions]
    return {
        "name": extract.folder.resolve().name,
        "day": date.today().isoformat(),
        "terms": extract.terms(),
        "holding": asdict(holding),
        "width": atlas.width,
        "height": atlas.height,
        "regions": [
            payloads.region_payload(region, region.id in parents)
            | {"size": len(members[region.id]), "whole": region.size, "members": members[region.id]}
            for region in regions
        ],
        "documents": documents,
        "aliases": aliases,
        "folds": _folds(),
    }, holding


def _longest(lengths: Sequence[int]) -> int:
    """The greatest length to which the texts can be cut to fit. Short texts leave room for long ones."""
    limits = range(max(lengths) + 1)
    return bisect_right(limits, MOST_CHARACTERS, key=lambda limit: sum(min(limit, n) for n in lengths)) - 1


def _documents(rows: Iterable[sqlite3.Row], longest: int) -> tuple[list[dict[str, Any]], dict[int, int]]:
    """And for each original's number, the index of its dot: itself, or else its first reprint that is here."""
    documents: list[dict[str, Any]] = []
    dot_of: dict[int, int] = {}
    for index, row in enumerate(rows):
        original = row["duplicate_of"] or row["number"]
        if original == row["number"] or original not in dot_of:
            dot_of[original] = index
        cells = json.loads(row["columns"]) | {CATEGORY: row["category"]}
        documents.append(
            {field: row[field] for field in ("id", "title", "url", "date", "source", "vanished", "region")}
            | {axis: row[axis] and round(row[axis], 3) for axis in "xy"}
            | {
                "text": row["text"][:longest],
                "characters": len(row["text"]),
                "keyphrases": json.loads(row["keyphrases"] or "[]"),
                "columns": {
                    name: cell for name, cell in cells.items() if cell and len(cell) <= LONGEST_VALUE
                },
                "duplicateOf": original,
            }
        )
    for index, document in enumerate(documents):
        dot = dot_of[document["duplicateOf"]]
        document["duplicateOf"] = None if dot == index else documents[dot]["id"]
    return documents, dot_of


@cache
def _folds() -> tuple[str, str]:
    """Every character that folds to another, and what it folds to, so that the page matches as Python does."""
    assigned = (chr(code) for code in range(sys.maxunicode + 1))
    changing = "".join(c for c in assigned if unicodedata.category(c)[0] != "C" and fold(c) != c)
    return changing, fold(changing)
