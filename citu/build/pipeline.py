"""The pipeline: stored documents → originals, phrases and vectors → map → a stored build."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from citu.atlas import writing
from citu.build import history
from citu.build.before_build import read_input
from citu.build.embeddings import embed
from citu.build.memory import affordable_processes
from citu.build.workers import workers
from citu.corrections.replay import corrected
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.settings import BuildSettings, Progress
from citu.store import builds, documents, edits
from citu.store import settings as stored_settings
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
    count, characters = documents.size(database)
    if not count:
        raise UserError("build.no_documents", folder=folder)
    processes = affordable_processes(characters, count, settings.shard_characters, remote=bool(scheduler))
    given = read_input(database)
    with workers(processes, scheduler) as run:
        progress(Message("build.finding_phrases"), 0.05)
        jobs = 2 * -(-characters // settings.shard_characters)
        extraction = replace(settings.extraction(), keep=[*settings.keep, *given.phrases])
        analysis = analyse(given.texts, extraction, _reporting(run or map, jobs, progress))
        if not analysis.phrases:
            raise UserError("build.no_phrases", documents=len(given.numbers))
        originals = analysis.originals.tolist()
        embeddings = None
        if settings.embeddings:
            cache, wanted = folder / builds.FOLDER / builds.EMBEDDINGS, [given.texts[i] for i in originals]
            step = Message("build.embedding")
            embeddings = embed(wanted, settings.embeddings, cache, lambda share: progress(step, share))
        given.texts.clear()

        progress(Message("build.drawing"), 0.65)
        features, mapped = analysis.features, [given.numbers[index] for index in originals]
        vocabulary = Vocabulary(
            [fold(phrase.text) for phrase in analysis.phrases], features.occurrences, features.salience
        )
        past = _history(database, settings, mapped, [given.digests[index] for index in originals])
        if past is None and (settings.regions or 0) > len(mapped):
            raise UserError("build.too_many_regions", regions=settings.regions, documents=len(mapped))
        topic_map = draw_map(
            features.vectors, vocabulary, MapSettings(settings.regions, settings.seed), past, embeddings, run
        )

    progress(Message("build.saving"), 0.95)
    found = analysis.row, mapped, analysis.phrases, analysis.keyphrases, features.occurrences, topic_map
    results = writing.Results(given.numbers, given.digests, *found, given.absorbed, given.excluded)
    _save(database, folder, results, settings, fresh=past is None)


def _save(
    database: sqlite3.Connection,
    folder: Path,
    results: writing.Results,
    settings: BuildSettings,
    *,
    fresh: bool,
) -> None:
    """Write the build and its corrected copy, which has the edits made meanwhile too, and swap them in."""
    with builds.lock(folder):
        builds.sweep(database, folder)  # what killed builds left may be the room that this one needs
        written, made, last = (
            writing.write(folder, results),
            edits.read_all(database),
            builds.current(database),
        )
        drawing = None if fresh or last is None else builds.drawing(database, last.number)
        copy = corrected(folder, database, written, made, drawing) if made or results.absorbed else None
        regions = results.topic_map.regions
        row = builds.Build(
            number=0,
            folder=written.name,
            finished=datetime.now(UTC).isoformat(timespec="seconds"),
            documents=len(results.numbers) + len(results.excluded),
            duplicates=len(results.numbers) - len(results.originals),
            regions=sum(region.parent is None for region in regions),
            fresh=fresh,
            drifted=bool(results.topic_map.drifted),
            corrected=copy.name if copy else None,
            newest=max(max(results.numbers), max(results.excluded, default=0)),
        )
        next_region = max(
            0 if fresh else builds.next_region(database), *(region.id + 1 for region in regions)
        )
        with transaction(database):
            history.remember(database, results)
            stored_settings.write(database, settings)
            builds.swap_in(database, row, next_region)
        builds.sweep(database, folder)


def _reporting(run: Run, jobs: int, progress: Progress) -> Run:
    done = 0

    def reporting(job: Callable[[Any], Any], inputs: Iterable[Any]) -> Iterator[Any]:
        nonlocal done
        for result in run(job, inputs):
            done += 1
            progress(Message("build.finding_phrases"), 0.05 + 0.6 * min(done / jobs, 1))
            yield result

    return reporting


def _history(
    database: sqlite3.Connection, settings: BuildSettings, numbers: Sequence[int], digests: Sequence[str]
) -> History | None:
    """Give the map to grow, or None where it has to be drawn afresh."""
    last = builds.current(database)
    if last is None or settings.fresh:
        return None
    if settings.regions not in (None, last.regions, stored_settings.read(database).regions):
        return None
    past = history.recall(database, numbers, digests)
    return past if np.isfinite(past.points[:, 0]).mean() >= LEAST_OLD_SHARE else None
