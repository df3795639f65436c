"""Find every occurrence of many phrases, as arrays: there are too many for a tuple each."""

import numpy as np

from extraction.arrays import Flags, Ints, compiled, inner
from extraction.loops.hash_table import empty_table, extend, slot_of
from extraction.occurrences.coded import Coded
from extraction.text.characters import Kind
from extraction.text.symbols import Spans

BATCH = 1 << 21
"""Occurrences for which room is made at a time."""
_GOES_ON, _ENDS = 1, 2


def find_all(corpus: Coded, symbols: Ints, phrases: Spans) -> tuple[Ints, Ints]:
    """Give the positions and phrases of all occurrences, by position and then by length.

    The phrases are stretches of `symbols`. An occurrence never ends inside a Latin word or a number.
    """
    starts, lengths = (np.ascontiguousarray(part, np.int32) for part in (phrases.start, phrases.length))
    table = empty_table(len(phrases))
    sieve = np.zeros(1 << (4 * int(lengths.sum()) + 2**16).bit_length(), np.uint8)
    lexicon = sieve, table, np.full(len(table), -1, np.int32)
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
def _mesh(key: np.uint64, size: int) -> np.int64:
    return np.int64(key >> np.uint64(32)) & (size - 1)


@compiled
def _enter(symbols: Ints, starts: Ints, lengths: Ints, sieve: Ints, table: Ints, phrase_of: Ints) -> None:
    """Put the phrases in the hash table, and mark in the sieve which strings may open a phrase or be one.

    The sieve may let another string through, but it is small and spares most positions the table.
    """
    for phrase in range(len(starts)):
        key, end = np.uint64(0), starts[phrase] + lengths[phrase]
        for position in range(starts[phrase], end):
            key = extend(key, symbols[position])
            sieve[_mesh(key, len(sieve))] |= _GOES_ON if position + 1 < end else _ENDS
        if key:
            slot = slot_of(table, key)
            table[slot], phrase_of[slot] = key, phrase


@compiled
def _scan(
    text: Ints,
    joins: Flags,
    first: int,
    sieve: Ints,
    table: Ints,
    phrase_of: Ints,
    positions: Ints,
    phrases: Ints,
) -> tuple[int, int]:
    """Read on until a batch is full. Gives the position at which to go on, and the number found."""
    found, size = 0, len(sieve)
    for start in range(first, len(text) - 1):
        key = extend(np.uint64(0), text[start])
        marks = sieve[_mesh(key, size)]
        # Most characters open some phrase, but few pairs do.
        if not (marks & _ENDS) | sieve[_mesh(extend(key, text[start + 1]), size)]:
            continue
        if start and joins[text[start]] and joins[text[start - 1]]:
            continue
        if found >= BATCH:
            return start, found
        for end in range(start + 1, len(text)):
            if marks & _ENDS and not (joins[text[end - 1]] and joins[text[end]]):
                positions[found] = start
                phrases[found] = phrase = phrase_of[slot_of(table, key)]
                found += phrase >= 0
            if not marks & _GOES_ON:
                break
            key = extend(key, text[end])
            marks = sieve[_mesh(key, size)]
    return len(text), found
