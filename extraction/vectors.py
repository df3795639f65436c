"""Describe each document by its phrases, words and characters."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from extraction.arrays import Flags
from extraction.corpus import Corpus, Kind
from extraction.findings import count_uses
from extraction.keyphrases import Extraction
from extraction.matching import find_all
from extraction.parts_of_speech import Tag
from extraction.words import Words, tag_words, word_starts

# Phrases alone are too sparse for short texts; words and characters join what they leave apart.
# Nouns and the title's words count once more, as they say most about the topic.
PHRASE_WEIGHT, WORD_WEIGHT, NOUN_WEIGHT, TITLE_WEIGHT, CHARACTER_WEIGHT = 0.6, 0.7, 0.7, 0.4, 1.0


@dataclass(frozen=True)
class Features:
    vectors: sparse.csr_array
    """Documents × features, TF-IDF."""
    occurrences: sparse.csr_array
    """Documents × phrases: how often each stands in the text. Only some document's key phrases count."""
    salience: sparse.csr_array
    """Documents × phrases: the key phrases, each document's best at 1."""


def describe(corpus: Corpus, extraction: Extraction) -> Features:
    salience = _salience(extraction)
    chosen = np.unique(salience.indices)
    positions, found = find_all(corpus, *corpus.encode([extraction.phrases[index].text for index in chosen]))
    occurrences = count_uses(corpus, positions, chosen[found].astype(np.int32), salience.shape[1]).matrix()
    words = extraction.words or tag_words(corpus, word_starts(corpus))
    in_title = words.tokens.start < np.repeat(corpus.title_ends, np.diff(words.bounds))
    blocks = [
        PHRASE_WEIGHT * _tf_idf(occurrences),
        WORD_WEIGHT * _tf_idf(_count_words(corpus, words, words.tag > Tag.DIGITS)),
        NOUN_WEIGHT * _tf_idf(_count_words(corpus, words, words.tag >= Tag.IDIOM)),
        TITLE_WEIGHT * _tf_idf(_count_words(corpus, words, (words.tag > Tag.DIGITS) & in_title)),
        CHARACTER_WEIGHT * _tf_idf(_count_characters(corpus, words)),
    ]
    return Features(sparse.hstack(blocks, format="csr"), occurrences, salience)


def _salience(extraction: Extraction) -> sparse.csr_array:
    lists = extraction.keyphrases
    scores = np.array([key.score / keys[0].score for keys in lists for key in keys], np.float32)
    phrases = np.array([key.phrase for keys in lists for key in keys], np.int32)
    bounds = np.cumsum([0, *map(len, lists)])
    return sparse.csr_array((scores, phrases, bounds), (len(lists), len(extraction.phrases)))


def _count_words(corpus: Corpus, words: Words, which: Flags) -> sparse.csr_array:
    tokens = which & (words.tokens.length > 1)
    return count_uses(corpus, words.tokens.start[tokens], words.word[tokens], len(words.vocabulary)).matrix()


def _count_characters(corpus: Corpus, words: Words) -> sparse.csr_array:
    in_content = np.repeat(words.tag > Tag.FUNCTION, words.tokens.length)
    positions = np.flatnonzero((corpus.kinds >= Kind.HAN)[corpus.symbols] & in_content).astype(np.int32)
    symbols = corpus.symbols[positions].astype(np.int32)
    return count_uses(corpus, positions, symbols, len(corpus.kinds)).matrix()


def _tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """Rows of unit length. What one document holds, or nearly all do, relates none."""
    size = counts.shape[0]
    documents = np.bincount(counts.indices, minlength=counts.shape[1])
    kept = np.flatnonzero((documents > 1) & (documents <= max(0.5 * size, 10)))
    matrix = counts[:, kept]
    rarity = (1 + np.log((1 + size) / (1 + documents[kept]))).astype(np.float32)
    matrix.data = (1 + np.log(matrix.data)) * rarity[matrix.indices]
    rows = np.repeat(np.arange(size), np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2, size)).astype(np.float32)[rows]
    return matrix
