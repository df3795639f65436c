"""Number 64-bit keys inside compiled loops, where a dictionary would cost several times as much."""

import numpy as np

from extraction.arrays import Ints, compiled, inner
from extraction.loops.prefetching import AHEAD, prefetch

_SPREAD = np.uint64(0x9E3779B97F4A7C15)


def empty_table(most_keys: int) -> Ints:
    """Slot → key, 0 where free. Keep values in arrays of the same length."""
    return np.zeros(1 << int(1.5 * most_keys + 1).bit_length(), np.uint64)


@inner
def slot_of(table: Ints, key: np.uint64) -> np.int64:
    """Find the slot that holds the key, or the free one in which it belongs."""
    slot = _home(key, len(table))
    while table[slot] != key and table[slot]:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@inner
def _home(key: np.uint64, slots: int) -> np.int64:
    return np.int64((key * _SPREAD) >> np.uint64(32)) & (slots - 1)


@inner
def extend(key: np.uint64, symbol: int) -> np.uint64:
    """Give the key of a string one symbol longer; the empty string's is 0. In 64 bits, clashes are negligible."""
    mixed = (key + np.uint64(symbol) + np.uint64(1)) * _SPREAD
    return mixed ^ (mixed >> np.uint64(29))


def keys_of(symbols: Ints, starts: Ints, lengths: Ints) -> Ints:
    """Give the key of each stretch of the symbols."""
    keys = np.empty(len(starts), np.uint64)
    _hash(symbols, np.ascontiguousarray(starts, np.int32), np.ascontiguousarray(lengths, np.int32), keys)
    return keys


@compiled
def _hash(symbols: Ints, starts: Ints, lengths: Ints, keys: Ints) -> None:
    for span in range(len(starts)):
        key = np.uint64(0)
        for position in range(starts[span], starts[span] + lengths[span]):
            key = extend(key, symbols[position])
        keys[span] = key


def number_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Number distinct keys as they first appear. Gives entry → number, and number → its first entry."""
    numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    done = distinct = 0
    while done < len(keys):
        # Where few keys repeat often, a small table stays in the processor's cache.
        table = empty_table(min(max(4 * distinct, 2**16), distinct + len(keys) - done))
        done, distinct = _number(keys, table, np.empty(len(table), np.int32), numbers, firsts, done, distinct)
    return numbers, firsts[:distinct].copy()


@compiled
def _number(
    keys: Ints, table: Ints, values: Ints, numbers: Ints, firsts: Ints, done: int, distinct: int
) -> tuple[int, int]:
    """Go on in a new table until it is full. Gives the entries that are done, and the distinct keys among them."""
    for number in range(distinct):
        slot = slot_of(table, keys[firsts[number]])
        table[slot], values[slot] = keys[firsts[number]], number
    while done < len(keys) and 3 * distinct < 2 * len(table):
        coming = _home(keys[min(done + AHEAD, len(keys) - 1)], len(table))
        prefetch(table, coming)
        prefetch(values, coming)
        slot = slot_of(table, keys[done])
        if not table[slot]:
            table[slot], values[slot], firsts[distinct] = keys[done], distinct, done
            distinct += 1
        numbers[done] = values[slot]
        done += 1
    return done, distinct
