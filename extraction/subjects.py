"""Gather what labels are made of, and what an update needs: key phrases, common nouns, the authors' keywords."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from extraction.analysis import Analysis
from extraction.arrays import Flags, Floats, Ints
from extraction.blocks import Remade
from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.keyphrases import Phrase
from extraction.letters import Letters
from extraction.occurrences.findings import count_uses
from extraction.occurrences.matching import find_all
from extraction.shards import FeatureColumns, widened
from extraction.text.formulas import is_formula
from extraction.text.symbols import Spans
from extraction.text.word_lists import word_list
from extraction.vectors import Vectors, Weights, describe_keywords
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


FREQUENCY, DOCUMENTS, SCORE, MI, SIG = range(5)

Keywords = Callable[[Sequence[int]], Sequence[Sequence[str]]]
"""Gives the keywords of the texts that have these indices."""


@dataclass(frozen=True)
class Subjects:
    """All that is known of some texts but their vectors. Its phrases are the method's, keywords and further nouns."""

    texts: list[str]
    """Phrase → its spelling."""
    keys: list[str]
    """Phrase → its folded text."""
    methods: list[str]
    """Phrase → the methods that found it, parted by spaces."""
    figures: Floats
    """Phrase → its FREQUENCY, DOCUMENTS, SCORE, MI and SIG, as a `Phrase` has them. No DOCUMENTS: it is not listed."""
    naming: Floats
    """Phrase → how well it stands as the name of a subject. A formula has 0."""
    within: sparse.csr_array
    """Phrases × phrases: 1 where the second is whole words of the first, or is it, and a trace where it is a piece."""
    occurrences: sparse.csr_array
    """Rows × phrases, as are the next two: how often the phrase stands in the text."""
    salience: sparse.csr_array
    """The key phrases, each row's best at 1."""
    keywords: sparse.csr_array
    """1 for a keyword."""
    keyphrases: list[str]
    """Row → its key phrases as it spells them, best first, a line each."""
    is_message: Flags
    silent: Flags
    """Row → whether it says nothing."""
    sketches: Ints
    letters: Letters

    def held(self) -> sparse.csr_array:
        """Give rows × phrases: non-zero where the phrase stands in the text or is one of its keywords."""
        return self.occurrences.maximum(self.keywords) if self.keywords.nnz else self.occurrences

    def about(self) -> sparse.csr_array:
        """Give rows × phrases: from 0 to 1, how much the text is about the phrase."""
        about = self.salience.maximum(self.keywords) if self.keywords.nnz else self.salience
        if self.is_message.any():
            held = (sparse.diags_array(self.is_message, dtype=np.float32) @ self.occurrences).sign()
            about = about.maximum(held.multiply(MENTION * (self.naming >= 0.5)).astype(np.float32)).tocsr()
            about.eliminate_zeros()
        return about


class Gathered(NamedTuple):
    originals: Ints
    """Row → its text."""
    row: Ints
    """Text → its original's row."""
    subjects: Subjects
    vectors: Vectors
    """Of the rows that were read, which come last."""


def gather_subjects(analysis: Analysis, documents: Sequence[str], keywords_of: Keywords) -> Gathered:
    """`documents` are the texts that were analysed. Keywords never become a text's key phrases."""
    keywords = keywords_of(analysis.originals.tolist())
    features, phrases = analysis.features, analysis.phrases
    texts = [phrase.text for phrase in phrases]
    given = mark_keywords(keywords, texts, {fold(text): column for column, text in enumerate(texts)})
    if len(features.letters.symbols) <= SMALL_COLLECTION:
        texts += _further_nouns(
            Corpus([documents[index] for index in analysis.originals.tolist()]), features.vectors, texts
        )
    occurrences = features.occurrences
    if further := texts[len(phrases) :]:
        occurrences = sparse.hstack([occurrences, features.letters.count(further)], "csr")
    subjects = Subjects(
        texts,
        *tabulate(phrases, further, given.indices),
        find_within(texts),
        occurrences,
        widened(features.salience, len(texts)),
        widened(given, len(texts)),
        analysis.keyphrases,
        analysis.is_message,
        analysis.silent & (np.diff(given.indptr) == 0),
        analysis.sketches,
        features.letters,
    )
    vectors = with_keywords(features.vectors, keywords)
    return Gathered(analysis.originals, analysis.row, subjects, vectors)


