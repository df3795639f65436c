"""Find every occurrence of many phrases, as arrays: there are too many for a tuple each."""

import numpy as np

from extraction.arrays import Flags, Ints, compiled, inner
from extraction.loops.hash_table import empty_table, extend, slot_of
from extraction.text.characters import Kind
from extraction.text.symbols import JoinedTexts, Spans

BATCH = 1 << 21
"""Occurrences for which room is made at a time."""
_PAIRS = 1 << 19


def find_all(corpus: JoinedTexts, symbols: Ints, phrases: Spans) -> tuple[Ints, Ints]:
    """Give the positions and phrases of all occurrences, by position and then by length.

    The phrases are stretches of `symbols`. An occurrence never ends inside a Latin word or a number.
    """
    starts, lengths = (np.ascontiguousarray(part, np.int32) for part in (phrases.start, phrases.length))
    prefixes = empty_table(int(lengths.sum()))
    phrase_of = np.full(len(prefixes), -1, np.int32)
    lexicon = prefixes, phrase_of, np.zeros(len(corpus.kinds), bool), np.zeros(_PAIRS, bool)
    _enter(symbols, starts, lengths, *lexicon)
    joins = (corpus.kinds == Kind.LETTER) | (corpus.kinds == Kind.DIGIT)
    batches, start = [np.empty((2, 0), np.int32)], 0
    while len(phrases) and start < len(corpus.symbols) - 1:  # the text closes with a line break
        found = np.empty((2, BATCH + lengths.max()), np.int32)
        start, count = _scan(corpus.symbols, joins, start, *lexicon, *found)
        batches.append(found[:, :count])
    positions, matched = (np.concatenate(rows) for rows in zip(*batches, strict=True))
    return positions, matched


@inner
def _pair(first: int, second: int) -> int:
    return (first * 40503 + second) & (_PAIRS - 1)


@compiled
def _enter(
    symbols: Ints, starts: Ints, lengths: Ints, prefixes: Ints, phrase_of: Ints, alone: Flags, opens: Flags
) -> None:
    """Put all that a phrase begins with in a hash table, with the phrase that ends at each slot.

    `alone` marks the symbols that are phrases, and `opens` the pairs that may open one: others need no table.
    """
    for phrase in range(len(starts)):
        start, key = starts[phrase], np.uint64(0)
        for position in range(start, start + lengths[phrase]):
            key = extend(key, symbols[position])
            slot = slot_of(prefixes, key)
            prefixes[slot] = key
            if position == start + lengths[phrase] - 1:
                phrase_of[slot] = phrase
        if lengths[phrase] == 1:
            alone[symbols[start]] = True
        elif lengths[phrase]:
            opens[_pair(symbols[start], symbols[start + 1])] = True


@compiled
def _scan(
    text: Ints, joins: Flags, first: int, prefixes: Ints, phrase_of: Ints, alone: Flags, opens: Flags,
    positions: Ints, phrases: Ints,
) -> tuple[int, int]:  # fmt: skip
    """Read on until a batch is full. Gives the position at which to go on, and the number found."""
    found = 0
    for start in range(first, len(text) - 1):
        if not (alone[text[start]] | opens[_pair(text[start], text[start + 1])]):
            continue
        if start and joins[text[start]] and joins[text[start - 1]]:
            continue
        if found >= BATCH:
            return start, found
        key = np.uint64(0)
        for end in range(start, len(text) - 1):
            key = extend(key, text[end])
            slot = slot_of(prefixes, key)
            if not prefixes[slot]:
                break
            if phrase_of[slot] >= 0 and not (joins[text[end]] and joins[text[end + 1]]):
                positions[found], phrases[found] = start, phrase_of[slot]
                found += 1
    return len(text), found
