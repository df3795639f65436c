"""Find reprints: documents that share nearly all of their text, boilerplate and punctuation aside.

Each document gets a one-permutation MinHash (Li, Owen and Zhang, 2012) in a single pass over the corpus's
symbols. Documents that agree in a band of it are compared in full.
"""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import extend, number_keys
from extraction.settings import ExtractionSettings
from extraction.shards import deal_out
from extraction.text.characters import Kind

SHINGLE = 4
BINS, BAND = 128, 4
BANDS = 16
RESEMBLANCE = 0.8
"""The Jaccard share of shingles. Two days' reports from one template stay under it."""
EMPTY = 2**16 - 1


def reprints_among(texts: Sequence[str], originals: Sequence[str]) -> list[bool]:
    """Tell for each text whether a build would call it a reprint of one of the originals."""
    if not texts or not originals:
        return [False] * len(texts)
    everything = [*originals, *texts]
    sketches = np.empty((len(everything), BINS), np.uint16)
    for members in deal_out(everything, ExtractionSettings.shard_characters):
        sketches[members] = sketch(Corpus([everything[index] for index in members.tolist()]))
    return [original < len(originals) for original in find_originals(sketches)[len(originals) :].tolist()]


def sketch(corpus: Corpus) -> Ints:
    """Document → its MinHash. It depends on the characters alone, so sketches of two corpora compare."""
    counts = (corpus.kinds >= Kind.DIGIT)[corpus.symbols] & ~corpus.boilerplate
    return _sketch(corpus.symbols, corpus.alphabet, counts, corpus.starts)


def find_originals(sketches: Ints) -> Ints:
    """Document → the first document that it repeats, or itself."""
    original = np.arange(len(sketches))
    for first, last in [(0, BINS), *((band * BAND, (band + 1) * BAND) for band in range(BANDS))]:
        bucket, leaders = number_keys(_band_keys(sketches, first, last))
        _join(sketches, leaders[bucket], original)
    return original


@compiled
def _sketch(symbols: Ints, alphabet: Ints, counts: Flags, starts: Ints) -> Ints:
    sketches = np.full((len(starts) - 1, BINS), EMPTY, np.uint16)
    window = np.zeros(SHINGLE, np.uint32)
    for document in range(len(starts) - 1):
        window[:] = 0
        for position in range(starts[document], starts[document + 1]):
            if counts[position]:
                key = np.uint64(0)
                for place in range(SHINGLE):
                    window[place] = window[place + 1] if place + 1 < SHINGLE else alphabet[symbols[position]]
                    key = extend(key, window[place])
                slot = (key >> np.uint64(20)) % np.uint64(BINS)
                sketches[document, slot] = min(sketches[document, slot], key >> np.uint64(48))
    return sketches


@compiled
def _band_keys(sketches: Ints, first: int, last: int) -> Ints:
    keys = np.zeros(len(sketches), np.uint64)
    for document in range(len(sketches)):
        for value in sketches[document, first:last]:
            keys[document] = extend(keys[document], value)
    return keys


@compiled
def _join(sketches: Ints, leaders: Ints, original: Ints) -> None:
    """A document is compared with the original itself, so that a chain of small changes does not count."""
    for document, leader in enumerate(leaders):
        if original[document] == document and leader != document:
            same = used = 0
            for slot in range(BINS):
                one, other = sketches[document, slot], sketches[original[leader], slot]
                used += one != EMPTY or other != EMPTY
                same += one == other and one != EMPTY
            if used and same >= RESEMBLANCE * used:
                original[document] = original[leader]
        original[document] = original[original[document]]