def tabulate(
    phrases: Sequence[Phrase], further: Sequence[str], keywords: Ints
) -> tuple[list[str], list[str], Floats, Floats]:
    """Give `keys`, `methods`, `figures` and `naming` for a method's phrases and further ones. Some are keywords."""
    phrases = [*phrases, *(Phrase(text, 0, 0, 0) for text in further)]
    figures = np.array([phrase[1:6] for phrase in phrases], np.float64).reshape(-1, SIG + 1)
    naming = np.array([max(phrase.naming, LEAST_NAMING) for phrase in phrases], np.float32)
    naming[keywords] = 1
    listed = dict.fromkeys(word_list("headings"), HEADING) | dict.fromkeys(word_list("vague_words"), VAGUE)
    keys = [fold(phrase.text) for phrase in phrases]
    for number, key in enumerate(keys):
        if is_formula(key) or key in listed:
            naming[number] = 0 if is_formula(key) else listed[key]
    return keys, [" ".join(phrase.methods) for phrase in phrases], figures, naming


def with_keywords(
    vectors: Vectors, keywords: Sequence[Sequence[str]], learnt: Weights | None = None
) -> Vectors:
    if not any(keywords):
        return vectors
    columns = FeatureColumns(vectors.names, vectors.weights)
    own = columns.align(describe_keywords(keywords, learnt))

    def blocks() -> Iterator[sparse.csr_array]:
        end = 0
        for block in vectors.blocks:
            end += block.shape[0]
            yield widened(block, len(columns)) + own[end - block.shape[0] : end]

    return columns.name(Remade(blocks))


def mark_keywords(
    keywords: Sequence[Sequence[str]], texts: list[str], column: dict[str, int]
) -> sparse.csr_array:
    """Give documents × phrases: 1 for a keyword. One that is no phrase yet joins the texts and their columns."""
    for keyword, _ in Counter(keyword for own in keywords for keyword in own).most_common():
        if column.setdefault(fold(keyword), len(texts)) == len(texts):
            texts.append(keyword)
    rows = [sorted({column[fold(keyword)] for keyword in own}) if own else () for own in keywords]
    columns, bounds = [number for row in rows for number in row], np.cumsum([0, *map(len, rows)])
    parts = np.ones(len(columns), np.float32), np.array(columns, np.int32), bounds.astype(np.int32)
    return sparse.csr_array(parts, (len(rows), len(texts)))


def _further_nouns(corpus: Corpus, vectors: Vectors, texts: Sequence[str]) -> list[str]:
    """List the nouns and headings that several documents hold and that are no key phrases, as 食堂 may be."""
    holders = np.bincount(vectors.whole().indices, minlength=len(vectors.names))
    names = (vectors.names[feature] for feature in np.flatnonzero(holders >= SEVERAL).tolist())
    words = [name[1:] for name in names if name[0] == "w"]
    entries = look_up(words)
    nouns = compress(words, entries.known & (entries.tag >= Tag.VERBAL_NOUN))
    further = sorted({*map(fold, nouns), *word_list("headings")} - set(map(fold, texts)))
    symbols, spans = corpus.encode(further)
    positions, found = find_all(corpus, symbols, spans)
    held, firsts = np.unique(found, return_index=True)
    return corpus.spell(Spans(positions[firsts], spans.length[held]))


def find_within(texts: Sequence[str], first: int = 0) -> sparse.csr_array:
    """Give the rows of `within` for the phrases from the `first` on."""
    itself = sparse.eye_array(len(texts) - first, len(texts), k=first, dtype=np.float32, format="csr")
    if first == len(texts):
        return itself
    corpus = Corpus(texts[first:])
    symbols, spans = corpus.encode(texts)
    positions, phrases = find_all(corpus, symbols, spans)
    # The dictionary has 义务教育 as one word, and yet it is about 教育.
    starts, ends = corpus.word_starts[positions], corpus.word_starts[positions + spans.length[phrases]]
    headings, found, is_heading = set(word_list("headings")), np.unique(phrases), np.zeros(len(texts), bool)
    is_heading[found] = [fold(texts[phrase]) in headings for phrase in found.tolist()]
    whole = (starts & ends) | ((starts | ends) & (is_heading | (spans.length > 3))[phrases])
    words, pieces = (
        count_uses(corpus, positions[at], phrases[at], len(texts)).matrix() for at in (whole, ~whole)
    )
    return words.sign().maximum(TRACE * pieces.sign()).maximum(itself)
