"""From a corpus to its phrases."""

from dataclasses import dataclass

from extraction import ong_chen
from extraction.corpus import Corpus
from extraction.keyphrases import Extraction, rank
from extraction.stop_words import mark_stop_words, word_list


@dataclass(frozen=True)
class ExtractionSettings:
    frequency_threshold: int = 2
    """A phrase occurs more often than this. Two occurrences are too often chance."""
    mi_threshold: float = 0.1


def extract(corpus: Corpus, settings: ExtractionSettings | None = None) -> Extraction:
    settings = settings or ExtractionSettings()
    stopped = mark_stop_words(corpus, word_list("stop_words"))
    return rank(
        corpus, ong_chen.extract(corpus, stopped, settings.frequency_threshold, settings.mi_threshold)
    )
