"""Mark the words that no phrase holds. The lists are in Simplified script and match both."""

from collections.abc import Sequence

from extraction.arrays import Flags
from extraction.corpus import Corpus
from extraction.loops.stretches import cover, leftmost_longest
from extraction.occurrences.matching import find_all
from extraction.text.word_lists import word_list


def mark_stop_words(corpus: Corpus, stop_words: Sequence[str]) -> Flags:
    """Position → whether it lies in a stop word. Reading from the left, the longest match wins."""
    words = [*word_list("not_stop_words"), *stop_words]
    symbols, spans = corpus.encode(words)
    positions, matched = find_all(corpus, symbols, spans)
    lengths = spans.length[matched]
    is_stop = leftmost_longest(positions, lengths) & (matched >= len(words) - len(stop_words))
    return cover(len(corpus.symbols), positions.compress(is_stop), lengths.compress(is_stop))
