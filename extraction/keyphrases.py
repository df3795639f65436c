"""Choose each document's key phrases, and gather the evidence for each phrase."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import keys_of, number_keys
from extraction.occurrences.findings import Findings, Uses, count_uses
from extraction.text.symbols import Spans
from extraction.words.tagging import Words

PER_DOCUMENT = 10
TITLE_WEIGHT = 2.0


class Phrase(NamedTuple):
    text: str
    """The corpus's commonest spelling."""
    frequency: int
    documents: int
    score: float
    """Its scores in the documents, summed. `combined` counts those in which it is a key phrase."""
    mi: float | None = None
    """Its mutual information, where Ong and Chen's or Chien's method extracted it."""
    sig: float | None = None
    """Yang and Li's SIG: the share of its occurrences in documents that repeat it."""
    methods: tuple[str, ...] = ()
    """The methods that found it."""
    naming: float = 1.0
    """From 0 to 1, how well it can stand as a subject's name. Only `combined` tells nouns from verbs and pieces."""


class KeyPhrase(NamedTuple):
    phrase: int
    """An index into `Extraction.phrases`."""
    text: str
    """As this document spells it."""
    score: float


@dataclass(frozen=True)
class Extraction:
    phrases: list[Phrase]
    keyphrases: list[list[KeyPhrase]]
    """Document → its key phrases, best first."""
    words: Words | None = None
    """The corpus's words, where the method had to cut them, so that nobody cuts them again."""


def rank(corpus: Corpus, findings: Findings, methods: Sequence[tuple[str, ...]]) -> Extraction:
    """Rank by frequency in the document, rarity in the corpus, length and presence in the title.

    Neither paper ranks a document's phrases, so this one formula serves all three methods.
    `methods` says for each phrase which found it.
    """
    uses = count_uses(corpus, findings.positions, findings.mentioned, len(findings.phrases))
    rarity = np.log1p(len(corpus) / np.maximum(uses.documents, 1))
    weight = rarity * np.sqrt(np.minimum(findings.phrases.length, 4))
    in_title = uses.first < corpus.title_ends[uses.document]
    scores = uses.count * weight[uses.phrase] * np.where(in_title, TITLE_WEIGHT, 1)
    return _assemble(corpus, findings, uses, scores.astype(np.float32), methods)


def _assemble(
    corpus: Corpus, findings: Findings, uses: Uses, scores: Floats, methods: Sequence[tuple[str, ...]]
) -> Extraction:
    best = best_uses(uses.bounds, scores, PER_DOCUMENT)
    phrase = uses.phrase[best]
    places = Spans(uses.first[best], findings.phrases.length[phrase])
    keyphrases = list_keyphrases(corpus, uses.document[best], phrase, places, scores[best])
    columns = uses.frequency, uses.documents, np.bincount(uses.phrase, scores, uses.phrases)
    evidence = (_known(values, uses.phrases) for values in (findings.mi, findings.sig))
    texts = corpus.spell(
        commonest_spellings(corpus, findings.phrases, findings.positions, findings.mentioned)
    )
    phrases = map(Phrase, texts, *(column.tolist() for column in columns), *evidence, methods)
    return Extraction(list(phrases), keyphrases)


def _known(values: Floats | None, phrases: int) -> list[float | None]:
    if values is None:
        return [None] * phrases
    return [None if math.isnan(value) else value for value in values.tolist()]


def list_keyphrases(
    corpus: Corpus, document: Ints, phrase: Ints, places: Spans, scores: Floats
) -> list[list[KeyPhrase]]:
    """Give each document its list. The arrays go by key phrase, in the order of the documents."""
    keys = list(map(KeyPhrase, phrase.tolist(), corpus.spell(places), scores.tolist()))
    bounds = np.searchsorted(document, np.arange(len(corpus) + 1)).tolist()
    return [keys[begin:end] for begin, end in pairwise(bounds)]


def commonest_spellings(corpus: Corpus, phrases: Spans, positions: Ints, mentioned: Ints) -> Spans:
    """Give for each phrase a place where it stands as it is most often written."""
    lengths = phrases.length
    spelling, firsts = number_keys(keys_of(corpus.written, positions, lengths[mentioned]))
    rising = firsts[np.lexsort((-firsts, np.bincount(spelling)))]
    starts = phrases.start.copy()
    starts[mentioned[rising]] = positions[rising]  # the last one written stays
    return Spans(starts, lengths)


def best_uses(bounds: Ints, scores: Floats, most: int) -> Ints:
    """List each document's uses with the highest scores above 0, best first. Of equals, the earlier wins."""
    best = np.empty(min(len(scores), most * (len(bounds) - 1)) + 1, np.int32)
    return best[: _insert_best(bounds.astype(np.int32), scores, most, best)]


@compiled
def _insert_best(bounds: Ints, scores: Floats, most: int, best: Ints) -> int:
    end = 0
    for document in range(len(bounds) - 1):
        begin = end
        for use in range(bounds[document], bounds[document + 1]):
            if scores[use] > 0:
                place = end
                while place > begin and scores[best[place - 1]] < scores[use]:
                    best[place] = best[place - 1]
                    place -= 1
                best[place] = use
                end += end < begin + most
    return end
