"""Find reprints: articles that share nearly all of their text, and disagree in nothing.

Each document gets a one-permutation MinHash (Li, Owen and Zhang, 2012) in a single pass over the corpus's
symbols, titles, boilerplate and punctuation aside. Documents that agree in a band of it are compared
in full. A message is never a reprint: each was sent by somebody.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from ahocorasick_rs import AhoCorasick

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import extend
from extraction.settings import ExtractionSettings
from extraction.shards import deal_out
from extraction.text.boilerplate import mark_frames
from extraction.text.characters import Kind
from extraction.text.genres import MESSAGE, is_message, wording
from extraction.text.statements import disagree, statements

BINS, BAND = 128, 4
"""A band of four values is one 64-bit number."""
BANDS = 16
RESEMBLANCE = 0.8
"""The Jaccard share of shingles, which are runs of four letters."""
MOST_TRIED = 3
"""The closest texts with which one is compared. A notice resembles every other of its template."""
TELLING = 20
"""Letters. Another person may well write a shorter message in the same words."""
EMPTY = 2**16 - 1


def copies_among(texts: Sequence[str], originals: Sequence[str]) -> list[bool]:
    """Tell for each text whether it is a reprint of one of the originals, or passes one of their messages on."""
    if not texts or not originals:
        return [False] * len(texts)
    found = originals_among([*originals, *texts])[len(originals) :]
    messages = {wording(text) for text in originals if is_message(text)}
    matcher = AhoCorasick([message for message in messages if len(message) >= TELLING])

    def passes_on(text: str) -> bool:
        words = wording(text) if len(text) <= 8 * MESSAGE else ""
        return any(
            2 * len(held) >= len(words) for held in matcher.find_matches_as_strings(words, overlapping=True)
        )

    return [
        first < len(originals) or passes_on(text) for first, text in zip(found.tolist(), texts, strict=True)
    ]


def originals_among(texts: Sequence[str]) -> Ints:
    """Give for each of any number of texts the first one that it reprints, or itself."""
    sketches = np.empty((len(texts), BINS), np.uint16)
    for members in deal_out(texts, ExtractionSettings.shard_characters):
        sketches[members] = sketch(Corpus([texts[index] for index in members.tolist()]))
    return find_originals(texts, sketches)


def sketch(corpus: Corpus) -> Ints:
    """Give each document's MinHash, empty for a message. Sketches of two corpora compare."""
    counts = (corpus.kinds >= Kind.DIGIT)[corpus.symbols] & ~mark_frames(corpus, corpus.recurring)
    ends = corpus.starts[1:]
    has_body = ends - corpus.title_ends > 2
    starts = np.where(has_body, corpus.title_ends, corpus.starts[:-1])
    sketches = np.full((len(corpus), BINS), EMPTY, np.uint16)
    _sketch(
        corpus.symbols, corpus.alphabet, counts, starts, np.where(corpus.is_message, starts, ends), sketches
    )
    return sketches


def find_originals(texts: Sequence[str], sketches: Ints) -> Ints:
    """Give for each text the first one that it reprints, or itself.

    A text is compared with the original itself, so that a chain of small changes does not count.
    """
    original = np.arange(len(texts))
    read = lru_cache(1024)(statements)
    saying: dict[int, int] = {}  # the hash of some statements → the original of a text that makes them
    for text, leaders in _resembling(sketches):
        said = read(texts[text])
        if (key := hash(said or texts[text])) not in saying:
            closeness = {first: _resemblance(sketches, text, first) for first in original[leaders].tolist()}
            closest = sorted(closeness, key=closeness.__getitem__, reverse=True)[:MOST_TRIED]
            close = (first for first in closest if closeness[first] >= RESEMBLANCE)
            saying[key] = next((first for first in close if not disagree(said, read(texts[first]))), text)
        original[text] = saying[key]
    return original


def sharing_a_band(sketches: Ints, others: Ints) -> Ints:
    """List those of the sketches that `find_originals` could compare with any of the others."""
    bands, theirs = (
        np.ascontiguousarray(each[:, : BANDS * BAND]).view(np.uint64) for each in (sketches, others)
    )
    shares = np.zeros(len(sketches), bool)
    for band in range(BANDS):
        shares |= np.isin(bands[:, band], theirs[:, band][theirs[:, band] != np.iinfo(np.uint64).max])
    return np.flatnonzero(shares)


def _resembling(sketches: Ints) -> Iterator[tuple[int, Ints]]:
    """Give in order each text that resembles an earlier one, with the first such text of each band."""
    bands = np.ascontiguousarray(sketches).view(np.uint64)
    table = np.empty((len(sketches), BANDS + 1), np.int32)
    for column, keys in enumerate([bands.sum(axis=1), *bands.T[:BANDS]]):
        _, leaders, bucket = np.unique(keys, return_index=True, return_inverse=True)
        _keep_resembling(sketches, leaders[bucket], table, column)
    for text in np.flatnonzero(table.max(axis=1) >= 0).tolist():
        yield text, table[text][table[text] >= 0]


@compiled
def _sketch(symbols: Ints, alphabet: Ints, counts: Flags, starts: Ints, ends: Ints, sketches: Ints) -> None:
    for document in range(len(starts)):
        first = second = third = 0  # the letters before this one in its shingle
        for position in range(starts[document], ends[document]):
            if counts[position]:
                letter = alphabet[symbols[position]]
                key = extend(extend(extend(extend(np.uint64(0), first), second), third), letter)
                first, second, third = second, third, letter
                slot = (key >> np.uint64(20)) % np.uint64(BINS)
                sketches[document, slot] = min(sketches[document, slot], key >> np.uint64(48))


@compiled
def _keep_resembling(sketches: Ints, leaders: Ints, table: Ints, column: int) -> None:
    """Enter each document's leader if that is another document and resembles it, and otherwise -1."""
    for document in range(len(leaders)):
        leader = leaders[document]
        resembles = leader != document and _resemblance(sketches, document, leader) >= RESEMBLANCE
        table[document, column] = leader if resembles else -1


@compiled
def _resemblance(sketches: Ints, document: int, other: int) -> float:
    same = used = 0
    for slot in range(BINS):
        ours, theirs = sketches[document, slot], sketches[other, slot]
        used += ours != EMPTY or theirs != EMPTY
        same += ours == theirs and ours != EMPTY
    return same / max(used, 1)
