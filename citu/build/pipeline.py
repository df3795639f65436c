"""The pipeline: stored documents → originals, phrases and vectors → map → a stored build."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from citu.atlas import writing
from citu.build import history, units
from citu.build.before_build import Input, read_input
from citu.build.dots import Dots, dots_of
from citu.build.embeddings import embed
from citu.build.memory import affordable_processes
from citu.build.workers import workers
from citu.corrections.replay import corrected
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.passages import Reason, document_of
from citu.model.settings import BuildSettings, Progress
from citu.store import builds, documents, edits
from citu.store import settings as stored_settings
from citu.store.database import transaction
from extraction.analysis import Run, analyse
from extraction.folding import fold
from extraction.subjects import Subjects, gather_subjects
from extraction.users_lists import without_stop_words
from somap import MapSettings, Vocabulary, draw_map


def build(
    database: sqlite3.Connection,
    folder: Path,
    settings: BuildSettings,
    progress: Progress,
    scheduler: str | None,
) -> None:
    count, characters = documents.size(database)
    if not documents.count(database):
        raise UserError("build.no_documents", folder=folder)
    affordable = partial(
        affordable_processes, shard_characters=settings.shard_characters, remote=bool(scheduler)
    )
    processes = affordable(characters, count)
    given = read_input(database)
    dots, reason = _dots(database, given, settings)
    if len(dots.texts) > count:  # each passage takes the room of a document
        processes = affordable(characters, len(dots.texts))
    with workers(processes, scheduler) as run:
        progress(Message("build.finding_phrases"), 0.05)
        jobs = 2 * -(-characters // settings.shard_characters)
        extraction = replace(settings.extraction(), keep=[*settings.extraction().keep, *given.phrases])
        analysis = analyse(dots.texts, extraction, _reporting(run or map, jobs, progress))
        if not analysis.phrases:
            raise UserError("build.no_phrases", documents=len(given.numbers))
        originals = analysis.originals.tolist()
        embeddings = None
        if settings.embeddings:
            cache, wanted = folder / builds.FOLDER / builds.EMBEDDINGS, [dots.texts[i] for i in originals]
            step = Message("build.embedding")
            embeddings = embed(wanted, settings.embeddings, cache, lambda share: progress(step, share))
        firsts = [dots.firsts[index] for index in originals]
        mapped, keywords = [dots.numbers[index] for index in firsts], documents.read_keywords(database)
        stop_words = list(map(fold, settings.stop_words))
        subjects = gather_subjects(
            analysis,
            [dots.texts[index] for index in originals],
            [without_stop_words(keywords.get(number, ()), stop_words) for number in mapped],
        )
        given.texts.clear()
        dots.texts.clear()

        progress(Message("build.drawing"), 0.65)
        past = history.to_grow(
            database, settings, dots.unit, mapped, [dots.digests[index] for index in firsts]
        )
        if past is None and (settings.regions or 0) > len(mapped):
            raise UserError("build.too_many_regions", regions=settings.regions, documents=len(mapped))
        topic_map = draw_map(
            subjects.vectors,
            _vocabulary(subjects),
            MapSettings(settings.regions, settings.seed),
            past,
            embeddings,
            run,
        )

    progress(Message("build.saving"), 0.95)
    row = analysis.row[np.asarray(dots.text_of)]
    found = (
        row,
        mapped,
        analysis.phrases,
        analysis.keyphrases,
        analysis.features.occurrences,
        topic_map,
        subjects.texts,
    )
    results = writing.Results(
        dots.numbers, dots.digests, *found, given.absorbed, dots.excluded, dots.unit, dots.cuts
    )
    _save(database, folder, results, settings, reason, fresh=past is None)


def _vocabulary(subjects: Subjects) -> Vocabulary:
    matrices = subjects.occurrences, subjects.salience, subjects.within
    return Vocabulary(list(map(fold, subjects.texts)), *matrices, subjects.naming, subjects.silent)


def _save(
    database: sqlite3.Connection,
    folder: Path,
    results: writing.Results,
    settings: BuildSettings,
    reason: Reason,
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
        seen = {*map(document_of, results.numbers), *map(document_of, results.excluded)}
        reprints = sum(cut.duplicate_of is not None for cut in results.cuts)
        row = builds.Build(
            number=0,
            folder=written.name,
            finished=datetime.now(UTC).isoformat(timespec="seconds"),
            documents=len(seen),
            duplicates=reprints if results.cuts else len(results.numbers) - len(results.originals),
            regions=sum(region.parent is None for region in regions),
            fresh=fresh,
            drifted=bool(results.topic_map.drifted),
            corrected=copy.name if copy else None,
            newest=max(seen),
            unit=results.unit,
            unit_reason=reason,
            dots=len(results.originals),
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


def _dots(database: sqlite3.Connection, given: Input, settings: BuildSettings) -> tuple[Dots, Reason]:
    """Give what is to be placed, and why it has its unit. A map that is grown keeps the one that it has."""
    if settings.unit != "auto":
        return dots_of(given, settings.unit), "asked"
    (unit, reason), last = units.choose(given.texts), builds.current(database)
    if last and last.unit != unit and not settings.fresh:
        kept = dots_of(given, last.unit)
        if history.to_grow(database, settings, kept.unit, kept.numbers, kept.digests):
            return kept, "kept"
    return dots_of(given, unit), reason
