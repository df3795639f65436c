"""Step 3 of Ong and Chen's section F: drop the phrases of everyday language."""

from functools import cache

import numpy as np

from extraction.arrays import Flags, Floats
from extraction.corpus import Corpus
from extraction.occurrences.findings import Findings
from extraction.occurrences.matching import find_all
from extraction.text.characters import Kind

EVERYDAY = 2e-5
"""Occurrences per character from which a phrase is common: about the 2,500 commonest words."""
SPECIAL = 10
"""A common word is still a topic of a corpus that uses it this many times as often."""
WORD_LENGTH = 1.6
"""Characters in the average word of running Chinese text. wordfreq counts per word."""


def uncommon(corpus: Corpus, found: Findings, general: Corpus | None) -> Flags:
    """Phrase → whether it passes. Without a general corpus, wordfreq's frequencies stand for one."""
    phrases = corpus.spell_simplified(found.phrases)
    there = _listed_rates(phrases) if general is None else _counted_rates(phrases, general)
    here = found.frequency / max(len(corpus.index.suffixes), 1)
    return np.asarray((there < EVERYDAY) | (here >= SPECIAL * there))


def _counted_rates(phrases: list[str], general: Corpus) -> Floats:
    counts = np.bincount(find_all(general, *general.encode(phrases))[1], minlength=len(phrases))
    counts[counts == 1] = 0  # in a small general corpus, one occurrence would make a phrase common
    characters = int(np.count_nonzero(general.kinds[general.symbols] >= Kind.HAN))
    return counts / max(characters, 1)


def _listed_rates(phrases: list[str]) -> Floats:
    rates = _everyday_words()
    return np.array([rates.get(phrase, 0.0) for phrase in phrases])


@cache
def _everyday_words() -> dict[str, float]:
    import wordfreq  # slow to load, and only this filter reads it

    shares = wordfreq.get_frequency_dict("zh")
    return {word: share / WORD_LENGTH for word, share in shares.items() if share >= EVERYDAY * WORD_LENGTH}
