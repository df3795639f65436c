"""From any number of texts to all that a map needs of them.

Up to SHARD characters are one corpus, and every count is exact. More are dealt out at random into shards.
Each shard is a sample in which phrases are discovered and ranked; those that several documents are about
are then counted everywhere. Shards depend on the texts alone, so it does not matter who works on them.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from extraction.arrays import Ints
from extraction.corpus import Corpus
from extraction.duplicates import find_originals, sketch
from extraction.folding import fold
from extraction.keyphrases import Phrase
from extraction.methods import extract
from extraction.settings import ExtractionSettings
from extraction.vectors import Features, count_phrases, describe

Run = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`, but free to do the work elsewhere."""


@dataclass(frozen=True)
class Analysis:
    """Of the texts that repeat no earlier one. Each has a row, and rows do not follow the texts' order."""

    originals: Ints
    """Row → its text."""
    row: Ints
    """Text → its original's row."""
    phrases: list[Phrase]
    keyphrases: list[str]
    """Row → its key phrases as it spells them, best first, a line each."""
    features: Features


@dataclass(frozen=True)
class _Shard:
    sketches: Ints
    analysis: Analysis


def analyse(texts: Sequence[str], settings: ExtractionSettings, run: Run = map) -> Analysis:
    members = deal_out(texts, settings.shard_characters)
    dealt = ([texts[index] for index in indices.tolist()] for indices in members)
    shards: list[_Shard] = list(run(partial(_analyse_shard, settings=settings), dealt))
    return shards[0].analysis if len(shards) == 1 else _merge(texts, members, shards, run)


def deal_out(texts: Sequence[str], shard_characters: int) -> list[Ints]:
    """Shard → its texts, in their order. Equal texts meet in one shard."""
    shards = -(-sum(map(len, texts)) // shard_characters)
    if shards <= 1:
        return [np.arange(len(texts))]
    shard = np.array([zlib.crc32(text.encode(errors="replace")) % shards for text in texts])
    return [np.flatnonzero(shard == number) for number in np.unique(shard)]


def _analyse_shard(texts: Sequence[str], settings: ExtractionSettings) -> _Shard:
    corpus = Corpus(texts)
    sketches = sketch(corpus)
    original = find_originals(sketches)
    # Sorted, so that the order in which documents arrived changes nothing.
    originals = np.array(sorted(np.unique(original).tolist(), key=texts.__getitem__))
    corpus = corpus.select(originals)
    extraction = extract(corpus, settings)
    keyphrases = ["\n".join(key.text for key in keys) for keys in extraction.keyphrases]
    rows = _rows(originals, len(texts))[original]
    return _Shard(
        sketches[originals],
        Analysis(originals, rows, extraction.phrases, keyphrases, describe(corpus, extraction)),
    )


def _rows(originals: Ints, texts: int) -> Ints:
    row = np.full(texts, -1)
    row[originals] = np.arange(len(originals))
    return row


def _merge(texts: Sequence[str], members: list[Ints], shards: list[_Shard], run: Run) -> Analysis:
    """Empties `shards` as it goes, so that the vectors are not held twice for long."""
    original = np.empty(len(texts), np.int64)
    found = [indices[shard.analysis.originals] for indices, shard in zip(members, shards, strict=True)]
    for indices, own, shard in zip(members, found, shards, strict=True):
        original[indices] = own[shard.analysis.row]
    candidates = np.concatenate(found)
    order = np.argsort(candidates)
    across = np.arange(len(texts))
    across[candidates[order]] = candidates[order][
        find_originals(np.vstack([s.sketches for s in shards])[order])
    ]
    original = across[original]

    phrases = _shared_phrases([shard.analysis for shard in shards])
    phrase_columns = {fold(phrase.text): column for column, phrase in enumerate(phrases)}
    names = sorted({name for shard in shards for name in shard.analysis.features.names})
    feature_columns = {name: column for column, name in enumerate(names)}
    keyphrases, vectors, salience, kept = [], [], [], []
    for own in found:
        part = shards.pop(0).analysis
        rows = np.flatnonzero(original[own] == own)
        kept.append(own[rows])
        keyphrases += [part.keyphrases[row] for row in rows.tolist()]
        vectors.append(_renamed(part.features.vectors[rows], part.features.names, feature_columns))
        salience.append(
            _renamed(part.features.salience[rows], [fold(p.text) for p in part.phrases], phrase_columns)
        )

    count = partial(_count_shard, phrases="\n".join(phrase.text for phrase in phrases))
    occurrences = sparse.vstack(
        list(run(count, ([texts[index] for index in own.tolist()] for own in kept))), "csr"
    )
    totals = (np.bincount(occurrences.indices, weights, len(phrases)) for weights in (occurrences.data, None))
    phrases = [
        phrase._replace(frequency=int(frequency), documents=int(documents))
        for phrase, frequency, documents in zip(phrases, *totals, strict=True)
    ]
    originals = np.concatenate(kept)
    features = Features(sparse.vstack(vectors, "csr"), names, occurrences, sparse.vstack(salience, "csr"))
    return Analysis(originals, _rows(originals, len(texts))[original], phrases, keyphrases, features)


def _shared_phrases(parts: Sequence[Analysis]) -> list[Phrase]:
    """The key phrases of two documents or more, each spelled and measured as where it is commonest."""
    commonest: dict[str, Phrase] = {}
    scores: dict[str, float] = {}
    about: Counter[str] = Counter()
    for part in parts:
        documents = np.bincount(part.features.salience.indices, minlength=len(part.phrases))
        for phrase, number in zip(part.phrases, documents.tolist(), strict=True):
            key = fold(phrase.text)
            about[key] += number
            scores[key] = scores.get(key, 0) + phrase.score
            if phrase.frequency > commonest.setdefault(key, phrase).frequency:
                commonest[key] = phrase
    least = 2 if max(about.values(), default=0) > 1 else 1
    return [phrase._replace(score=scores[key]) for key, phrase in commonest.items() if about[key] >= least]


def _count_shard(texts: Sequence[str], phrases: str) -> sparse.csr_array:
    return count_phrases(Corpus(texts), phrases.split("\n") if phrases else [])


def _renamed(matrix: sparse.csr_array, names: Sequence[str], columns: dict[str, int]) -> sparse.csr_array:
    """The matrix with each column moved to that of its name, or dropped if the name has none."""
    column = np.array([columns.get(name, -1) for name in names], np.int32)[matrix.indices]
    renamed = sparse.csr_array(
        (matrix.data * (column >= 0), np.maximum(column, 0), matrix.indptr), (matrix.shape[0], len(columns))
    )
    renamed.eliminate_zeros()
    return renamed
