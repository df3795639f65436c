"""Ong and Chen (1999): extract frequent, cohesive patterns, longest first, removing each one found."""

import math

import numpy as np

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.corpus import Corpus
from extraction.occurrences.findings import Findings
from extraction.papers.updateable_tree import Tree, gather, no_patterns, plant, remove
from extraction.settings import Metric
from extraction.text.suffix_index import measure_room
from extraction.text.symbols import Spans

JACCARD_THRESHOLD = 0.03
"""The paper gives no thresholds. In docs/papers.md, lower ones add phrases but match no more keywords."""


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
    start, length, mi, phrase_at = _extract_and_remove(tree, mi_threshold, metric == "log")
    positions = np.flatnonzero(phrase_at >= 0).astype(np.int32)
    return Findings(Spans(start, length), positions, phrase_at[positions], mi)


@compiled
def significance(frequency: int, left: int, right: int) -> float:
    """Section C's MI': a pattern's frequency against those of its two longest sub-patterns."""
    return frequency / (left + right - frequency)


@compiled
def log_ratio(frequency: int, left: int, right: int, total: int) -> float:
    """Section C's MI. The total, F, stays the number of characters in chunks before any removal."""
    return math.log2(float(total) * frequency / (float(left) * right))


@compiled
def _extract_and_remove(
    tree: Tree, mi_threshold: float, by_log_ratio: bool
) -> tuple[Ints, Ints, Floats, Ints]:
    """The pseudo-code of section B. Within a length, patterns go by frequency, then by text."""
    most = len(tree.suffixes) // 2 + 1
    starts, lengths, mis = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most, np.float32)
    phrase_at = np.full(len(tree.room), -1, np.int32)
    found = 0
    longest = len(tree.first_sleeper) - 1
    patterns, shorter = no_patterns(tree), no_patterns(tree)
    gather(tree, longest, patterns)
    for length in range(longest, 1, -1):
        gather(tree, length - 1, shorter)
        changed = patterns.size[0] > 0
        while changed:
            changed = False
            frequent = np.flatnonzero(patterns.frequency[: patterns.size[0]] >= tree.least_frequency)
            order = patterns.rank[frequent] - (patterns.frequency[frequent].astype(np.int64) << 32)
            for pattern in frequent[np.argsort(order)]:
                frequency = patterns.frequency[pattern]
                if frequency < tree.least_frequency:
                    continue
                occurrences = patterns.positions[patterns.bounds[pattern] : patterns.bounds[pattern + 1]]
                whole = 0
                while tree.room[occurrences[whole]] < length:
                    whole += 1
                left = shorter.frequency[shorter.at[occurrences[whole]]]
                right = shorter.frequency[shorter.at[occurrences[whole] + 1]]
                if by_log_ratio:
                    mi = log_ratio(frequency, left, right, len(tree.suffixes))
                else:
                    mi = significance(frequency, left, right)
                if mi > mi_threshold:
                    removed = np.sort(occurrences)
                    for position in removed[: remove(tree.room, removed, length, patterns, shorter)]:
                        phrase_at[position] = found
                    starts[found], lengths[found], mis[found] = removed[0], length, mi
                    found += 1
                    changed = True
        patterns, shorter = shorter, patterns
    return starts[:found].copy(), lengths[:found].copy(), mis[:found].copy(), phrase_at
