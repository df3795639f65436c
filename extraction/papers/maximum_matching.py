"""Yang and Li's section 2.1: cut words forwards and backwards, and trust only where the two agree."""

import re

import numpy as np
import rjieba

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.occurrences.matching import find_all

BATCH = 1 << 16
"""Characters handed to rjieba at once: it answers with a list of every word in them."""
_NOT_A_WORD = re.compile(r"[\W\da-z_]+")


def word_starts(corpus: Corpus, room: Ints) -> Flags:
    """Position → whether a word begins there. No word outruns `room`, and ambiguous stretches fall apart."""
    symbols, words = corpus.encode(dictionary_words(corpus))
    positions, matched = find_all(corpus, symbols, words)
    return match_both_ways(room, positions, words.length[matched])


def dictionary_words(corpus: Corpus) -> list[str]:
    """The dictionary's words in the corpus. Full mode proposes them, so not every substring is looked up."""
    chunks = _NOT_A_WORD.sub("\n", corpus.simplified)
    proposed: set[str] = set()
    start = 0
    while start < len(chunks):
        end = chunks.index("\n", min(start + BATCH, len(chunks) - 1)) + 1
        proposed.update(rjieba.cut_all(chunks[start:end]))
        start = end
    return sorted(word for word in proposed if len(word) > 1 and rjieba.has_word(word))


@compiled
def match_both_ways(room: Ints, positions: Ints, lengths: Ints) -> Flags:
    """`positions` and `lengths` give every occurrence of a dictionary word."""
    size = len(room)
    longest_from, longest_to = np.ones(size + 1, np.int16), np.ones(size + 1, np.int16)
    for word, start in enumerate(positions):
        if lengths[word] <= room[start]:
            end = start + lengths[word]
            longest_from[start] = max(longest_from[start], lengths[word])
            longest_to[end] = max(longest_to[end], lengths[word])
    backward = np.zeros(size + 1, np.bool_)
    cut = size
    while cut > 0:
        backward[cut] = True
        cut -= longest_to[cut]
    starts = np.ones(size, np.bool_)
    agreed = cut = 0  # the last cut that both directions made
    while cut < size:
        end = cut + longest_from[cut]
        if backward[end]:
            if cut == agreed and longest_to[end] == end - cut:
                starts[cut + 1 : end] = False
            agreed = end
        cut = end
    return starts
