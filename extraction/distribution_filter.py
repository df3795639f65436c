"""Step 4 of Ong and Chen's section F, which the paper only names.

Our reading: a phrase's frequency must be distributed over different passages. Copies of one passage
count once, and the phrase must still exceed the frequency threshold. Documents play no part, so a
corpus of one passes as any other does.
"""

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.findings import Findings
from extraction.hash_table import empty_table, extend, slot_of

PASSAGE = 16
"""So many equal characters, a phrase and its context on one side, were copied rather than written twice."""
LEAST_CONTEXT = 2
"""One character is only the punctuation mark that closes a long phrase."""


def well_distributed(corpus: Corpus, found: Findings, frequency_threshold: int) -> Flags:
    """Phrase → whether it passes."""
    line_break = int(corpus.encode(["\n"])[0][0])
    enough = frequency_threshold + 1
    mentions = found.positions, found.mentioned, found.phrases.length
    return _count_passages(corpus.symbols, line_break, *mentions, enough) >= enough


@compiled
def _count_passages(
    symbols: Ints, line_break: int, positions: Ints, mentioned: Ints, lengths: Ints, enough: int
) -> Ints:
    """Phrase → its mentions, up to `enough`, whose left and right contexts are both new.

    A context that meets the end of the line or the phrase's own next mention is always new: there
    the phrase is the whole of what is repeated.
    """
    following = np.empty_like(positions)
    next_start = np.full(len(lengths), len(symbols), np.int32)
    for mention in range(len(positions) - 1, -1, -1):
        following[mention] = next_start[mentioned[mention]]
        next_start[mentioned[mention]] = positions[mention]
    last_end, passages = np.zeros(len(lengths), np.int32), np.zeros(len(lengths), np.int32)
    seen = empty_table(2 * min(len(positions), enough * len(lengths)))
    for mention, phrase in enumerate(mentioned):
        if passages[phrase] == enough:
            continue
        start, end = positions[mention], positions[mention] + lengths[phrase]
        width = max(PASSAGE - lengths[phrase], LEAST_CONTEXT)
        left = right = np.uint64(0)
        if start - width >= last_end[phrase]:
            left = _context_key(symbols[start - width : start], line_break, 2 * phrase)
        if end + width <= following[mention]:
            right = _context_key(symbols[end : end + width], line_break, 2 * phrase + 1)
        last_end[phrase] = end
        if not (seen[slot_of(seen, left)] or seen[slot_of(seen, right)]):
            seen[slot_of(seen, left)] = left
            seen[slot_of(seen, right)] = right
            passages[phrase] += 1
    return passages


@compiled
def _context_key(context: Ints, line_break: int, side: int) -> np.uint64:
    """0, which no table holds, if the context leaves its line."""
    key = extend(np.uint64(0), side)
    for symbol in context:
        if symbol == line_break:
            return np.uint64(0)
        key = extend(key, symbol)
    return key
