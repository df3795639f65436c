"""Yang and Li's sections 2.2 to 2.4: each document's max-duplicated strings, and the stable ones."""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.text.symbols import Spans

LONGEST = 32
"""A longer string is a copied passage and no keyword. The limit keeps the work linear in any text."""


class Text(NamedTuple):
    symbols: Ints
    room: Ints
    free: Ints
    """Position → the room that stop words leave."""
    word_starts: Flags


class Strings(NamedTuple):
    """One document's strings."""

    length: Ints
    bounds: Ints
    """String → where its occurrences begin in `positions`; one more entry closes the last."""
    positions: Ints


def find_duplicated(corpus: Corpus, word_starts: Flags, free: Ints, only_stable: bool) -> Spans:
    """Every occurrence, within its document, of such a string: by position, then by length."""
    index = corpus.index
    document_at = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.starts))
    document_at[~word_starts | (free < 2)] = -1
    suffixes, bounds = _deal_out(index.suffixes, document_at, len(corpus))
    text = Text(corpus.symbols, index.room, free, word_starts)
    codes = np.sort(_find(text, suffixes, bounds, only_stable))
    return Spans(*(part.astype(np.int32) for part in np.divmod(codes, LONGEST + 1)))


@compiled
def _deal_out(suffixes: Ints, document_at: Ints, documents: int) -> tuple[Ints, Ints]:
    """Section 2.3's word-level PAT-tree of a document is its share of the corpus's sorted suffixes."""
    bounds = np.zeros(documents + 2, np.int32)
    for document in document_at:
        if document >= 0:
            bounds[document + 2] += 1
    bounds[:] = np.cumsum(bounds)
    dealt = np.empty(bounds[-1], np.int32)
    for rank, document in enumerate(document_at[suffixes]):
        if document >= 0:
            dealt[bounds[document + 1]] = suffixes[rank]
            bounds[document + 1] += 1
    return dealt, bounds[:-1]


@compiled
def _find(text: Text, suffixes: Ints, bounds: Ints, only_stable: bool) -> Ints:
    """Each occurrence as one number, so that a plain sort orders them."""
    taken = np.zeros(len(text.symbols), np.bool_)
    codes = [np.int64(0)][:0]
    for document in range(len(bounds) - 1):
        strings = max_duplicated(text, suffixes[bounds[document] : bounds[document + 1]])
        kept = stable(strings, taken) if only_stable else np.ones(len(strings.length), np.bool_)
        for string in np.flatnonzero(kept):
            for entry in range(strings.bounds[string], strings.bounds[string + 1]):
                codes.append(np.int64(strings.positions[entry]) * (LONGEST + 1) + strings.length[string])
    return np.array(codes)


@compiled
def max_duplicated(text: Text, suffixes: Ints) -> Strings:
    """Section 2.2: whole words that recur, and recur less often with one more word on either side."""
    symbols, room, free, word_starts = text
    common = np.zeros(len(suffixes) + 1, np.int32)  # rank → characters shared with the rank before
    for rank in range(1, len(suffixes)):
        one, other, shared = suffixes[rank - 1], suffixes[rank], 0
        while shared < min(room[one], LONGEST) and symbols[one + shared] == symbols[other + shared]:
            shared += 1
        common[rank] = shared
    lengths, bounds, positions = [0][:0], [0], [0][:0]
    for first in range(len(suffixes)):
        for length in range(max(common[first] + 1, 2), common[first + 1] + 1):
            rank, model, same_before, same_after = first, -1, True, True
            while rank == first or common[rank] >= length:
                start = suffixes[rank]
                rank += 1
                if free[start] < length or not word_starts[start + length]:
                    continue
                positions.append(start)
                if model < 0:
                    model = start
                    continue
                same_before = same_before and _same_word(text, model - 1, start - 1, -1)
                same_after = same_after and _same_word(text, model + length, start + length, 1)
            if same_before or same_after:  # as a single occurrence also is
                del positions[bounds[-1] :]
            else:
                lengths.append(length)
                bounds.append(len(positions))
    return Strings(np.array(lengths), np.array(bounds), np.array(positions))


@compiled
def _same_word(text: Text, one: int, other: int, step: int) -> bool:
    """Whether the same word is read from both positions, rightwards or leftwards."""
    symbols, _, free, word_starts = text
    edge = max(step, 0)
    # Position -1 is the closing line break.
    while free[one] > 0 and free[other] > 0 and symbols[one] == symbols[other]:
        if word_starts[one + edge] or word_starts[other + edge]:
            return bool(word_starts[one + edge] and word_starts[other + edge])
        one, other = one + step, other + step
    return False


@compiled
def stable(strings: Strings, taken: Flags) -> Flags:
    """Section 2.4: cut the document by its strings again. Where they overlap, the greatest f(S)·|S| wins.

    Of equals the longer wins, then the first in sorted order. Gives string → whether it won a place.
    """
    lengths, bounds, positions = strings
    stability = (bounds[1:] - bounds[:-1]) * lengths
    selected = np.zeros(len(lengths), np.bool_)
    for string in np.argsort(-stability * (LONGEST + 1) - lengths, kind="mergesort"):
        length = lengths[string]
        for start in np.sort(positions[bounds[string] : bounds[string + 1]]):
            if not taken[start : start + length].any():
                taken[start : start + length] = True
                selected[string] = True
    return selected
