"""Write what a build found into its tables (build.sql)."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from extraction.arrays import Ints
from extraction.folding import fold
from extraction.keyphrases import Phrase
from somap import FRAME, Region, TopicMap


@dataclass(frozen=True)
class Results:
    numbers: Sequence[int]
    """The documents, duplicates included."""
    digests: Sequence[str]
    row: Ints
    """Document → its original's index on the map."""
    originals: Sequence[int]
    """Index on the map → document number."""
    phrases: Sequence[Phrase]
    keyphrases: Sequence[str]
    """Index on the map → its key phrases, a line each."""
    topic_map: TopicMap


def write(draft: sqlite3.Connection, results: Results) -> None:
    topic_map = results.topic_map
    errors = topic_map.topographic_error, topic_map.quantisation_error
    draft.execute("INSERT INTO frame VALUES (?, ?, ?, ?)", (*FRAME, *errors))
    regions = (_region_row(region, results.phrases) for region in topic_map.regions)
    draft.executemany("INSERT INTO regions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", regions)
    members = (
        (region.id, rank, results.originals[member])
        for region in sorted(topic_map.regions, key=lambda region: region.id)
        for rank, member in enumerate(region.members.tolist())
    )
    draft.executemany("INSERT INTO members VALUES (?, ?, ?)", members)
    draft.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _place_rows(results))
    phrases = ((fold(phrase.text), *phrase[:-1], " ".join(phrase.methods)) for phrase in results.phrases)
    draft.executemany(
        "INSERT OR IGNORE INTO phrases VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        sorted(phrases, key=lambda row: row[0]),
    )


def _region_row(region: Region, phrases: Sequence[Phrase]) -> tuple[object, ...]:
    label = [phrases[phrase].text for phrase in region.label.phrases]
    evidence = [(phrases[phrase].text, inside, outside) for phrase, inside, outside in region.label.evidence]
    plain = len(region.members), region.colour, region.mixed, region.new
    lists = region.label_point, region.neighbours, evidence, region.outline
    return region.id, region.parent, _json(label), *plain, *map(_json, lists)


def _place_rows(results: Results) -> Iterator[tuple[object, ...]]:
    deepest = np.empty(len(results.originals), np.int64)
    for region in results.topic_map.regions:  # children follow their parents
        deepest[region.members] = region.id
    points = results.topic_map.points.round(4)[results.row].tolist()
    for number, digest, row, region, point in zip(
        results.numbers,
        results.digests,
        results.row.tolist(),
        deepest[results.row].tolist(),
        points,
        strict=True,
    ):
        original = None if results.originals[row] == number else results.originals[row]
        yield number, digest, region, *point, row, original, _json(results.keyphrases[row].splitlines())


_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
