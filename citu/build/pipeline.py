"""The pipeline: stored documents → originals, phrases and vectors → map → a stored build."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from citu.atlas.writing import Results
from citu.build import cache, history, learning, units
from citu.build.before_build import Input, read_input
from citu.build.dots import Dots, dots_of
from citu.build.embeddings import embed
from citu.build.memory import affordable_processes
from citu.build.saving import save
from citu.build.workers import workers
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.passages import Reason
from citu.model.settings import BuildSettings, Progress
from citu.store import builds, documents
from extraction.analysis import Run, analyse
from extraction.arrays import Floats
from extraction.folding import fold
from extraction.settings import ExtractionSettings
from extraction.subjects import Gathered, gather_subjects
from extraction.updating import fold_in
from extraction.users_lists import without_stop_words
from somap import History, Learnt, MapSettings, Vocabulary, draw_map


@dataclass(frozen=True)
class _Found:
    """What the map is drawn from."""

    dots: Dots
    reason: Reason
    gathered: Gathered
    past: History | None
    """By row."""
    learnt: Learnt | None = None
    workers: Callable[[], AbstractContextManager[Run | None]] = nullcontext


def build(
    database: sqlite3.Connection,
    folder: Path,
    settings: BuildSettings,
    progress: Progress,
    scheduler: str | None,
) -> None:
    database.execute("BEGIN")  # the documents of one moment, also while a crawl runs
    with database:
        if not documents.count(database):
            raise UserError("build.no_documents", folder=folder)
        given = read_input(database)
        extraction = replace(settings.extraction(), keep=[*settings.extraction().keep, *given.phrases])
        plan = learning.plan(database, folder, given, settings, extraction.keep)
        if isinstance(plan, learning.Update):
            found = _fold_in(database, plan, extraction, progress)
        else:
            found = _learn(database, folder, given, settings, extraction, progress, scheduler, plan)
        embeddings = _embeddings(folder, settings, found, progress)

    progress(Message("build.drawing"), 0.65)
    dots, (originals, row, subjects, vectors) = found.dots, found.gathered
    if found.past is None and (settings.regions or 0) > len(originals):
        raise UserError("build.too_many_regions", regions=settings.regions, documents=len(originals))
    matrices = subjects.held(), subjects.about(), subjects.within
    vocabulary = Vocabulary(subjects.keys, *matrices, subjects.naming, subjects.silent)
    wishes = MapSettings(settings.regions, settings.seed)
    with found.workers() as run:  # new ones, as those that found the phrases would keep their memory
        topic_map = draw_map(vectors.blocks, vocabulary, wishes, found.past, embeddings, run, found.learnt)

    progress(Message("build.saving"), 0.95)
    mapped = np.asarray(dots.identities()[0])[originals]
    placed = dots.numbers, dots.digests, row[np.asarray(dots.text_of)], mapped
    results = Results(*placed, subjects, topic_map, given.absorbed, dots.excluded, dots.unit, dots.cuts)
    name, update = builds.new_name(), plan if isinstance(plan, learning.Update) else None
    kept = learning.to_keep(name, settings, extraction, dots, found.gathered, topic_map.learnt, update)
    with cache.replacing(folder, kept):
        save(database, folder, name, results, settings, found.reason, fresh=found.past is None)


def _fold_in(
    database: sqlite3.Connection, update: learning.Update, extraction: ExtractionSettings, progress: Progress
) -> _Found:
    progress(Message("learning.folding_in", texts=update.changes), 0.05)
    keywords = partial(_keywords, database, update.dots, extraction)
    gathered, former = fold_in(update.known, update.dots.texts, keywords, extraction)
    last = builds.current(database)
    assert last
    past = update.past.only(gathered.originals)
    return _Found(update.dots, last.unit_reason, gathered, past, update.cache.map.only(former))


def _learn(
    database: sqlite3.Connection,
    folder: Path,
    given: Input,
    settings: BuildSettings,
    extraction: ExtractionSettings,
    progress: Progress,
    scheduler: str | None,
    why: Message | None,
) -> _Found:
    """Read all texts. `why` says why an update would not do."""
    lengths = np.fromiter(map(len, given.texts), np.int64, len(given.numbers))
    characters = int(lengths.sum())
    affordable = partial(affordable_processes, characters, settings.shard_characters, remote=bool(scheduler))
    affordable(len(lengths))  # which refuses before any text is cut
    dots, reason = _dots(database, given, settings, lengths)
    start = partial(workers, affordable(len(dots.texts)), scheduler)
    if why and learning.is_small(len(dots.texts), characters):
        why = Message("learning.small")
    finding = partial(progress, why or Message("build.finding_phrases"))
    finding(0.05)
    jobs = 2 * -(-characters // settings.shard_characters)
    with start() as run:
        analysis = analyse(dots.texts, extraction, _reporting(run or map, jobs, finding), folder)
    if not analysis.phrases:
        raise UserError("build.no_phrases", documents=len(given.numbers))
    gathered = gather_subjects(analysis, dots.texts, partial(_keywords, database, dots, extraction))
    past = history.to_grow(database, settings, dots.unit, *dots.identities())
    return _Found(dots, reason, gathered, past and past.only(gathered.originals), workers=start)


def _keywords(
    database: sqlite3.Connection, dots: Dots, extraction: ExtractionSettings, texts: Sequence[int]
) -> list[Sequence[str]]:
    numbers, stop_words = (
        [dots.numbers[dots.firsts[text]] for text in texts],
        list(map(fold, extraction.stop_words)),
    )
    keywords = documents.read_keywords(database, numbers)
    return [
        without_stop_words(keywords[number], stop_words) if number in keywords else () for number in numbers
    ]


def _embeddings(folder: Path, settings: BuildSettings, found: _Found, progress: Progress) -> Floats | None:
    """Give those of the texts that were read, if a model is to be used."""
    originals, unread = found.gathered.originals, len(found.learnt.som.node) if found.learnt else 0
    if not settings.embeddings or unread == len(originals):
        return None
    texts, step = (
        [found.dots.texts[index] for index in originals[unread:].tolist()],
        Message("build.embedding"),
    )
    return embed(
        texts, settings.embeddings, folder / builds.FOLDER / builds.EMBEDDINGS, partial(progress, step)
    )


def _reporting(run: Run, jobs: int, progress: Callable[[float], None]) -> Run:
    done = 0

    def reporting(job: Callable[[Any], Any], inputs: Iterable[Any]) -> Iterator[Any]:
        nonlocal done
        for result in run(job, inputs):
            done += 1
            progress(0.05 + 0.6 * min(done / jobs, 1))
            yield result

    return reporting


def _dots(
    database: sqlite3.Connection, given: Input, settings: BuildSettings, lengths: np.ndarray
) -> tuple[Dots, Reason]:
    """Give what is to be placed, and why it has its unit. A map that is grown keeps the one that it has."""
    if settings.unit != "auto":
        return dots_of(given, settings.unit), "asked"
    (unit, reason), last = units.choose(given.texts, lengths), builds.current(database)
    if last and last.unit != unit and not settings.fresh:
        kept = dots_of(given, last.unit)
        if history.to_grow(database, settings, kept.unit, kept.numbers, kept.digests):
            return kept, "kept"
    return dots_of(given, unit), reason
