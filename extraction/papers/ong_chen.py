"""Ong and Chen (1999): extract frequent, cohesive patterns, longest first, removing each one found."""

import math

import numpy as np

from extraction.arrays import Flags, Ints, Records, compiled, inner
from extraction.corpus import Corpus
from extraction.loops.sorting import sort_first, sorted_pairs
from extraction.occurrences.findings import Findings
from extraction.papers.updateable_tree import Patterns, Tree, descend, no_patterns, occurrences, plant, remove
from extraction.settings import Metric
from extraction.text.suffix_index import measure_room
from extraction.text.symbols import Spans

JACCARD_THRESHOLD = 0.03
"""The paper gives no thresholds. In docs/papers.md, lower ones add phrases but match no more keywords."""
_PHRASE = np.dtype([("start", np.int32), ("length", np.int32), ("mi", np.float32)], align=True)


def default_frequency_threshold(corpus: Corpus) -> int:
    """Chance repeats grow with the corpus: 1 for a few pages, 2 at a million characters, 5 at a billion."""
    return max(1, round(math.log10(len(corpus.symbols) + 1)) - 4)


def default_mi_threshold(corpus: Corpus, metric: Metric) -> float:
    """The log ratio cannot exceed log₂ F, so its threshold is a share of that."""
    return JACCARD_THRESHOLD if metric == "jaccard" else math.log2(len(corpus.index.suffixes) + 1) / 4


def extract(
    corpus: Corpus, stopped: Flags, frequency_threshold: int, mi_threshold: float, metric: Metric = "jaccard"
) -> Findings:
    """Steps 1 and 2 of section F. Stop words are characters that are deleted from the start."""
    index = corpus.index
    room = measure_room((index.room > 0) & ~stopped)
    tree = plant(index.suffixes, index.common, room, frequency_threshold + 1)
    most = len(index.suffixes) // 2
    phrases, (positions, mentioned) = np.empty(most, _PHRASE), np.empty((2, most), np.int32)
    found, mentions = _extract_and_remove(
        tree, no_patterns(tree), no_patterns(tree), float(mi_threshold), metric == "log",
        phrases, positions, mentioned,
    )  # fmt: skip
    start, length, mi = (phrases[field][:found].copy() for field in ("start", "length", "mi"))
    return Findings(Spans(start, length), *sorted_pairs(positions[:mentions], mentioned[:mentions]), mi)


@inner
def significance(frequency: int, left: int, right: int) -> float:
    """Section C's MI': a pattern's frequency against those of its two longest sub-patterns."""
    return frequency / (left + right - frequency)


@inner
def log_ratio(frequency: int, left: int, right: int, total: int) -> float:
    """Section C's MI. The total, F, stays the number of characters in chunks before any removal."""
    return math.log2(float(total) * frequency / (float(left) * right))


@compiled
def _extract_and_remove(
    tree: Tree, patterns: Patterns, shorter: Patterns, mi_threshold: float, by_log_ratio: bool,
    phrases: Records, positions: Ints, mentioned: Ints,
) -> tuple[int, int]:  # fmt: skip
    """The pseudo-code of section B. Gives the number of phrases, and of mentions."""
    found = mentions = waiting = 0
    for length in range(len(tree.first_sleeper), 1, -1):
        count, waiting = waiting, descend(tree, length, patterns, waiting, shorter)
        changed = True
        while changed:
            changed, count = False, _order(patterns, count, tree.least_frequency)
            for entry in range(count):
                pattern = patterns.of[patterns.nodes[entry]]
                if pattern.frequency < tree.least_frequency:
                    continue
                left, right = shorter.of[pattern.left].frequency, shorter.of[pattern.right].frequency
                if by_log_ratio:
                    mi = log_ratio(pattern.frequency, left, right, len(tree.suffixes))
                else:
                    mi = significance(pattern.frequency, left, right)
                if mi > mi_threshold:
                    frequency, _ = occurrences(tree, patterns.nodes[entry], length)
                    sort_first(tree.positions, frequency)
                    phrase = phrases[found]
                    phrase.start, phrase.length, phrase.mi = tree.positions[0], length, mi
                    for occurrence in range(frequency):
                        start = tree.positions[occurrence]
                        if tree.room[start] >= length:  # the one before may overlap it
                            remove(tree.room, start, length, patterns, shorter)
                            positions[mentions], mentioned[mentions] = start, found
                            mentions += 1
                    changed, found = True, found + 1
        patterns, shorter = shorter, patterns
    return found, mentions


@inner
def _order(patterns: Patterns, count: int, least_frequency: int) -> int:
    """Keep the patterns that are still frequent, order them by frequency and then by text, and give their number."""
    nodes, kept = patterns.nodes, 0
    for entry in range(count):
        frequency = patterns.of[nodes[entry]].frequency
        nodes[kept] = nodes[entry] - frequency * 2**32
        kept += frequency >= least_frequency
    sort_first(nodes, kept)
    for entry in range(kept):
        nodes[entry] &= 2**32 - 1
    return kept
