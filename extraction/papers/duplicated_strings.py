"""Yang and Li's sections 2.2 to 2.4: each document's max-duplicated strings, and the stable ones."""

from typing import Any, NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints, compiled, inner
from extraction.corpus import Corpus
from extraction.loops.prefetching import AHEAD, prefetch
from extraction.loops.sorting import sorted_pairs
from extraction.loops.stretches import first_come
from extraction.text.suffix_index import common_lengths
from extraction.text.symbols import Spans

LONGEST = 32
"""A longer string is a copied passage and no keyword. The limit keeps the work linear in any text."""
_BLOCK = 128


class Strings(NamedTuple):
    """The strings of each document in turn, in sorted order."""

    length: Ints
    frequency: Ints
    positions: Ints
    """The occurrences of one string after another."""


def find_duplicated(corpus: Corpus, word_starts: Flags, free: Ints, only_stable: bool) -> Spans:
    """Give every occurrence, within its document, of such a string: by position, then by length.

    `free` is the room that stop words leave at each position.
    """
    strings = max_duplicated(corpus, word_starts, free)
    found = Spans(strings.positions, np.repeat(strings.length, strings.frequency))
    if only_stable:
        found = found[np.repeat(stable(strings), strings.frequency)]
    return Spans(*sorted_pairs(found.start, found.length))


def max_duplicated(corpus: Corpus, word_starts: Flags, free: Ints) -> Strings:
    """Section 2.2: whole words that recur, and recur less often with one more word on either side."""
    suffixes, common = _deal_out(corpus, word_starts & (free >= 2))
    length, frequency = np.empty((2, np.diff(common).clip(0).sum()), np.int32)
    positions = np.empty(np.maximum(common[:-1], common[1:]).sum(), np.int32)
    text = corpus.symbols, free, word_starts
    strings, found = _list_strings(*text, suffixes, common, length, frequency, positions)
    return Strings(length[:strings], frequency[:strings], positions[:found])


def stable(strings: Strings) -> Flags:
    """Section 2.4: cut the document by its strings again. Where they overlap, the greatest f(S)·|S| wins.

    Of equals the longer wins, then the first in sorted order. Gives string → whether it won a place.
    """
    length, frequency, positions = strings
    stability = frequency.astype(np.int64) * length
    order = np.argsort(-stability * (LONGEST + 1) - length, kind="stable")
    turn = np.empty(len(order), np.int32)
    turn[order] = np.arange(len(order))
    turns, starts = sorted_pairs(np.repeat(turn, frequency), positions)
    selected = np.zeros(len(order), bool)
    selected[turns[first_come(starts, length[order][turns])]] = True
    return selected[turn]


def _deal_out(corpus: Corpus, may_start: Flags) -> tuple[Ints, Ints]:
    """Section 2.3's word-level PAT-tree of a document is its share of the corpus's sorted suffixes.

    Gives those of each document in turn, and rank → the characters shared with the rank before.
    """
    counts = np.add.reduceat(may_start, corpus.starts[:-1], dtype=np.int32)
    firsts = np.cumsum(counts, dtype=np.int32) - counts
    suffixes, common = np.empty(counts.sum(), np.int32), np.zeros(counts.sum() + 1, np.int32)
    # A block of positions lies in few documents, and the blocks' table stays in the processor's cache.
    blocks = np.searchsorted(corpus.starts, np.arange(0, len(may_start), _BLOCK), side="right") - 1
    _deal(corpus.index.suffixes, may_start, blocks, corpus.starts, firsts.copy(), suffixes)
    common[1:-1] = common_lengths(corpus.symbols, corpus.in_chunks, suffixes[:-1], suffixes[1:], LONGEST)
    common[firsts] = 0
    return suffixes, common


@compiled
def _deal(suffixes: Ints, may_start: Flags, blocks: Ints, starts: Ints, ends: Ints, dealt: Ints) -> None:
    for rank in range(len(suffixes)):
        prefetch(may_start, suffixes[min(rank + AHEAD, len(suffixes) - 1)])
        position = suffixes[rank]
        if may_start[position]:
            document = blocks[position // _BLOCK]
            while starts[document + 1] <= position:
                document += 1
            dealt[ends[document]] = position
            ends[document] += 1


@compiled
def _list_strings(
    symbols: Ints, free: Ints, word_starts: Flags, suffixes: Ints, common: Ints,
    lengths: Ints, frequency: Ints, positions: Ints,
) -> tuple[int, int]:  # fmt: skip
    """Fill the columns of Strings, and give the number of strings and of their occurrences."""
    strings = found = 0
    for first in range(len(suffixes)):
        for length in range(max(common[first] + 1, 2), common[first + 1] + 1):
            rank, end, same_before, same_after = first, found, True, True
            while rank == first or common[rank] >= length:
                start = suffixes[rank]
                rank += 1
                if free[start] < length or not word_starts[start + length]:
                    continue
                positions[end] = start
                model = positions[found]
                if same_before and end > found:
                    same_before = _same_word(symbols, free, word_starts, model - 1, start - 1, -1)
                if same_after and end > found:
                    same_after = _same_word(symbols, free, word_starts, model + length, start + length, 1)
                end += 1
            if not (same_before or same_after):  # a single occurrence has both
                lengths[strings], frequency[strings] = length, end - found
                strings, found = strings + 1, end
    return strings, found


@inner
def _same_word(symbols: Ints, free: Ints, word_starts: Flags, one: int, other: int, step: int) -> Any:
    """Tell whether the same word is read from both positions, rightwards or leftwards."""
    edge = step > 0
    # Position -1 is the closing line break.
    while symbols[one] == symbols[other] and free[one] and free[other]:
        if word_starts[one + edge] or word_starts[other + edge]:
            return word_starts[one + edge] and word_starts[other + edge]
        one, other = one + step, other + step
    return False
