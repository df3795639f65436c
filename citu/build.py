"""The pipeline: stored documents → phrases → vectors → map → a stored build."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from citu.errors import UserError
from citu.settings import BuildSettings, Progress
from citu.store import builds, documents
from citu.store.database import transaction
from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.keyphrases import Extraction
from extraction.methods import extract
from extraction.vectors import describe
from somap import MapSettings, TopicMap, Vocabulary, draw_map


def build(database: sqlite3.Connection, folder: Path, settings: BuildSettings, progress: Progress) -> None:
    progress("Reading documents", 0.0)
    texts = {number: document.full_text for number, document in documents.read_all(database)}
    if not texts:
        raise UserError(
            f"{folder} holds no documents yet. Gather some with `citu crawl URL` or `citu add FILE`."
        )
    corpus = Corpus(list(texts.values()))

    progress("Finding key phrases", 0.05)
    extraction = extract(corpus, settings.extraction())
    if not extraction.phrases:
        raise UserError(
            f"No Chinese phrase recurs in the {len(texts)} documents. They are kept: add more text."
        )

    progress("Describing documents", 0.35)
    features = describe(corpus, extraction)

    progress("Drawing the map", 0.6)
    keys = [fold(phrase.text) for phrase in extraction.phrases]
    vocabulary = Vocabulary(keys, features.occurrences, features.salience)
    topic_map = draw_map(features.vectors, vocabulary, MapSettings(settings.regions, settings.seed))

    progress("Saving", 0.95)
    with builds.drafting(folder) as (name, draft):
        _write(draft, list(texts), extraction, topic_map)
    with transaction(database):
        builds.swap_in(database, name, len(texts), len(topic_map.regions), settings)
    builds.sweep(database, folder)


def _write(
    draft: sqlite3.Connection, numbers: Sequence[int], extraction: Extraction, topic_map: TopicMap
) -> None:
    draft.execute("INSERT INTO frame VALUES (?, ?)", topic_map.grid.extent)
    points = topic_map.points.round(4).tolist()
    for region in topic_map.regions:
        label = [extraction.phrases[phrase].text for phrase in region.label]
        members = region.members.tolist()
        draft.execute(
            "INSERT INTO regions VALUES (?, NULL, ?, ?, ?, ?, ?)",
            (
                region.id,
                _json(label),
                len(members),
                region.colour,
                _json(region.outline),
                _json(region.anchor),
            ),
        )
        draft.executemany(
            "INSERT INTO members VALUES (?, ?, ?)",
            ((region.id, rank, numbers[member]) for rank, member in enumerate(members)),
        )
        draft.executemany(
            "INSERT INTO places VALUES (?, ?, ?, ?, ?)",
            (
                (
                    numbers[member],
                    region.id,
                    *points[member],
                    _json([k.text for k in extraction.keyphrases[member]]),
                )
                for member in members
            ),
        )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
