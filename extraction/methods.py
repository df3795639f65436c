"""From a corpus to its phrases, by the chosen method."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.combined import choosing
from extraction.corpus import Corpus
from extraction.keyphrases import Extraction, rank
from extraction.occurrences.findings import Findings, covered, joined
from extraction.occurrences.matching import find_all
from extraction.occurrences.stop_words import mark_stop_words
from extraction.papers import chien, ong_chen, yang_li
from extraction.papers.distribution_filter import well_distributed
from extraction.papers.general_filter import uncommon
from extraction.settings import ExtractionSettings
from extraction.text.word_lists import word_list


def extract(corpus: Corpus, settings: ExtractionSettings | None = None) -> Extraction:
    settings = settings or ExtractionSettings()
    if settings.method == "combined":
        return choosing.extract(corpus, settings.keep, settings.stop_words)
    kept = _find_given(corpus, settings.keep)
    # A kept phrase is removed before the method starts, so that none of its pieces is found in it.
    stopped = covered(corpus, kept) | covered(corpus, _find_given(corpus, settings.stop_words))
    if settings.method == "yang-li":
        found = yang_li.extract(corpus, stopped)
    else:
        found = _extract_patterns(corpus, stopped, settings)
    return rank(
        corpus, joined(found, kept), [(settings.method,)] * len(found.phrases) + [()] * len(kept.phrases)
    )


def _extract_patterns(corpus: Corpus, stopped: Flags, settings: ExtractionSettings) -> Findings:
    """The four steps of Ong and Chen's section F. Chien's method differs in the first two."""
    metric = settings.metric if settings.method == "ong-chen" else "jaccard"
    frequency = settings.frequency_threshold or ong_chen.default_frequency_threshold(corpus)
    mi = settings.mi_threshold
    if mi is None:
        mi = ong_chen.default_mi_threshold(corpus, metric)
    if settings.method == "chien":
        found = chien.extract(corpus, stopped, frequency, mi, word_list("stop_words"))
    else:
        if settings.stop_list:
            stopped = stopped | mark_stop_words(corpus, word_list("stop_words"))
        found = ong_chen.extract(corpus, stopped, frequency, mi, metric)
    if not settings.filters:
        return found
    general = Corpus(settings.general_texts) if settings.general_texts else None
    return found.only(uncommon(corpus, found, general) & well_distributed(corpus, found, frequency))


def _find_given(corpus: Corpus, phrases: Sequence[str]) -> Findings:
    """Those of the user's phrases that the corpus holds."""
    symbols, given = corpus.encode(phrases)
    positions: Ints = np.empty(0, np.int32)
    matched = positions
    if phrases:
        positions, matched = find_all(corpus, symbols, given)
    return Findings.at(corpus, positions, given.length[matched])
