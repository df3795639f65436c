"""Fold a few more texts into what is known of many, without reading those again.

The new texts are ranked in one corpus with a small sample of the known ones, as a shard is. The sample tells what
is common and what is boilerplate. Their vectors take the weights that were learnt from all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from extraction.analysis import in_fixed_order, in_lines, rows_of
from extraction.arrays import Floats, Ints
from extraction.corpus import Corpus
from extraction.duplicates import find_originals, sharing_a_band, sketch
from extraction.folding import fold
from extraction.keyphrases import Extraction, KeyPhrase, Phrase
from extraction.letters import Letters
from extraction.methods import extract
from extraction.settings import ExtractionSettings
from extraction.shards import FeatureColumns, widened
from extraction.subjects import (
    DOCUMENTS,
    FREQUENCY,
    SCORE,
    Gathered,
    Keywords,
    Subjects,
    find_within,
    mark_keywords,
    tabulate,
    with_keywords,
)
from extraction.text.formulas import says_nothing
from extraction.vectors import describe_by, salience_of

SAMPLE_CHARACTERS, SAMPLE_TEXTS = 100_000, 1000
"""The sample ends with whichever of these it reaches first."""


@dataclass(frozen=True)
class Known:
    """What was found in the texts as they were, and where those stand among the texts as they are."""

    subjects: Subjects
    names: list[str]
    """The features that later vectors are made of."""
    weights: Floats
    originals: Ints
    """Row → its text, or -1 if that has changed, has gone or is to be read again."""
    row: Ints
    """Text → its original's row, or -1 if it has to be read."""


def fold_in(
    known: Known, texts: Sequence[str], keywords: Keywords, settings: ExtractionSettings
) -> tuple[Gathered, Ints]:
    """Give what `gather_subjects` would, and the known rows that its first ones are. Few of the texts are read."""
    unread, columns = np.flatnonzero(known.row < 0), FeatureColumns(known.names, known.weights)
    original = np.where(known.row < 0, np.arange(len(texts)), known.originals[known.row])
    if len(unread):
        read = np.concatenate([unread, _sample(known)])
        corpus, order = in_fixed_order([texts[index] for index in read.tolist()])
        read, sketches = read[order], sketch(corpus)
        is_new = known.row[read] < 0
        original = _reprinted(known, texts, read[is_new], sketches[is_new])[original]
    former = np.flatnonzero((known.originals >= 0) & (original[known.originals] == known.originals))
    subjects, originals = _only(known.subjects, former), known.originals[former]
    matrix = sparse.csr_array((0, len(columns)), dtype=np.float32)
    if (original[unread] == unread).any():
        kept = np.flatnonzero(original[read] == read)
        new, rows = read[kept][is_new[kept]], np.flatnonzero(is_new[kept])
        shard = _Shard(
            corpus.only(kept), rows, [texts[index] for index in new.tolist()], sketches[kept][rows]
        )
        subjects, matrix = _with_shard(subjects, shard, keywords(new.tolist()), settings, known, columns)
        originals = np.concatenate([originals, new])
    subjects = replace(subjects, figures=_recounted(subjects, known.subjects, former))
    return Gathered(originals, rows_of(originals, original), subjects, columns.name([matrix])), former


def _sample(known: Known) -> Ints:
    rows = np.random.default_rng(0).permutation(np.flatnonzero(known.originals >= 0))[:SAMPLE_TEXTS]
    characters = np.cumsum(np.diff(known.subjects.letters.starts)[rows])
    return np.asarray(known.originals[rows[: np.searchsorted(characters, SAMPLE_CHARACTERS) + 1]])


def _reprinted(known: Known, texts: Sequence[str], new: Ints, sketches: Ints) -> Ints:
    """Give each text the one that it now reprints, or itself. A new text may be earlier than a known one."""
    rows = sharing_a_band(known.subjects.sketches, sketches)
    rows = rows[known.originals[rows] >= 0]
    compared = np.concatenate([known.originals[rows], new])
    order, original = np.argsort(compared), np.arange(len(texts))
    compared, sketches = compared[order], np.vstack([known.subjects.sketches[rows], sketches])[order]
    original[compared] = compared[find_originals([texts[index] for index in compared.tolist()], sketches)]
    return original


def _only(subjects: Subjects, rows: Ints) -> Subjects:
    if len(rows) == len(subjects.silent):
        return subjects
    by_row = "occurrences", "salience", "keywords", "is_message", "silent", "sketches"
    return replace(
        subjects,
        keyphrases=[subjects.keyphrases[row] for row in rows.tolist()],
        letters=subjects.letters.only(rows),
        **{name: getattr(subjects, name)[rows] for name in by_row},
    )


@dataclass(frozen=True)
class _Shard:
    corpus: Corpus
    rows: Ints
    """Its new documents. The next two go by these."""
    texts: list[str]
    sketches: Ints


