"""The pipeline: stored documents → originals → phrases → vectors → map → a stored build."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citu.embeddings import embed
from citu.errors import UserError
from citu.settings import BuildSettings, Progress
from citu.store import builds, documents, history, results
from citu.store.database import transaction
from extraction.corpus import Corpus
from extraction.duplicates import find_originals, sketch
from extraction.folding import fold
from extraction.methods import extract
from extraction.vectors import describe
from somap import History, MapSettings, Vocabulary, draw_map

LEAST_OLD_SHARE = 0.15
"""A map of fewer of the documents than this says too little about the rest to be grown."""


def build(database: sqlite3.Connection, folder: Path, settings: BuildSettings, progress: Progress) -> None:
    progress("Reading documents", 0.0)
    numbers, digests, texts = documents.read_texts(database)
    if not texts:
        raise UserError(
            f"{folder} holds no documents yet. Gather some with `citu crawl URL` or `citu add FILE`."
        )
    originals, row = _originals(texts)
    mapped = [numbers[index] for index in originals]
    texts = [texts[index] for index in originals]

    embeddings = None
    if settings.embeddings:
        cache = folder / builds.FOLDER / builds.EMBEDDINGS
        embeddings = embed(
            texts, settings.embeddings, cache, lambda share: progress("Embedding documents", share)
        )

    progress("Finding key phrases", 0.05)
    corpus = Corpus(texts)
    extraction = extract(corpus, settings.extraction())
    if not extraction.phrases:
        raise UserError(f"No phrase was found in the {len(numbers)} documents. They are kept: add more text.")

    progress("Describing documents", 0.5)
    features = describe(corpus, extraction)

    progress("Drawing the map", 0.6)
    vocabulary = Vocabulary(
        [fold(phrase.text) for phrase in extraction.phrases], features.occurrences, features.salience
    )
    past = _history(database, settings, mapped, [digests[index] for index in originals])
    topic_map = draw_map(
        features.vectors, vocabulary, MapSettings(settings.regions, settings.seed), past, embeddings
    )

    progress("Saving", 0.95)
    keyphrases = [[key.text for key in keys] for keys in extraction.keyphrases]
    with builds.drafting(folder) as (place, draft):
        results.write(
            draft, results.Results(numbers, digests, row, mapped, extraction.phrases, keyphrases, topic_map)
        )
        np.save(place / builds.VECTORS, topic_map.vectors.astype(np.float16))
    with builds.attached(database, place / builds.FILE_NAME), transaction(database):
        history.remember(database)
        builds.swap_in(database, place.name, settings, fresh=past is None, drifted=topic_map.drifted)
    builds.sweep(database, folder)


def _originals(texts: Sequence[str]) -> tuple[list[int], NDArray[np.int64]]:
    """The texts that repeat no earlier one, and for each text its original's place among them.

    They are sorted, so that the order in which documents arrived does not change the map.
    """
    original = find_originals(sketch(Corpus(texts)))
    originals = sorted(np.unique(original).tolist(), key=texts.__getitem__)
    place = np.empty(len(texts), np.int64)
    place[originals] = np.arange(len(originals))
    return originals, place[original]


def _history(
    database: sqlite3.Connection, settings: BuildSettings, numbers: Sequence[int], digests: Sequence[str]
) -> History | None:
    """The map to grow, or None where it has to be drawn afresh."""
    last = builds.current(database)
    if last is None or settings.fresh:
        return None
    if settings.regions not in (None, last.regions, builds.last_settings(database).regions):
        return None
    past = history.recall(database, numbers, digests)
    return past if np.isfinite(past.points[:, 0]).mean() >= LEAST_OLD_SHARE else None
