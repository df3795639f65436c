"""From any number of texts to all that a map needs of them.

Up to a shard's size the texts are one corpus, and every count is exact. More are dealt out at random into
shards. Each is a sample in which phrases are discovered and ranked; those that several documents are about
are then counted everywhere. Shards depend on the texts alone, so it does not matter who works on them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from extraction.arrays import Ints
from extraction.corpus import Corpus
from extraction.duplicates import find_originals, sketch
from extraction.keyphrases import Phrase
from extraction.methods import extract
from extraction.settings import ExtractionSettings
from extraction.shards import Columns, PhraseTally, deal_out, stack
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
    shards: Iterable[_Shard] = run(partial(_analyse_shard, settings=settings), dealt)
    return next(iter(shards)).analysis if len(members) == 1 else _merge(texts, members, shards, run)


def _analyse_shard(texts: Sequence[str], settings: ExtractionSettings) -> _Shard:
    # Sorted, so that the order in which documents arrived changes nothing.
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__))
    corpus = Corpus([texts[index] for index in order.tolist()])
    sketches = sketch(corpus)[np.argsort(order)]
    original = find_originals(texts, sketches)
    kept = np.flatnonzero(original[order] == order)
    originals, corpus = order[kept], corpus.only(kept)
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


def _merge(texts: Sequence[str], members: list[Ints], shards: Iterable[_Shard], run: Run) -> Analysis:
    """Of each shard, as it arrives, only arrays are kept: its phrases and names would outweigh them."""
    original = np.empty(len(texts), np.int64)
    names, tally = Columns(), PhraseTally()
    found, sketches, vectors, salience = [], [], [], []
    keyphrases: list[str] = []
    for indices, shard in zip(members, shards, strict=True):
        part = shard.analysis
        found.append(indices[part.originals])
        original[indices] = found[-1][part.row]
        sketches.append(shard.sketches)
        keyphrases += part.keyphrases
        vectors.append(names.align(part.features.vectors, part.features.names))
        salience.append(tally.add(part.phrases, part.features.salience))

    candidates = np.concatenate(found)
    order, across = np.argsort(candidates), np.arange(len(texts))
    rising = candidates[order]
    repeated = find_originals([texts[index] for index in rising.tolist()], np.vstack(sketches)[order])
    across[rising] = rising[repeated]
    original = across[original]
    kept = np.flatnonzero(original[candidates] == candidates)

    columns, phrases = tally.shared()
    count = partial(_count_shard, phrases="\n".join(phrase.text for phrase in phrases))
    counts = list(run(count, ([texts[index] for index in own.tolist()] for own in found)))
    occurrences = stack(counts, kept, len(phrases))
    totals = (
        np.bincount(occurrences.indices, weights, len(phrases)).astype(np.int64).tolist()
        for weights in (occurrences.data, None)
    )
    phrases = [
        phrase._replace(frequency=frequency, documents=documents)
        for phrase, frequency, documents in zip(phrases, *totals, strict=True)
    ]
    features = Features(
        stack(vectors, kept, len(names)),
        list(names),
        occurrences,
        stack(salience, kept, len(tally))[:, columns],
    )
    originals, own_keyphrases = candidates[kept], [keyphrases[row] for row in kept.tolist()]
    return Analysis(originals, _rows(originals, len(texts))[original], phrases, own_keyphrases, features)


def _count_shard(texts: Sequence[str], phrases: str) -> sparse.csr_array:
    return count_phrases(Corpus(texts), phrases.split("\n") if phrases else [])
