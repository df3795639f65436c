"""Number 64-bit keys inside compiled loops, where a dictionary would cost several times as much."""

import numpy as np

from extraction.arrays import Ints, compiled

_SPREAD = np.uint64(0x9E3779B97F4A7C15)


@compiled
def empty_table(most_keys: int) -> Ints:
    """Slot → key, 0 where free. Keep values in arrays of the same length."""
    slots = 8
    while slots < 1.5 * most_keys:
        slots *= 2
    return np.zeros(slots, np.uint64)


@compiled
def slot_of(table: Ints, key: np.uint64) -> int:
    """The slot that holds the key, or the free one in which it belongs."""
    last = len(table) - 1
    slot = np.int64((key * _SPREAD) >> np.uint64(32)) & last
    while table[slot] != key and table[slot] != 0:
        slot = (slot + 1) & last
    return int(slot)


@compiled
def extend(key: np.uint64, symbol: int) -> np.uint64:
    """The key of a string one symbol longer; the empty string's is 0. In 64 bits, clashes are negligible."""
    mixed = (key + np.uint64(symbol) + np.uint64(1)) * _SPREAD
    return mixed ^ (mixed >> np.uint64(29))


@compiled
def keys_of(symbols: Ints, starts: Ints, lengths: Ints) -> Ints:
    keys = np.empty(len(starts), np.uint64)
    for span in range(len(starts)):
        key = np.uint64(0)
        for position in range(starts[span], starts[span] + lengths[span]):
            key = extend(key, symbols[position])
        keys[span] = key
    return keys


@compiled
def number_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Number distinct keys as they first appear. Gives entry → number, and number → its first entry."""
    numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    table = empty_table(1024)
    values = np.empty(len(table), np.int32)
    distinct = 0
    for entry, key in enumerate(keys):
        if 1.5 * distinct >= len(table):  # few keys repeat often, and a small table stays in the cache
            table = empty_table(2 * len(table))
            values = np.empty(len(table), np.int32)
            for number in range(distinct):
                slot = slot_of(table, keys[firsts[number]])
                table[slot], values[slot] = keys[firsts[number]], number
        slot = slot_of(table, key)
        if table[slot] == 0:
            table[slot], values[slot], firsts[distinct] = key, distinct, entry
            distinct += 1
        numbers[entry] = values[slot]
    return numbers, firsts[:distinct].copy()
