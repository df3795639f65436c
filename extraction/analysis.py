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
from extraction.keyphrases import KeyPhrase, Phrase
from extraction.letters import Letters
from extraction.methods import extract
from extraction.settings import ExtractionSettings
from extraction.shards import FeatureColumns, PhraseTally, deal_out, stack
from extraction.vectors import Features, describe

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
    sketches: Ints
    """Row → what its reprints are known by."""


def analyse(texts: Sequence[str], settings: ExtractionSettings, run: Run = map) -> Analysis:
    members = deal_out(texts, settings.shard_characters)
    dealt = ([texts[index] for index in indices.tolist()] for indices in members)
    shards: Iterable[Analysis] = run(partial(_analyse_shard, settings=settings), dealt)
    return next(iter(shards)) if len(members) == 1 else _merge(texts, members, shards, run)


def in_fixed_order(texts: Sequence[str]) -> tuple[Corpus, Ints]:
    """Give the texts' corpus, and each of its documents' index among them. The order of arrival changes nothing."""
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__))
    return Corpus([texts[index] for index in order.tolist()]), order


def rows_of(originals: Ints, original: Ints) -> Ints:
    """Give each text its original's row."""
    row = np.full(len(original), -1)
    row[originals] = np.arange(len(originals))
    return row[original]


def in_lines(lists: Iterable[Sequence[KeyPhrase]]) -> list[str]:
    return ["\n".join([key.text for key in keys]) for keys in lists]


def _analyse_shard(texts: Sequence[str], settings: ExtractionSettings) -> Analysis:
    corpus, order = in_fixed_order(texts)
    sketches = sketch(corpus)[np.argsort(order)]
    original = find_originals(texts, sketches)
    kept = np.flatnonzero(original[order] == order)
    originals, corpus = order[kept], corpus.only(kept)
    extraction = extract(corpus, settings)
    found = extraction.phrases, in_lines(extraction.keyphrases), describe(corpus, extraction)
    return Analysis(originals, rows_of(originals, original), *found, sketches[originals])


def _merge(texts: Sequence[str], members: list[Ints], shards: Iterable[Analysis], run: Run) -> Analysis:
    """Of each shard, as it arrives, only arrays are kept: its phrases and names would outweigh them."""
    original = np.empty(len(texts), np.int64)
    names, tally = FeatureColumns(), PhraseTally()
    found, sketched, vectors, salience, letters = [], [], [], [], []
    keyphrases: list[str] = []
    for indices, part in zip(members, shards, strict=True):
        found.append(indices[part.originals])
        original[indices] = found[-1][part.row]
        sketched.append(part.sketches)
        letters.append(part.features.letters)
        keyphrases += part.keyphrases
        vectors.append(names.align(part.features.vectors))
        salience.append(tally.add(part.phrases, part.features.salience))

    candidates, sketches = np.concatenate(found), np.vstack(sketched)
    order, across = np.argsort(candidates), np.arange(len(texts))
    rising = candidates[order]
    repeated = find_originals([texts[index] for index in rising.tolist()], sketches[order])
    across[rising] = rising[repeated]
    original = across[original]
    kept = np.flatnonzero(original[candidates] == candidates)

    columns, phrases = tally.shared()
    count = partial(_count_shard, phrases="\n".join(phrase.text for phrase in phrases))
    occurrences = stack(list(run(count, letters)), kept, len(phrases))
    totals = (
        np.bincount(occurrences.indices, weights, len(phrases)).astype(np.int64).tolist()
        for weights in (occurrences.data, None)
    )
    phrases = [
        phrase._replace(frequency=frequency, documents=documents)
        for phrase, frequency, documents in zip(phrases, *totals, strict=True)
    ]
    features = Features(
        names.name(stack(vectors, kept, len(names))),
        occurrences,
        stack(salience, kept, len(tally))[:, columns],
        Letters.joined(letters).only(kept),
    )
    originals, own_keyphrases = candidates[kept], [keyphrases[row] for row in kept.tolist()]
    return Analysis(
        originals, rows_of(originals, original), phrases, own_keyphrases, features, sketches[kept]
    )


def _count_shard(letters: Letters, phrases: str) -> sparse.csr_array:
    return letters.count(phrases.split("\n") if phrases else [])
