"""Write what a build found into its tables (build.sql)."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from citu.atlas.tables import schema, to_json
from citu.model.passages import Stretch, Unit
from citu.store import builds
from extraction.arrays import Ints
from extraction.folding import fold
from extraction.keyphrases import Phrase
from somap import FRAME, Region, TopicMap

MOST_HOLDINGS = 10_000_000
"""Pairs of a text and a phrase that a build keeps: 40 MB, which each correction copies."""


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
    originals: Sequence[int]
    """Index on the map → document number."""
    phrases: Sequence[Phrase]
    keyphrases: Sequence[str]
    """Index on the map → its key phrases, a line each."""
    occurrences: sparse.csr_array
    """Index on the map × phrase: how often it stands there."""
    topic_map: TopicMap
    wording: Sequence[str]
    """A phrase of the map's labels → its text."""
    absorbed: Sequence[int]
    """The numbers of the edits that the build took in."""
    excluded: Collection[int]
    unit: Unit
    cuts: Sequence[StoredCut]
    """Each document's passages, unless it is the unit itself."""

    def label(self, region: Region) -> list[str]:
        return [self.wording[phrase] for phrase in region.label.phrases]

    def places(self) -> Iterator[tuple[int, str, int, float, float]]:
        """List each document's number, digest, deepest region, x and y."""
        deepest = np.empty(len(self.originals), np.int64)
        for region in self.topic_map.regions:  # children follow their parents
            deepest[region.members] = region.id
        x, y = self.topic_map.points.round(4)[self.row].T.tolist()
        return zip(self.numbers, self.digests, deepest[self.row].tolist(), x, y, strict=True)


def write(project: Path, results: Results) -> Path:
    """Write a new build's folder. Nobody reads it until it is swapped in."""
    with builds.drafting(project) as (folder, draft):
        draft.executescript(schema())
        _fill(draft, results)
        _save(folder / builds.VECTORS, results.topic_map.vectors.astype(np.float16, order="C"))
    return folder


def _save(file: Path, vectors: np.ndarray) -> None:
    """Save as `np.save` does, which on a full disk raises an error with no number, or none at all."""
    with file.open("wb") as stream:
        np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(vectors))
        stream.write(vectors.data)


def _fill(draft: sqlite3.Connection, results: Results) -> None:
    if (held := results.occurrences).nnz <= MOST_HOLDINGS:
        keys = fold("\n".join(phrase.text for phrase in results.phrases))
        arrays = (array.astype("<i4").tobytes() for array in (held.indptr, held.indices))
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
    cells = np.column_stack([topic_map.som.lattice, topic_map.distances]).round(4).tolist()
    draft.execute(
        "INSERT INTO som VALUES (?, ?)", (to_json(cells), topic_map.som.node.astype("<u2").tobytes())
    )
    regions = (_region_row(region, results) for region in topic_map.regions)
    draft.executemany("INSERT INTO regions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", regions)
    members = (
        (region.id, rank, results.originals[member])
        for region in sorted(topic_map.regions, key=lambda region: region.id)
        for rank, member in enumerate(region.members.tolist())
    )
    draft.executemany("INSERT INTO members VALUES (?, ?, ?)", members)
    draft.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _place_rows(results))
    phrases = (
        (fold(text), text, frequency, documents, score, mi, sig, " ".join(methods))
        for text, frequency, documents, score, mi, sig, methods, _ in results.phrases
    )
    draft.executemany(
        "INSERT OR IGNORE INTO phrases VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        sorted(phrases, key=lambda row: row[0]),
    )


def _region_row(region: Region, results: Results) -> tuple[object, ...]:
    label, phrases = results.label(region), results.wording
    evidence = [(phrases[phrase], inside, outside) for phrase, inside, outside in region.label.evidence]
    plain = len(region.members), region.colour, int(region.remainder), region.new
    lists = region.label_point, region.neighbours, evidence, region.outline
    return region.id, region.parent, to_json(label), *plain, *map(to_json, lists)


def _place_rows(results: Results) -> Iterator[tuple[object, ...]]:
    for place, row in zip(results.places(), results.row.tolist(), strict=True):
        original = None if results.originals[row] == place[0] else results.originals[row]
        yield *place, row, original, to_json(results.keyphrases[row].splitlines())
