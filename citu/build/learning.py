"""Decide whether a build folds the changes into what the last one learnt, or learns from all documents anew."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from citu.build import cache, history
from citu.build.before_build import Input
from citu.build.cache import Cache
from citu.build.dots import Dots, dots_of
from citu.build.embeddings import identity
from citu.model.messages import Message
from citu.model.settings import BuildSettings
from citu.store import builds
from extraction.folding import fold
from extraction.settings import ExtractionSettings
from extraction.subjects import Gathered
from extraction.updating import SAMPLE_CHARACTERS, SAMPLE_TEXTS, Known
from somap import History, Learnt

VERSION = 1
"""Of what is learnt. Raise it with any change after which old and new vectors or phrases would not compare."""
MOST_CHANGES = 0.2
"""As a share of the texts that were learnt from. The manual calls it a fifth."""
SAMPLES = 5
"""A collection no larger than this many of an update's samples is as quickly read whole."""


@dataclass(frozen=True)
class Update:
    """A build that reads only what has changed."""

    cache: Cache
    dots: Dots
    known: Known
    past: History
    """By text."""
    changes: int


def is_small(texts: int, characters: int) -> bool:
    return texts <= SAMPLES * SAMPLE_TEXTS and characters <= SAMPLES * SAMPLE_CHARACTERS


def plan(
    database: sqlite3.Connection, folder: Path, given: Input, settings: BuildSettings, keep: Sequence[str]
) -> Update | Message | None:
    """Give the update, or else why citu learns anew. A first map and one that is to be fresh need no reason."""
    last = builds.current(database)
    if last is None or settings.fresh:
        return None
    if (kept := cache.load(folder)) is None or kept.build != last.folder:
        return Message("learning.nothing_kept")
    if kept.method != _method(settings) or settings.unit not in ("auto", last.unit):
        return Message("learning.other_settings")
    dots = dots_of(given, last.unit)
    numbers, digests = dots.identities()
    known = _known(kept, numbers, digests, set(kept.keep) ^ set(map(fold, keep)))
    changes = max(np.count_nonzero(known.row < 0), len(kept.row) - np.count_nonzero(known.row >= 0))
    lengths = accumulate(len(dots.texts[text]) for text in np.flatnonzero(known.row < 0).tolist())
    is_much = kept.changes + changes > MOST_CHANGES * kept.learnt_from
    if is_much or any(length > settings.shard_characters for length in lengths):  # an update is one shard
        return Message("learning.much_changed")
    if (past := history.to_grow(database, settings, last.unit, numbers, digests)) is None:
        return Message("learning.other_settings")
    return Update(kept, dots, known, past, int(changes))


def to_keep(
    build: str,
    settings: BuildSettings,
    extraction: ExtractionSettings,
    dots: Dots,
    gathered: Gathered,
    learnt: Learnt,
    update: Update | None,
) -> Cache | None:
    """Give what the next build needs of this one, if that is worth keeping."""
    subjects, vectors, features = gathered.subjects, gathered.vectors, learnt.basis.features
    if is_small(len(gathered.originals), len(subjects.letters.symbols)):
        return None
    numbers, digests = dots.identities()
    return Cache(
        build,
        _method(settings),
        list(map(fold, extraction.keep)),
        update.cache.learnt_from if update else len(numbers),
        update.cache.changes + update.changes if update else 0,
        np.array(numbers),
        np.array(digests, "S"),
        gathered.originals,
        gathered.row,
        subjects,
        [vectors.names[feature] for feature in features.tolist()],
        vectors.weights[features],
        replace(learnt, basis=replace(learnt.basis, features=np.arange(len(features)))),
    )


def _method(settings: BuildSettings) -> str:
    model = settings.embeddings and identity(settings.embeddings)
    return json.dumps(
        [VERSION, settings.method, settings.stop_words, model, settings.seed, settings.shard_characters]
    )


def _known(kept: Cache, numbers: Sequence[int], digests: Sequence[str], phrases: set[str]) -> Known:
    """Match today's texts with the cache's. Those that hold one of the phrases are to be read again."""
    _, then, now = np.intersect1d(kept.numbers, numbers, return_indices=True)
    is_same = kept.digests[then] == np.array(digests, "S")[now]
    text_now, row = np.full(len(kept.numbers), -1), np.full(len(numbers), -1)
    text_now[then[is_same]] = now[is_same]
    originals = text_now[kept.originals]
    originals[np.diff(kept.subjects.letters.count(sorted(phrases)).indptr) > 0] = -1
    # A row stands for its original's words, so the reprints of one that has gone are read.
    row[now[is_same]] = np.where(originals[kept.row] < 0, -1, kept.row)[then[is_same]]
    return Known(kept.subjects, kept.names, kept.weights, originals, row)
