"""The claims of Ong and Chen (1999) and of Yang and Li (2002), measured. docs/papers.md explains them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import rjieba

from benchmarks.corpora import Labelled
from benchmarks.tables import print_table
from citu.experiment.evaluation import TOP, Figures, compare
from extraction.arrays import Flags
from extraction.corpus import Corpus
from extraction.keyphrases import Extraction
from extraction.methods import extract
from extraction.occurrences.findings import Findings, count_uses
from extraction.occurrences.matching import find_all
from extraction.papers import maximum_matching, yang_li
from extraction.papers.duplicated_strings import find_duplicated
from extraction.settings import ExtractionSettings
from extraction.text.symbols import Spans

PARTICLES = set("的了和与與及在是")
AZ_S = ExtractionSettings("ong-chen")
APPROACHES = {
    "Chien-style": ExtractionSettings("chien"),
    "AZ": replace(AZ_S, stop_list=False),
    "AZ-S": AZ_S,
    "AZ-S, no filters": replace(AZ_S, filters=False),
    "Yang-Li": ExtractionSettings("yang-li"),
}
METRICS = [
    *(replace(AZ_S, metric="jaccard", mi_threshold=value) for value in (0.01, 0.03, 0.1, 0.3, 0.5)),
    *(replace(AZ_S, metric="log", mi_threshold=value) for value in (3.0, None, 7.0, 9.0, 11.0)),
]
Row = list[object]


class Segmented:
    """A corpus whose words people have marked."""

    def __init__(self, data: Path, name: str) -> None:
        labelled = Labelled(data, name)
        self.corpus = Corpus(labelled.texts)
        words = [word for row in labelled.answers for word in ("\n", *row["words"], "\n")]
        if "".join(words) != self.corpus.text:
            raise ValueError(f"The words of {name} do not line up with its text.")
        self._cuts, self._opens, self._closes = np.zeros((3, len(self.corpus.text) + 1), bool)
        for word, (start, end) in zip(words, pairwise(accumulate(map(len, words), initial=0)), strict=True):
            self._cuts[start] = True
            self._opens[start] = self._closes[end] = word not in PARTICLES

    def whole(self, spans: Spans) -> Flags:
        """Whether each stretch is made of whole words, with no particle at either end."""
        return np.asarray(self._opens[spans.start] & self._closes[spans.start + spans.length])

    def wrong(self, settings: ExtractionSettings) -> str:
        """The share of the phrases that stand whole nowhere, and in brackets those that always cut a word."""
        texts = [phrase.text for phrase in extract(self.corpus, settings).phrases]
        symbols, phrases = self.corpus.encode(texts)
        positions, matched = find_all(self.corpus, symbols, phrases)
        mentions = Spans(positions, phrases.length[matched])
        aligned = self._cuts[positions] & self._cuts[positions + mentions.length]
        wrong, cut = (1 - len(set(matched[right])) / len(texts) for right in (self.whole(mentions), aligned))
        return f"{wrong:.3f} ({cut:.3f})"

    def precision(self, found: Findings) -> float:
        """Of the strings, counted once in each document, the share that is whole where it first stands."""
        uses = count_uses(self.corpus, found.positions, found.mentioned, len(found.phrases))
        return float(self.whole(Spans(uses.first, found.phrases.length[uses.phrase])).mean())


class Keyworded:
    """Abstracts with their authors' keywords."""

    def __init__(self, data: Path, name: str) -> None:
        labelled = Labelled(data, name)
        self.corpus = Corpus(labelled.texts)
        self._keywords = {n: row["keywords"] for n, row in enumerate(labelled.answers) if row.get("keywords")}

    def figures(self, found: Extraction) -> Figures:
        offered = [[key.text for key in found.keyphrases[number]] for number in self._keywords]
        return compare(offered, list(self._keywords.values()), TOP)


def run(data: Path) -> None:
    segmented = [Segmented(data, name) for name in ("pku", "cityu")]
    abstracts, computing = (Keyworded(data, name) for name in ("abstracts", "abstracts_computing"))

    def measure(settings: ExtractionSettings) -> Row:
        found = extract(abstracts.corpus, settings)
        figures = abstracts.figures(found)
        mis = [phrase.mi for phrase in found.phrases if phrase.mi is not None]
        return [
            f"{len(found.phrases):,}",
            *(corpus.wrong(settings) for corpus in segmented),
            *(figures.precision, figures.recall, figures.f1),
            computing.figures(extract(computing.corpus, settings)).f1,
            float(np.median(mis)) if mis else "",
        ]

    header = [
        "Phrases",
        "Wrong, pku",
        "Wrong, cityu",
        "Precision",
        "Recall",
        "F1",
        "F1, computing",
        "Median MI",
    ]
    print_table(["Approach", *header], ([name, *measure(settings)] for name, settings in APPROACHES.items()))
    print_table(
        ["Metric", "Threshold", *header],
        ([each.metric, str(each.mi_threshold or "default"), *measure(each)] for each in METRICS),
    )
    header = ["Strings, pku", "Whole, pku", "Strings, cityu", "Whole, cityu"]
    for title, rows in (("Stage", _stages), ("SIG", _sig_bands)):
        pairs = zip(*map(rows, segmented), strict=True)
        print_table([title, *header], ([*pku, *cityu[1:]] for pku, cityu in pairs))


def _stages(gold: Segmented) -> Iterator[Row]:
    corpus, room = gold.corpus, gold.corpus.index.room
    words = maximum_matching.word_starts(corpus, room)
    stages = {
        "Characters": (np.ones_like(words), False),
        "Maximum matching": (words, False),
        "And the stability filter": (words, True),
    }
    for name, (word_starts, only_stable) in stages.items():
        spans = find_duplicated(corpus, word_starts, room, only_stable)
        found = Findings.at(corpus, spans.start, spans.length)
        uses = count_uses(corpus, found.positions, found.mentioned, len(found.phrases))
        yield [name, f"{len(uses.phrase):,}", gold.precision(found)]


def _sig_bands(gold: Segmented) -> Iterator[Row]:
    """As the paper's figure 2, only the candidates that the dictionary lacks."""
    found = yang_li.extract(gold.corpus, np.zeros(len(gold.corpus.text), bool), least_sig=0)
    found = found.only(
        np.array([not rjieba.has_word(key) for key in gold.corpus.spell_simplified(found.phrases)])
    )
    bands = np.digitize(np.asarray(found.sig), [1 / 3, 2 / 3, 1])
    for band, name in reversed(list(enumerate(["Under ⅓", "⅓ to ⅔", "⅔ to 1", "1"]))):
        phrases = found.phrases[bands == band]
        yield [name, f"{len(phrases):,}", float(gold.whole(phrases).mean())]
