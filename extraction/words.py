"""Cut the corpus into words."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import rjieba

from extraction.arrays import Ints
from extraction.corpus import Corpus, Spans
from extraction.hash_table import keys_of, number_keys


@dataclass(frozen=True)
class Words:
    tokens: Spans
    """Token → its place. Tokens cover the corpus, punctuation included."""
    word: Ints
    """Token → its word."""
    vocabulary: Spans
    """Word → its first token's place."""


def cut_words(corpus: Corpus) -> Words:
    texts = corpus.keys(Spans(corpus.starts[:-1], np.diff(corpus.starts)))
    lengths = np.fromiter(map(len, chain.from_iterable(map(rjieba.cut, texts))), np.int32)
    tokens = Spans((np.cumsum(lengths) - lengths).astype(np.int32), lengths)
    word, firsts = number_keys(keys_of(corpus.symbols, tokens.start, tokens.length))
    return Words(tokens, word, tokens[firsts])