def _with_shard(
    old: Subjects,
    shard: _Shard,
    keywords: Sequence[Sequence[str]],
    settings: ExtractionSettings,
    known: Known,
    columns: FeatureColumns,
) -> tuple[Subjects, sparse.csr_array]:
    """Add a row for each new document, and a column for each new phrase, which is counted in the old texts too."""
    extraction, rows = extract(shard.corpus, settings), shard.rows
    letters = Letters.of(shard.corpus).only(rows)
    found = _phrases_of(extraction, rows, letters)
    texts, column = list(old.texts), dict(zip(old.keys, range(len(old.texts)), strict=True))
    places, added = {}, []
    for index, phrase in found.items():
        places[index] = column.setdefault(fold(phrase.text), len(texts))
        if places[index] == len(texts):
            texts.append(phrase.text)
            added.append(phrase)
    given = mark_keywords(keywords, texts, column)

    lists: list[list[KeyPhrase]] = [[] for _ in extraction.keyphrases]
    for row in rows.tolist():
        lists[row] = [key._replace(phrase=places[key.phrase]) for key in extraction.keyphrases[row]]
    first = len(old.texts)
    keys = [*old.keys, *map(fold, texts[first:])]
    learnt = dict(zip(known.names, known.weights.tolist(), strict=True))
    features = describe_by(shard.corpus, keys, salience_of(lists, len(texts)), extraction.words, learnt)
    vectors = with_keywords(
        features.vectors._replace(blocks=[features.vectors.whole()[rows]]), keywords, learnt
    )

    further = texts[first + len(added) :]
    _, methods, figures, naming = tabulate(added, further, given.indices[given.indices >= first] - first)
    methods, figures = old.methods + methods, np.vstack([old.figures, figures])
    for index, phrase in found.items():
        if places[index] < first:
            was_listed = figures[places[index], DOCUMENTS] > 0
            figures[places[index], SCORE] += phrase.score
            if not was_listed:
                methods[places[index]], figures[places[index]] = " ".join(phrase.methods), phrase[1:6]
    silent = np.array(list(map(says_nothing, shard.texts))) & (np.diff(given.indptr) == 0)

    def below(upper: sparse.csr_array, lower: sparse.csr_array) -> sparse.csr_array:
        return sparse.vstack([widened(upper, len(texts)), lower], "csr")

    counted = sparse.hstack([old.occurrences, old.letters.count(texts[first:])], "csr")
    subjects = Subjects(
        texts=texts,
        keys=keys,
        methods=methods,
        figures=figures,
        naming=np.concatenate([old.naming, naming]),
        within=below(old.within, find_within(texts, first)),
        occurrences=below(counted, features.occurrences[rows]),
        salience=below(old.salience, features.salience[rows]),
        keywords=below(old.keywords, given),
        keyphrases=old.keyphrases + in_lines(lists[row] for row in rows.tolist()),
        is_message=np.concatenate([old.is_message, shard.corpus.is_message[rows]]),
        silent=np.concatenate([old.silent, silent]),
        sketches=np.vstack([old.sketches, shard.sketches]),
        letters=Letters.joined([old.letters, letters]),
    )
    return subjects, columns.align(vectors)


def _phrases_of(extraction: Extraction, rows: Ints, letters: Letters) -> dict[int, Phrase]:
    """Give by their indices the phrases that the new documents bring, each with its score in those.

    They are their key phrases, and those that they hold of the ones which the method lists besides.
    """
    keyed = {key.phrase for keys in extraction.keyphrases for key in keys}
    held = np.unique(letters.count([phrase.text for phrase in extraction.phrases]).indices)
    scores = dict.fromkeys((index for index in held.tolist() if index not in keyed), 0.0)
    for row in rows.tolist():
        for key in extraction.keyphrases[row]:
            scores[key.phrase] = scores.get(key.phrase, 0) + key.score
    return {index: extraction.phrases[index]._replace(score=score) for index, score in scores.items()}


def _recounted(now: Subjects, before: Subjects, former: Ints) -> Floats:
    """Give the figures with what came and what went. A phrase that is no text's key phrase any more leaves the list."""
    width, figures = len(now.texts), now.figures.copy()
    gone = np.setdiff1d(np.arange(len(before.silent)), former, assume_unique=True)

    def totals(matrix: sparse.csr_array) -> Floats:
        return np.column_stack(
            [np.ones(matrix.shape[0]) @ matrix, np.bincount(matrix.indices, minlength=matrix.shape[1])]
        )

    came, went = totals(now.occurrences[len(former) :]), totals(widened(before.occurrences[gone], width))
    held, keyed = totals(now.occurrences), np.bincount(now.salience.indices, minlength=width)
    is_listed, was_listed = figures[:, DOCUMENTS] > 0, np.zeros(width, bool)
    was_listed[: len(before.texts)] = before.figures[:, DOCUMENTS] > 0
    is_listed[before.salience[gone].indices] &= keyed[before.salience[gone].indices] > 0
    counts = figures[:, [FREQUENCY, DOCUMENTS]]
    figures[:, SCORE] *= np.clip(1 - went[:, 1] / np.maximum(counts[:, 1] + came[:, 1], 1), 0, 1)
    counts = np.where(was_listed[:, None], np.minimum(counts + came - went, held), held)
    documents = np.maximum(counts[:, 1], keyed) * is_listed
    figures[:, FREQUENCY], figures[:, DOCUMENTS] = np.maximum(counts[:, 0], documents), documents
    return figures
