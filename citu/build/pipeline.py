"""The pipeline: stored documents → originals, phrases and vectors → map → a stored build."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from citu.build.embeddings import embed
from citu.build.memory import affordable_processes
from citu.build.workers import workers
from citu.corrections import edits, replay
from citu.corrections.absorbing import Absorbed
from citu.crawling.texts import settle
from citu.model.errors import UserError
from citu.model.settings import BuildSettings, Progress
from citu.store import builds, documents, history, results
from citu.store.database import transaction
from extraction.analysis import Run, analyse
from extraction.folding import fold
from somap import History, MapSettings, Vocabulary, draw_map

LEAST_OLD_SHARE = 0.15
"""A map of fewer of the documents than this says too little about the rest to be grown."""


def build(
    database: sqlite3.Connection,
    folder: Path,
    settings: BuildSettings,
    progress: Progress,
    scheduler: str | None,
) -> None:
    progress("Reading documents", 0.0)
    settle(database)  # a crawl that was stopped has not
    count, characters = documents.size(database)
    if not count:
        raise UserError(
            f"{folder} holds no documents yet. Gather some with `citu crawl URL` or `citu add FILE`."
        )
    processes = affordable_processes(characters, count, settings.shard_characters, remote=bool(scheduler))
    absorbed = Absorbed.read(database)
    numbers, digests, texts = absorbed.read_texts(database)

    with workers(processes, scheduler) as run:
        progress("Finding key phrases", 0.05)
        jobs = 2 * -(-characters // settings.shard_characters)
        analysis = analyse(texts, absorbed.extraction(settings), _reporting(run or map, jobs, progress))
        if not analysis.phrases:
            raise UserError(
                f"No phrase was found in the {len(numbers)} documents. They are kept: add more text."
            )
        originals = analysis.originals.tolist()
        embeddings = None
        if settings.embeddings:
            cache, wanted = folder / builds.FOLDER / builds.EMBEDDINGS, [texts[index] for index in originals]
            embeddings = embed(
                wanted, settings.embeddings, cache, lambda share: progress("Embedding documents", share)
            )
        del texts

        progress("Drawing the map", 0.65)
        features, mapped = analysis.features, [numbers[index] for index in originals]
        vocabulary = Vocabulary(
            [fold(phrase.text) for phrase in analysis.phrases], features.occurrences, features.salience
        )
        past = _history(database, settings, mapped, [digests[index] for index in originals])
        topic_map = draw_map(
            features.vectors, vocabulary, MapSettings(settings.regions, settings.seed), past, embeddings, run
        )

    progress("Saving", 0.95)
    with edits.lock(folder):
        builds.sweep(database, folder)  # what killed builds left may be the room that this one needs
        with builds.drafting(folder) as (place, draft):
            found = results.Results(
                numbers, digests, analysis.row, mapped, analysis.phrases, analysis.keyphrases, topic_map
            )
            results.write(draft, found)
            absorbed.write(draft)
            _save(place / builds.VECTORS, topic_map.vectors.astype(np.float16, order="C"))
        with builds.attached(database, place / builds.FILE_NAME):
            corrected = replay.carry_over(database, folder, place.name, fresh=past is None)
            with transaction(database):
                history.remember(database)
                builds.swap_in(
                    database, place.name, corrected, settings, fresh=past is None, drifted=topic_map.drifted
                )
        builds.sweep(database, folder)


def _save(file: Path, vectors: np.ndarray) -> None:
    """As `np.save`, which on a full disk raises an error with no number, or none at all."""
    with file.open("wb") as stream:
        np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(vectors))
        stream.write(vectors.data)


def _reporting(run: Run, jobs: int, progress: Progress) -> Run:
    done = 0

    def reporting(job: Callable[[Any], Any], inputs: Iterable[Any]) -> Iterator[Any]:
        nonlocal done
        for result in run(job, inputs):
            done += 1
            progress("Finding key phrases", 0.05 + 0.6 * min(done / jobs, 1))
            yield result

    return reporting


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
