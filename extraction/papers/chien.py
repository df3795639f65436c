"""A Chien-style baseline: the PAT-tree is never updated, and three rules stand in for removal.

Ong and Chen's section B says only that Chien (1997) goes from long patterns to short ones with three
heuristics of inclusion and exclusion that can backtrack. `_choose` is our reading of that.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import keys_of
from extraction.occurrences.findings import Findings
from extraction.occurrences.matching import find_all
from extraction.papers.updateable_tree import Tree, descend, no_patterns, plant
from extraction.text.suffix_index import measure_room
from extraction.text.symbols import Spans

LONGEST = 32
"""Without removal, a repeat of n characters holds n²/2 frequent patterns. The limit keeps them linear."""
MOST = 0.75
"""The share of a pattern's occurrences that decides between it and a pattern one character longer."""
_descend = compiled(descend)


class Table(NamedTuple):
    """Every frequent pattern, longest first."""

    start: Ints
    length: Ints
    frequency: Ints
    left: Ints
    """Pattern → the pattern without its last character. For a single character, itself."""
    right: Ints


def extract(
    corpus: Corpus, stopped: Flags, frequency_threshold: int, mi_threshold: float, common_words: Sequence[str]
) -> Findings:
    """Section G: the stop words cut nothing here, and serve only as a lexicon of common words."""
    index = corpus.index
    room = measure_room((index.room > 0) & ~stopped)
    common = np.minimum(index.common, LONGEST + 1)
    table = _tabulate(plant(index.suffixes, common, room, frequency_threshold + 1))
    chosen, mi = _choose(table, mi_threshold)
    phrases = Spans(table.start[chosen], table.length[chosen])
    symbols, words = corpus.encode(common_words)
    is_common = np.isin(
        keys_of(corpus.symbols, phrases.start, phrases.length), keys_of(symbols, words.start, words.length)
    )
    positions, mentioned = find_all(corpus, corpus.symbols, phrases)
    whole = room[positions] >= phrases.length[mentioned]
    return Findings(phrases, positions[whole], mentioned[whole], mi[chosen]).only(~is_common)


def _choose(table: Table, mi_threshold: float) -> tuple[Flags, Floats]:
    _, length, frequency, left, right = table
    mi = frequency / (frequency[left] + frequency[right] - frequency)
    # Inclusion: a frequent pattern whose significance estimation is high.
    included = (mi > mi_threshold) & (length > 1) & (length <= LONGEST)
    # Exclusion: a pattern that mostly stands inside one longer pattern is a part of it.
    for part in (left, right):
        included[part[frequency > MOST * frequency[part]]] = False
    # Backtracking: a pattern is withdrawn when its included part mostly stands elsewhere.
    chosen = included.copy()
    for part in (left, right):
        chosen &= ~(included[part] & (frequency < (1 - MOST) * frequency[part]))
    return chosen, mi


def _tabulate(tree: Tree) -> Table:
    patterns, shorter = no_patterns(tree), no_patterns(tree)
    row_of = np.zeros(len(tree.nodes), np.int32)
    columns, row, count = [], 0, 0
    for length in range(len(tree.first_sleeper), 0, -1):
        waiting = _descend(tree, length, patterns, count, shorter)
        row_of[shorter.nodes[:waiting]] = row + count + np.arange(waiting)
        found = patterns.of[patterns.nodes[:count]]
        parts = (row_of[found[side]] if length > 1 else row + np.arange(count) for side in ("left", "right"))
        columns.append([found["example"], np.full(count, length), found["frequency"], *parts])
        patterns, shorter, row, count = shorter, patterns, row + count, waiting
    return Table(*np.hstack(columns, dtype=np.int32))
