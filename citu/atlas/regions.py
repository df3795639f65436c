"""Read a build's regions, with what a language model said of them."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from citu.atlas.tables import AMONG, Tables, to_json
from citu.atlas.tree import RegionTree
from citu.model.edits import ModelAnswer
from citu.model.views import REMAINDERS, Evidence, Region


@lru_cache(maxsize=4)
def read_tree(tables: Tables) -> RegionTree:
    with tables.connect() as database:
        return RegionTree(database.execute("SELECT id, parent FROM built.regions ORDER BY id"))


def read_answers(tables: Tables) -> dict[int, ModelAnswer]:
    """Give a region → what a language model said of it, without the name if the user has given one."""
    with tables.connect() as database:
        rows = database.execute("SELECT region, answer, region IN built.renamed FROM model_answers")
        return {
            region: ModelAnswer(**json.loads(answer) | ({"name": ""} if is_renamed else {}))
            for region, answer, is_renamed in rows
        }


def read_regions(tables: Tables, ids: Sequence[int], answers: Mapping[int, ModelAnswer]) -> list[Region]:
    """Read the regions that have these ids, in this order."""
    with tables.connect() as database:
        rows = database.execute(f"SELECT * FROM built.regions WHERE id {AMONG}", (to_json(ids),))
        found = {row["id"]: row for row in rows}
    return [_region(found[id], answers.get(id)) for id in ids if id in found]


def without(region: Region, phrases: frozenset[str]) -> Region:
    """Take phrases from a region. A label that loses all gets the next phrase that is left.

    A name that the user gave is not among its evidence, and stays.
    """
    gone = phrases.intersection(item.phrase for item in region.evidence)
    evidence = tuple(item for item in region.evidence if item.phrase not in gone)
    label = tuple(text for text in region.label_phrases if text not in gone)
    if region.label_phrases and not label:
        label = tuple(item.phrase for item in evidence[:1])
    return replace(region, label_phrases=label, evidence=evidence)


def _region(row: sqlite3.Row, by_model: ModelAnswer | None) -> Region:
    x, y = json.loads(row["anchor"])
    return Region(
        id=row["id"],
        parent=row["parent"],
        label_phrases=tuple(json.loads(row["label"])),
        size=row["size"],
        colour=row["colour"],
        outline=tuple(tuple(map(tuple, ring)) for ring in json.loads(row["outline"])),
        label_point=(x, y),
        evidence=tuple(Evidence(*item) for item in json.loads(row["evidence"])),
        neighbours=tuple(json.loads(row["neighbours"])),
        remainder=REMAINDERS[row["mixed"]],
        new=bool(row["new"]),
        by_model=by_model,
    )
