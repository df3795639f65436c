"""From any number of texts to all that a map needs of them.

Up to a shard's size the texts are one corpus, and every count is exact. More are dealt out at random into
shards. Each is a sample in which phrases are discovered and ranked; those that several documents are about
are then counted everywhere. Shards depend on the texts alone, so it does not matter who works on them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from extraction.arrays import Flags, Ints
from extraction.blocks import Remade, Shelf, filed
from extraction.corpus import Corpus
from extraction.duplicates import BINS, EMPTY, find_originals, sketch
from extraction.keyphrases import KeyPhrase, Phrase
from extraction.letters import Letters
from extraction.methods import extract
from extraction.settings import ExtractionSettings
from extraction.shards import FeatureColumns, PhraseTally, deal_out, only_rows, stack
from extraction.text.formulas import says_nothing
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
    is_message: Flags
    silent: Flags
    """Row → whether it says nothing."""


def analyse(
    texts: Sequence[str], settings: ExtractionSettings, run: Run = map, scratch: Path | None = None
) -> Analysis:
    """`scratch` is where the shards' results wait. By default that is the system's temporary folder."""
    members = deal_out(texts, settings.shard_characters)
    dealt = ([texts[index] for index in indices.tolist()] for indices in members)
    shards: Iterable[Analysis] = run(partial(_analyse_shard, settings=settings), dealt)
    return next(iter(shards)) if len(members) == 1 else _merge(texts, members, shards, run, scratch)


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
    corpus.begin_index()
    sketches = sketch(corpus)[np.argsort(order)]
    original = find_originals(texts, sketches)
    kept = np.flatnonzero(original[order] == order)
    originals, corpus = order[kept], corpus.only(kept)
    extraction = extract(corpus, settings)
    found = extraction.phrases, in_lines(extraction.keyphrases), describe(corpus, extraction)
    silent = np.array([says_nothing(texts[index]) for index in originals.tolist()], bool)
    return Analysis(
        originals, rows_of(originals, original), *found, sketches[originals], corpus.is_message, silent
    )


def _merge(
    texts: Sequence[str], members: list[Ints], shards: Iterable[Analysis], run: Run, scratch: Path | None
) -> Analysis:
    """Of each shard, as it arrives, only arrays are kept: its phrases and names would outweigh them."""
    original, sketches = np.empty(len(texts), np.int64), np.full((len(texts), BINS), EMPTY, np.uint16)
    is_message, silent = np.zeros((2, len(texts)), bool)
    names, tally = FeatureColumns(), PhraseTally()
    vectors, letters = Shelf[sparse.csr_array](scratch), Shelf[Letters](scratch)
    found, salience, keyphrases = [], [], []
    for indices, part in zip(members, shards, strict=True):
        found.append(own := indices[part.originals])
        original[indices] = own[part.row]
        sketches[own], is_message[own], silent[own] = part.sketches, part.is_message, part.silent
        letters.append(part.features.letters)
        keyphrases.append(part.keyphrases)
        vectors.append(names.align(part.features.vectors))
        salience.append(tally.add(part.phrases, part.features.salience))

    original[:] = find_originals(texts, sketches)[original]
    kept = [np.flatnonzero(original[own] == own) for own in found]
    originals = np.concatenate([own[rows] for own, rows in zip(found, kept, strict=True)])
    columns, phrases = tally.shared()
    keyed = stack(list(only_rows(salience, kept)), len(tally))[:, columns]
    del tally, salience
    count = partial(_count_shard, phrases="\n".join(phrase.text for phrase in phrases))
    counts = list(only_rows(run(count, letters), kept))
    frequency = sum(np.ones(block.shape[0]) @ block for block in counts)
    documents = sum(np.bincount(block.indices, minlength=len(phrases)) for block in counts)
    totals = np.array([frequency, documents], np.int64).T.tolist()
    features = Features(
        names.name(Remade(partial(only_rows, vectors, kept))),
        stack(counts, len(phrases)),
        keyed,
        Letters.joined(Remade(lambda: map(Letters.only, letters, kept)), partial(filed, folder=scratch)),
    )
    return Analysis(
        originals,
        rows_of(originals, original),
        [
            phrase._replace(frequency=total[0], documents=total[1])
            for phrase, total in zip(phrases, totals, strict=True)
        ],
        [lines[row] for lines, rows in zip(keyphrases, kept, strict=True) for row in rows.tolist()],
        features,
        filed([sketches[originals]], scratch),
        is_message[originals],
        silent[originals],
    )


def _count_shard(letters: Letters, phrases: str) -> sparse.csr_array:
    return letters.count(phrases.split("\n") if phrases else [])
