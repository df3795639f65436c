"""Mark the words that no phrase holds. The lists are in Simplified script and match both."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.occurrences.matching import find_all
from extraction.text.word_lists import word_list


def mark_stop_words(corpus: Corpus, stop_words: Sequence[str]) -> Flags:
    """Position → whether it lies in a stop word. Reading from the left, the longest match wins."""
    words = [*word_list("not_stop_words"), *stop_words]
    symbols, spans = corpus.encode(words)
    positions, matched = find_all(corpus, symbols, spans)
    is_stop = np.arange(len(words)) >= len(words) - len(stop_words)
    return _mark(len(corpus.symbols), positions, spans.length[matched], is_stop[matched])


@compiled
def _mark(size: int, positions: Ints, lengths: Ints, is_stop: Flags) -> Flags:
    stopped = np.zeros(size, np.bool_)
    end = 0
    for match, start in enumerate(positions):
        longest = match + 1 == len(positions) or positions[match + 1] != start
        if longest and start >= end:
            end = start + lengths[match]
            stopped[start:end] = is_stop[match]
    return stopped
