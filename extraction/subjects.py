"""Gather what labels are made of: key phrases, common nouns, and the authors' keywords."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy import sparse

from extraction.analysis import Analysis
from extraction.arrays import Flags, Floats
from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.occurrences.findings import count_uses
from extraction.occurrences.matching import find_all
from extraction.shards import Columns
from extraction.text.formulas import is_formula, says_nothing
from extraction.text.genres import is_message
from extraction.text.symbols import Spans
from extraction.text.word_lists import word_list
from extraction.vectors import Features, count_phrases, describe_keywords
from extraction.words.parts_of_speech import Tag, look_up

HEADING, VAGUE = 3.0, 0.09
"""How well a broad subject heading names a region, and a vague word, where another good noun has 1."""
LEAST_NAMING = 0.12
"""That of any other phrase. 好吃 is no noun, but it needs no completing."""
MENTION = 0.3
"""How much a message is about any noun that it holds. It has few key phrases, and no room for asides."""
SEVERAL = 3
TRACE = 1e-3
SMALL_COLLECTION = 3_000_000
"""Characters. In a larger one, any word that could name a region is some document's key phrase already."""


@dataclass(frozen=True)
class Subjects:
    vectors: sparse.csr_array
    """Documents × features, with their keywords."""
    texts: list[str]
    """Phrase → its spelling."""
    occurrences: sparse.csr_array
    """Documents × phrases: non-zero where the phrase stands in the text or is one of its keywords."""
    salience: sparse.csr_array
    within: sparse.csr_array
    """Phrases × phrases: 1 where the second is whole words of the first, or is it, and a trace where it is a piece."""
    naming: Floats
    """Phrase → how well it stands as the name of a subject. A formula has 0."""
    silent: Flags
    """Document → whether it says nothing."""


def gather_subjects(
    analysis: Analysis, documents: Sequence[str], keywords: Sequence[Sequence[str]] = ()
) -> Subjects:
    """Take a text, and any keywords, for each row of the analysis. Keywords never become its key phrases."""
    features = analysis.features
    keyed = np.unique(features.salience.indices)
    phrases = [analysis.phrases[index] for index in keyed.tolist()]
    texts, vectors = [phrase.text for phrase in phrases], features.vectors
    occurrences, salience = (
        matrix if len(keyed) == matrix.shape[1] else matrix[:, keyed]
        for matrix in (features.occurrences, features.salience)
    )
    given = _given(keywords, texts) if any(keywords) else None
    if texts and sum(map(len, documents)) <= SMALL_COLLECTION:
        corpus = Corpus(documents)
        texts += _further_nouns(corpus, features, texts)
        occurrences = sparse.hstack([occurrences, count_phrases(corpus, texts[len(keyed) :])], "csr")
    naming = np.ones(len(texts), np.float32)
    naming[: len(keyed)] = [max(phrase.naming, LEAST_NAMING) for phrase in phrases]
    occurrences, salience = (_widened(matrix, len(texts)) for matrix in (occurrences, salience))
    silent = np.fromiter(map(says_nothing, documents), bool, len(documents))
    if given is not None:
        occurrences, salience = (
            matrix.maximum(_widened(given, len(texts))) for matrix in (occurrences, salience)
        )
        naming[given.indices], silent = 1, silent & (np.diff(given.indptr) == 0)
        columns = Columns({name: column for column, name in enumerate(features.names)})
        own = columns.align(*describe_keywords(keywords))
        vectors = _widened(vectors, len(columns)) + own
    listed = dict.fromkeys(word_list("headings"), HEADING) | dict.fromkeys(word_list("vague_words"), VAGUE)
    for number, key in enumerate(map(fold, texts)):
        naming[number] = 0 if is_formula(key) else listed.get(key, naming[number])
    is_short = np.fromiter(map(is_message, documents), bool, len(documents))
    if is_short.any():
        held = sparse.diags_array(is_short, dtype=np.float32) @ occurrences.sign()
        salience = salience.maximum(held.multiply(MENTION * (naming >= 0.5)).astype(np.float32)).tocsr()
        salience.eliminate_zeros()
    return Subjects(vectors, texts, occurrences, salience, _within(texts), naming, silent)


def _given(keywords: Sequence[Sequence[str]], texts: list[str]) -> sparse.csr_array:
    """Documents × phrases: 1 for a keyword. Those that are no phrases yet are added to the texts."""
    column = {fold(text): number for number, text in enumerate(texts)}
    for keyword, _ in Counter(keyword for own in keywords for keyword in own).most_common():
        if column.setdefault(fold(keyword), len(texts)) == len(texts):
            texts.append(keyword)
    rows = [sorted({column[fold(keyword)] for keyword in own}) for own in keywords]
    columns, bounds = [number for row in rows for number in row], np.cumsum([0, *map(len, rows)])
    parts = np.ones(len(columns), np.float32), np.array(columns, np.int32), bounds.astype(np.int32)
    return sparse.csr_array(parts, (len(rows), len(texts)))


def _further_nouns(corpus: Corpus, features: Features, texts: Sequence[str]) -> list[str]:
    """List the nouns and headings that several documents hold and that are no key phrases, as 食堂 may be."""
    holders = np.bincount(features.vectors.indices, minlength=len(features.names))
    names = (features.names[feature] for feature in np.flatnonzero(holders >= SEVERAL).tolist())
    words = [name[1:] for name in names if name[0] == "w"]
    entries = look_up(words)
    nouns = compress(words, entries.known & (entries.tag >= Tag.VERBAL_NOUN))
    further = sorted({*map(fold, nouns), *word_list("headings")} - set(map(fold, texts)))
    symbols, spans = corpus.encode(further)
    positions, found = find_all(corpus, symbols, spans)
    held, firsts = np.unique(found, return_index=True)
    return corpus.spell(Spans(positions[firsts], spans.length[held]))


def _within(texts: Sequence[str]) -> sparse.csr_array:
    itself = sparse.eye_array(len(texts), dtype=np.float32, format="csr")
    if not texts:
        return itself
    corpus = Corpus(texts)
    symbols, spans = corpus.encode(texts)
    positions, phrases = find_all(corpus, symbols, spans)
    # The dictionary has 义务教育 as one word, and yet it is about 教育.
    starts, ends = corpus.word_starts[positions], corpus.word_starts[positions + spans.length[phrases]]
    is_heading = np.isin(list(map(fold, texts)), word_list("headings"))
    whole = (starts & ends) | ((starts | ends) & (is_heading | (spans.length > 3))[phrases])
    words, pieces = (
        count_uses(corpus, positions[at], phrases[at], len(texts)).matrix() for at in (whole, ~whole)
    )
    return words.sign().maximum(TRACE * pieces.sign()).maximum(itself)


def _widened(matrix: sparse.csr_array, width: int) -> sparse.csr_array:
    return sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), (matrix.shape[0], width))
