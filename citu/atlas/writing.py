"""Write what a build found into its tables (build.sql)."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from json.encoder import encode_basestring
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from citu.atlas.tables import schema, to_json
from citu.model.passages import Stretch, Unit
from citu.store import builds
from extraction.arrays import Ints
from extraction.subjects import DOCUMENTS, Subjects
from somap import FRAME, Region, TopicMap

MOST_HOLDINGS = 10_000_000
"""Pairs of a text and a phrase that a build keeps: 40 MB, which each correction copies."""
_PIECE = 2**21


class StoredCut(NamedTuple):
    document: int
    digest: str
    duplicate_of: int | None
    stretches: dict[int, Stretch]


@dataclass(frozen=True)
class Results:
    numbers: Sequence[int]
    """The documents or passages, duplicates included."""
    digests: Sequence[str]
    row: Ints
    """Document → its original's index on the map."""
    originals: Ints
    """Index on the map → document number."""
    subjects: Subjects
    topic_map: TopicMap
    absorbed: Sequence[int]
    """The numbers of the edits that the build took in."""
    excluded: Collection[int]
    unit: Unit
    cuts: Sequence[StoredCut]
    """Each document's passages, unless it is the unit itself."""

    def label(self, region: Region) -> list[str]:
        return [self.subjects.texts[phrase] for phrase in region.label.phrases]

    @cached_property
    def outlines(self) -> list[str]:
        """Each region's, in JSON."""
        return [to_json(region.outline) for region in self.topic_map.regions]

    @cached_property
    def places(self) -> tuple[list[Any], ...]:
        """The first columns of the table `places`, up to `duplicate_of`, in the order of the documents' numbers."""
        deepest, order = np.empty(len(self.originals), np.int64), np.argsort(self.numbers)
        for region in self.topic_map.regions:  # children follow their parents
            deepest[region.members] = region.id
        numbers, row = np.asarray(self.numbers)[order], self.row[order]
        original = np.where(self.originals[row] == numbers, None, self.originals[row])  # type: ignore[call-overload]
        columns = deepest[row], *self.topic_map.points.round(4)[row].T, row, original
        digests = [self.digests[index] for index in order.tolist()]
        return numbers.tolist(), digests, *(column.tolist() for column in columns)


def write(project: Path, name: str, results: Results) -> Path:
    """Write a new build's folder. Nobody reads it until it is swapped in."""
    with builds.drafting(project, name) as (folder, draft):
        draft.executescript(schema())
        _fill(draft, results)
        with (folder / builds.VECTORS).open("wb") as stream:
            write_array(stream, results.topic_map.learnt.positions.own, half=True)
    return folder


def write_array(stream: IO[bytes], array: np.ndarray, *, half: bool) -> None:
    """Write a piece at a time, in half precision if asked. On a full disk, `np.save` names no cause."""
    kind, items = np.dtype(np.float16 if half else array.dtype), array.reshape(-1)
    header = {"descr": kind.str, "fortran_order": False, "shape": array.shape}
    np.lib.format.write_array_header_1_0(stream, header)
    for start in range(0, len(items), _PIECE):
        stream.write(np.ascontiguousarray(items[start : start + _PIECE], kind).view(np.uint8).data)


def _fill(draft: sqlite3.Connection, results: Results) -> None:
    subjects = results.subjects
    is_listed = subjects.figures[:, DOCUMENTS] > 0
    if (held := subjects.occurrences).nnz <= MOST_HOLDINGS:
        keys = "\n".join(
            [key if listed else "" for key, listed in zip(subjects.keys, is_listed.tolist(), strict=True)]
        )
        arrays = (array.astype("<i4", copy=False).data for array in (held.indptr, held.indices))
        draft.execute("INSERT INTO holdings VALUES (?, ?, ?)", (keys, *arrays))
    draft.executemany("INSERT INTO absorbed VALUES (?)", zip(results.absorbed))
    draft.executemany("INSERT INTO excluded VALUES (?)", zip(sorted(results.excluded)))
    cuts = (
        (*cut[:-1], results.unit, to_json([(number, *stretch) for number, stretch in cut.stretches.items()]))
        for cut in results.cuts
    )
    draft.executemany("INSERT INTO cuts VALUES (?, ?, ?, ?, ?)", cuts)
    topic_map = results.topic_map
    errors = topic_map.topographic_error, topic_map.quantisation_error
    draft.execute("INSERT INTO frame VALUES (?, ?, ?, ?)", (*FRAME, *errors))
    som = topic_map.learnt.som
    cells = np.column_stack([som.lattice, topic_map.distances]).round(4).tolist()
    draft.execute("INSERT INTO som VALUES (?, ?)", (to_json(cells), som.node.astype("<u2").tobytes()))
    draft.executemany("INSERT INTO regions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", _region_rows(results))
    members = (
        (region.id, str(results.originals[region.members].tolist()))
        for region in sorted(topic_map.regions, key=lambda region: region.id)
    )
    draft.executemany("INSERT INTO members SELECT ?, key, value FROM json_each(?)", members)
    keyphrases = (
        f"[{','.join(map(encode_basestring, subjects.keyphrases[row].splitlines()))}]"
        for row in results.places[5]
    )
    draft.executemany(
        "INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?)", zip(*results.places, keyphrases, strict=True)
    )
    listed = sorted(np.flatnonzero(is_listed).tolist(), key=subjects.keys.__getitem__)
    keys_and_texts = (map(column.__getitem__, listed) for column in (subjects.keys, subjects.texts))
    methods = map(subjects.methods.__getitem__, listed)
    draft.executemany(  # SQLite stores NaN as NULL, and whole numbers as integers
        "INSERT OR IGNORE INTO phrases VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        zip(*keys_and_texts, *subjects.figures[listed].T.tolist(), methods, strict=True),
    )


def _region_rows(results: Results) -> Iterator[tuple[object, ...]]:
    phrases = results.subjects.texts
    for region, outline in zip(results.topic_map.regions, results.outlines, strict=True):
        evidence = [(phrases[phrase], inside, outside) for phrase, inside, outside in region.label.evidence]
        plain = len(region.members), region.colour, int(region.remainder), region.new
        lists = region.label_point, region.neighbours, evidence
        yield region.id, region.parent, to_json(results.label(region)), *plain, *map(to_json, lists), outline
