"""Find every occurrence of many phrases, as arrays: there are too many for a tuple each."""

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import empty_table, extend, slot_of
from extraction.text.characters import Kind
from extraction.text.symbols import Spans


def find_all(corpus: Corpus, symbols: Ints, phrases: Spans) -> tuple[Ints, Ints]:
    """Positions and phrases of all occurrences, by position and then by length.

    The phrases are stretches of `symbols`. An occurrence never ends inside a Latin word or a number.
    """
    joins = (corpus.kinds == Kind.LETTER) | (corpus.kinds == Kind.DIGIT)
    return _find_all(corpus.symbols, joins, symbols, phrases.start, phrases.length)


@compiled
def _find_all(text: Ints, joins: Flags, symbols: Ints, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    prefixes = empty_table(lengths.sum())
    phrase_of = np.full(len(prefixes), -1, np.int32)
    opens = np.zeros(len(joins), np.bool_)
    for phrase in range(len(starts)):
        key = np.uint64(0)
        for position in range(starts[phrase], starts[phrase] + lengths[phrase]):
            key = extend(key, symbols[position])
            prefixes[slot_of(prefixes, key)] = key
        if lengths[phrase]:
            phrase_of[slot_of(prefixes, key)] = phrase
            opens[symbols[starts[phrase]]] = True
    positions, phrases = [np.int32(0)][:0], [np.int32(0)][:0]
    for start in range(len(text)):
        if not opens[text[start]] or (start and joins[text[start]] and joins[text[start - 1]]):
            continue
        key = np.uint64(0)
        for end in range(start, len(text) - 1):  # the text closes with a line break
            key = extend(key, text[end])
            slot = slot_of(prefixes, key)
            if prefixes[slot] == 0:
                break
            if phrase_of[slot] >= 0 and not (joins[text[end]] and joins[text[end + 1]]):
                positions.append(np.int32(start))
                phrases.append(phrase_of[slot])
    return np.array(positions), np.array(phrases)
