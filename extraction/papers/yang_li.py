"""Yang and Li (2002): keywords are the strings that single documents repeat."""

from dataclasses import replace

import numpy as np

from extraction.arrays import Flags, Floats
from extraction.corpus import Corpus
from extraction.occurrences.findings import Findings, Uses, count_uses
from extraction.occurrences.matching import find_all
from extraction.papers import maximum_matching
from extraction.papers.duplicated_strings import find_duplicated
from extraction.text.suffix_index import measure_room

EXAMINING_THRESHOLD = 2
"""Section 2.5's n."""
PAPER_FREQUENCY, PAPER_CHARACTERS = 30, 300_000_000
"""Section 3 keeps strings that occur 30 times in 600 MB, at two bytes a character."""
LEAST_SIG = 1 / 3
"""The paper sorts by SIG and calls the end of the list noise, without saying where that begins."""


def extract(corpus: Corpus, stopped: Flags, least_sig: float = LEAST_SIG) -> Findings:
    """Sections 2.1 to 2.5. A keyword is mentioned wherever it stands as whole words."""
    room = measure_room((corpus.index.room > 0) & ~stopped)
    word_starts = maximum_matching.word_starts(corpus, room)
    stable = find_duplicated(corpus, word_starts, room, only_stable=True)
    strings = Findings.at(corpus, stable.start, stable.length)

    positions, mentioned = find_all(corpus, corpus.symbols, strings.phrases)
    lengths = strings.phrases.length[mentioned]
    whole = word_starts[positions] & word_starts[positions + lengths] & (room[positions] >= lengths)
    uses = count_uses(corpus, positions[whole], mentioned[whole], len(strings.phrases))
    significance = sig(uses)
    found = replace(strings, positions=positions[whole], mentioned=mentioned[whole], sig=significance)
    return found.only((uses.frequency >= least_frequency(len(corpus.symbols))) & (significance >= least_sig))


def stable_strings(corpus: Corpus, word_starts: Flags) -> Findings:
    """Sections 2.2 to 2.4 on given words. A string is mentioned only in the documents where it is stable."""
    stable = find_duplicated(corpus, word_starts, corpus.index.room, only_stable=True)
    return Findings.at(corpus, stable.start, stable.length)


def sig(uses: Uses) -> Floats:
    """Section 2.5: FREQ_n / TOTAL, the share of a string's occurrences in documents that repeat it."""
    repeated = np.where(uses.count >= EXAMINING_THRESHOLD, uses.count, 0)
    return np.bincount(uses.phrase, repeated, uses.phrases) / np.maximum(uses.frequency, 1)


def least_frequency(characters: int) -> int:
    """The paper's 30, scaled by the root of the size as a vocabulary grows. A duplicate occurs twice."""
    return max(EXAMINING_THRESHOLD, round(PAPER_FREQUENCY * float(np.sqrt(characters / PAPER_CHARACTERS))))
