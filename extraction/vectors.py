"""Describe each document by its phrases, words and characters."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from extraction.arrays import Flags, Floats, Ints
from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.keyphrases import Extraction, KeyPhrase
from extraction.letters import Letters
from extraction.loops.threads import together
from extraction.occurrences.findings import count_uses
from extraction.text.characters import Kind
from extraction.text.formulas import is_formula
from extraction.words.denials import denied_verdicts
from extraction.words.parts_of_speech import Tag
from extraction.words.tagging import Words, tag_words

# Phrases alone are too sparse for short texts; words and characters join what they leave apart.
PHRASE_WEIGHT, WORD_WEIGHT, TITLE_WEIGHT, CHARACTER_WEIGHT = 0.6, 1.0, 0.4, 1.0
NOUN_WEIGHT = 1.6
"""Among the words. Nouns and titles say most about the topic."""
KEYWORD_WEIGHT = 1.0
RARITY = 1.25
"""The power of the inverse document frequency. Above 1, what much of a collection shares counts for less."""
CODE_WEIGHT = 0.3
"""For what has a digit, such as B2栋 or K8路. It tells which one is meant, and seldom what is said of it."""
REFRAIN_WEIGHT = 4.0
"""For a text that is all refrain. One that is a third refrain is then more about it than about the rest."""
_DIGIT = re.compile("[0-9]")


Weights = Mapping[str, float]
"""A feature's name → what one use of it weighs."""


class Vectors(NamedTuple):
    blocks: Iterable[sparse.csr_array]
    """Documents × features, TF-IDF, some rows after another. They can be gone through again."""
    names: list[str]
    """Feature → a letter for its kind, then its text."""
    weights: Floats

    def whole(self) -> sparse.csr_array:
        """Give the blocks as one matrix."""
        first, *others = self.blocks
        return sparse.vstack([first, *others], "csr") if others else first


@dataclass(frozen=True)
class Features:
    vectors: Vectors
    occurrences: sparse.csr_array
    """Documents × phrases: how often each stands in the text, outside its markup."""
    salience: sparse.csr_array
    """Documents × phrases: the key phrases, each document's best at 1."""
    letters: Letters


def describe(corpus: Corpus, extraction: Extraction) -> Features:
    keys = [fold(phrase.text) for phrase in extraction.phrases]
    return describe_by(corpus, keys, salience_of(extraction.keyphrases, len(keys)), extraction.words)


def describe_by(
    corpus: Corpus,
    keys: Sequence[str],
    salience: sparse.csr_array,
    words: Words | None,
    learnt: Weights | None = None,
) -> Features:
    """Describe documents by any folded phrases. A feature that has a `learnt` weight keeps it."""
    words, letters = words or tag_words(corpus, corpus.word_starts), Letters.of(corpus)
    emphasis = _emphasis(words.vocabulary)
    is_content = (words.tag > Tag.FUNCTION) & (emphasis > 0)[words.word]
    is_word = is_content & (words.tag > Tag.DIGITS) & (words.tokens.length > 1)
    in_title = words.tokens.start < np.repeat(corpus.title_ends, np.diff(words.bounds))
    denied = denied_verdicts(corpus, words)
    is_content[denied] = is_word[denied] = False
    occurrences, anywhere, in_titles, characters = together(
        [
            partial(letters.count, keys),
            partial(_count_words, corpus, words, np.flatnonzero(is_word)),
            partial(_count_words, corpus, words, np.flatnonzero(is_word & in_title)),
            partial(_count_characters, corpus, words, is_content),
        ]
    )
    nouns = np.ones(len(words.vocabulary), np.float32)
    nouns[words.word[words.tag >= Tag.IDIOM]] = NOUN_WEIGHT
    tf_idf = partial(_tf_idf, ~corpus.is_message, learnt)
    denials, keyed = _count_words(corpus, words, denied), np.unique(salience.indices)
    phrases = np.zeros(len(keys), np.float32)  # only key phrases describe a document
    phrases[keyed] = _emphasis([keys[phrase] for phrase in keyed.tolist()])
    parts = [
        tf_idf(_without(occurrences, keys, denials, words.vocabulary), "p", keys, PHRASE_WEIGHT, phrases),
        tf_idf(anywhere, "w", words.vocabulary, WORD_WEIGHT, emphasis * nouns),
        tf_idf(in_titles, "t", words.vocabulary, TITLE_WEIGHT, emphasis),
        tf_idf(characters, "c", list(map(chr, corpus.alphabet)), CHARACTER_WEIGHT),
        tf_idf(denials, "n", words.vocabulary, WORD_WEIGHT),
        _refrains(corpus),
    ]
    matrix = sparse.hstack([part.whole() for part in parts], format="csr")
    # A refrain turns a document's vector, but must not make it so long that it drowns other documents.
    pull = np.sqrt(1 + parts[-1].whole().power(2).sum(axis=1))
    # One character in common must not make two texts alike: it counts as the share of their characters that it is.
    shared = (1 + np.diff(parts[3].whole().indptr)) / (1 + np.diff(characters.indptr))
    scale = (np.where(corpus.is_message, shared, 1) / pull).astype(np.float32)
    matrix.data *= np.repeat(scale, np.diff(matrix.indptr))
    names = [name for part in parts for name in part.names]
    vectors = Vectors([matrix], names, np.concatenate([part.weights for part in parts]))
    return Features(vectors, occurrences, salience, letters)


