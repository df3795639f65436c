"""Step 4 of Ong and Chen's section F, which the paper only names.

Our reading: a phrase's frequency must be distributed over different passages. Copies of one passage
count once, and the phrase must still exceed the frequency threshold. Documents play no part, so a
corpus of one passes as any other does.
"""

import numpy as np

from extraction.arrays import Flags, Ints, compiled, inner
from extraction.corpus import Corpus
from extraction.loops.hash_table import empty_table, extend, slot_of
from extraction.occurrences.findings import Findings

PASSAGE = 16
"""So many equal characters, a phrase and its context on one side, were copied rather than written twice."""
LEAST_CONTEXT = 2
"""One character is only the punctuation mark that closes a long phrase."""
COPIED = 3
"""A line that stands this often is a repeated passage. Twice may be a document that was saved again."""


def well_distributed(corpus: Corpus, found: Findings, frequency_threshold: int) -> Flags:
    """Phrase → whether it passes."""
    line_break = int(corpus.encode(["\n"])[0][0])
    line_ends = corpus.places_of("\n")
    mentions = found.positions, found.mentioned, found.phrases.length, found.frequency
    enough = frequency_threshold + 1
    originals = np.minimum(found.frequency, np.maximum(found.frequency // COPIED + 1, enough)).sum()
    return _judge(corpus.symbols, line_break, line_ends, *mentions, enough, empty_table(2 * originals))


@compiled
def _judge(
    symbols: Ints,
    line_break: int,
    line_ends: Ints,
    positions: Ints,
    mentioned: Ints,
    lengths: Ints,
    frequency: Ints,
    enough: int,
    seen: Ints,
) -> Flags:
    """A mention is an original if the contexts on both its sides are new, and otherwise a copy.

    A phrase needs enough originals, and they must not all lie in one line that is then copied.
    """
    in_a_row = _in_a_row(symbols, positions, mentioned, lengths)
    passed = np.zeros(len(lengths), np.bool_)
    originals, first_line_end = np.zeros(len(lengths), np.int32), np.zeros(len(lengths), np.int32)
    for mention, phrase in enumerate(mentioned):
        if passed[phrase]:
            continue
        start, end = positions[mention], positions[mention] + lengths[phrase]
        if not in_a_row[mention]:
            width = _width(lengths[phrase])
            left = right = np.uint64(0)
            if start >= width:
                left = _context_key(symbols[start - width : start], line_break, 2 * phrase)
            right = _context_key(symbols[end : end + width], line_break, 2 * phrase + 1)
            if seen[slot_of(seen, left)] or seen[slot_of(seen, right)]:
                continue
            seen[slot_of(seen, left)] = left
            seen[slot_of(seen, right)] = right
        if not originals[phrase]:
            first_line_end[phrase] = line_ends[np.searchsorted(line_ends, start)]
        originals[phrase] += 1
        spread = start > first_line_end[phrase] or originals[phrase] * COPIED > frequency[phrase]
        passed[phrase] = originals[phrase] >= enough and spread
    return passed


@compiled
def _in_a_row(symbols: Ints, positions: Ints, mentioned: Ints, lengths: Ints) -> Flags:
    """Mention → whether its phrase and a short gap repeat back to back. Then that is all that is repeated."""
    in_a_row = np.zeros(len(positions), np.bool_)
    latest = np.full(len(lengths), -1, np.int32)
    for mention, phrase in enumerate(mentioned):
        before, latest[phrase] = latest[phrase], mention
        start = positions[mention]
        period = start - positions[before]
        near = before >= 0 and period < lengths[phrase] + _width(lengths[phrase])
        if near and np.array_equal(symbols[start - period : start], symbols[start : start + period]):
            in_a_row[before] = in_a_row[mention] = True
    return in_a_row


@inner
def _width(length: int) -> int:
    return max(PASSAGE - length, LEAST_CONTEXT)


@inner
def _context_key(context: Ints, line_break: int, side: int) -> np.uint64:
    """0, which no table holds, if the context leaves its line: a short line is no passage."""
    key = extend(np.uint64(0), side)
    for symbol in context:
        if symbol == line_break:
            return np.uint64(0)
        key = extend(key, symbol)
    return key
