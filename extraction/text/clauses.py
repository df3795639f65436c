"""Cut texts into clauses at their punctuation, and count in how many each stands. All numbers are alike."""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Ints, compiled
from extraction.loops.hash_table import extend, number_keys
from extraction.loops.sorting import changes, sorted_pairs
from extraction.text.characters import Kind
from extraction.text.symbols import JoinedTexts

JOINS, BREAKS_LINE, COLON, BRACKET, PUNCTUATES = 0, 1, 2, 4, 8


class Clauses(NamedTuple):
    """Each array goes by clause, in the order of the text."""

    start: Ints
    end: Ints
    after: Ints
    """Bits for what lies between it and the next."""
    wording: Ints
    """A number that equal clauses share."""
    document: Ints
    documents: Ints
    """How many documents hold its wording."""


def find_clauses(corpus: JoinedTexts) -> Clauses:
    gaps = np.where(corpus.kinds == Kind.SPACE, JOINS, PUNCTUATES).astype(np.uint8)
    for gap, characters in ((BREAKS_LINE, "\n"), (COLON, ":/"), (BRACKET, "】]〕|")):
        gaps[corpus.symbols_of(characters)] = gap
    columns = [np.empty(len(corpus.symbols) // 2, dtype) for dtype in ("i4", "i4", "u8", "u1")]
    count = _cut(corpus.symbols, corpus.kinds, gaps, *columns)
    start, end, keys, after = (column[:count] for column in columns)
    wording, _ = number_keys(keys)
    document = np.repeat(np.arange(len(corpus)), np.diff(np.searchsorted(start, corpus.starts)))
    return Clauses(start, end, after, wording, document, count_documents(wording, document))


def least_documents(corpus: JoinedTexts) -> float:
    """Give the number of documents that are many. In a large corpus, fewer share a sentence by quoting it."""
    return max(4.0, float(len(corpus) ** 0.5) / 5)


def count_documents(item: Ints, document: Ints) -> Ints:
    """Give for each entry the number of documents that hold its item."""
    items, documents = sorted_pairs(item, document)
    return np.bincount(items[changes(items) | changes(documents)]).astype(np.int32)[item]


@compiled
def _cut(symbols: Ints, kinds: Ints, gaps: Ints, starts: Ints, ends: Ints, keys: Ints, after: Ints) -> int:
    last, previous = -1, 0
    for position in range(len(symbols)):
        symbol = symbols[position]
        kind = kinds[symbol]
        if kind == Kind.SPACE and (previous == Kind.LETTER or previous == Kind.HANGUL):
            continue  # these scripts have spaces within a clause
        if kind >= Kind.DIGIT:
            if previous < Kind.DIGIT:
                last += 1
                starts[last], keys[last], after[last] = position, 0, JOINS
            if kind != Kind.DIGIT or previous != Kind.DIGIT:
                keys[last] = extend(keys[last], 0 if kind == Kind.DIGIT else symbol)
            ends[last] = position + 1
        elif last >= 0:
            after[last] |= gaps[symbol]
        previous = kind
    return last + 1