def describe_keywords(keywords: Sequence[Sequence[str]], learnt: Weights | None = None) -> Vectors:
    """Give each document's keywords as a vector, whose features are named as those of `describe` are."""
    corpus = Corpus(["\n" + "；".join(own) for own in keywords])
    words = tag_words(corpus, corpus.word_starts)
    emphasis = _emphasis(words.vocabulary)
    is_content = (words.tag > Tag.DIGITS) & (emphasis > 0)[words.word]
    counts = _count_words(corpus, words, np.flatnonzero(is_content & (words.tokens.length > 1)))
    return _tf_idf(
        np.ones(len(corpus), bool), learnt, counts, "w", words.vocabulary, KEYWORD_WEIGHT, emphasis
    )


def _emphasis(texts: Sequence[str]) -> Floats:
    """Weigh folded words or phrases by how much they can say of a subject."""
    weights = (0 if is_formula(text) else CODE_WEIGHT if _DIGIT.search(text) else 1 for text in texts)
    return np.fromiter(weights, np.float32, len(texts))


def salience_of(lists: Sequence[Sequence[KeyPhrase]], width: int) -> sparse.csr_array:
    """Give documents × phrases for each document's key phrases, with its best at 1."""
    scores = np.array([key.score / keys[0].score for keys in lists for key in keys], np.float32)
    phrases = np.array([key.phrase for keys in lists for key in keys], np.int32)
    bounds = np.cumsum([0, *map(len, lists)], dtype=np.int32)
    return sparse.csr_array((scores, phrases, bounds), (len(lists), width))


def _count_words(corpus: Corpus, words: Words, tokens: Ints) -> sparse.csr_array:
    return count_uses(corpus, words.tokens.start[tokens], words.word[tokens], len(words.vocabulary)).matrix()


def _without(
    occurrences: sparse.csr_array, keys: Sequence[str], denials: sparse.csr_array, vocabulary: Sequence[str]
) -> sparse.csr_array:
    """Take from the phrases' counts the uses in which a phrase is a word that is denied."""
    if not denials.nnz:
        return occurrences
    phrase_of = {key: number for number, key in enumerate(keys)}
    uses = denials.tocoo()
    phrases = np.array([phrase_of.get(vocabulary[word], -1) for word in uses.col.tolist()], np.int32)
    known = phrases >= 0
    taken = sparse.csr_array((uses.data[known], (uses.row[known], phrases[known])), occurrences.shape)
    return (occurrences - taken).maximum(0)


def _count_characters(corpus: Corpus, words: Words, is_content: Flags) -> sparse.csr_array:
    in_content = np.repeat(is_content, words.tokens.length)
    positions = np.flatnonzero((corpus.kinds >= Kind.HAN)[corpus.symbols] & in_content).astype(np.int32)
    symbols = corpus.symbols[positions].astype(np.int32)
    return count_uses(corpus, positions, symbols, len(corpus.kinds)).matrix()


def _refrains(corpus: Corpus) -> Vectors:
    found = corpus.refrains
    _, firsts, column = np.unique(found.wording, return_index=True, return_inverse=True)
    # The map takes the mean out of all vectors, which leaves little of a refrain that most documents hold.
    values = (REFRAIN_WEIGHT * found.strength * found.part / (1 - found.share) ** 2).astype(np.float32)
    places = found.document.astype(np.int32), column.astype(np.int32)
    names = [f"r{text}" for text in corpus.spell_simplified(found.spans[firsts])]
    matrix = sparse.csr_array((values, places), (len(corpus), len(names)))
    return Vectors([matrix], names, np.ones(len(names), np.float32))


def _tf_idf(
    is_article: Flags,
    learnt: Weights | None,
    counts: sparse.csr_array,
    kind: str,
    texts: Sequence[str],
    length: float,
    emphasis: Floats | float = 1.0,
) -> Vectors:
    """Weigh the counts into rows of the given length.

    What one document holds relates none, nor does what most articles hold. What most messages hold is a topic.
    """
    size, entries = counts.shape[0], np.diff(counts.indptr)
    documents = np.bincount(counts.indices, minlength=counts.shape[1])
    in_messages = np.bincount(counts.indices[np.repeat(~is_article, entries)], minlength=len(documents))
    relates = (documents > 1) & (documents - in_messages <= max(0.5 * size, 10))
    weights = (relates * emphasis * (1 + np.log((1 + size) / (1 + documents))) ** RARITY).astype(np.float32)
    if learnt:
        held = np.flatnonzero(documents).tolist()
        weights[held] = [
            learnt.get(kind + texts[at], own) for at, own in zip(held, weights[held].tolist(), strict=True)
        ]
    kept = np.flatnonzero(weights)
    matrix = counts[:, kept]
    values = matrix.data
    np.log(values, values)
    values += 1
    values *= weights[kept][matrix.indices]
    entries = np.diff(matrix.indptr)
    squares = np.add.reduceat(values**2, matrix.indptr[:-1][entries > 0])
    values *= np.repeat(length / np.sqrt(squares), entries[entries > 0])
    return Vectors([matrix], [kind + texts[index] for index in kept.tolist()], weights[kept])
