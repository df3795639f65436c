"""Every run of a few content words is a candidate. Each document shortlists its likeliest."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from extraction.arrays import Ints, compiled
from extraction.corpus import Corpus
from extraction.keyphrases import best_uses
from extraction.loops.hash_table import extend, number_keys
from extraction.loops.threads import together
from extraction.text.suffix_index import measure_room
from extraction.words.parts_of_speech import Tag
from extraction.words.tagging import Words

MOST_TOKENS = 5
"""A longer run is a candidate only where it is repeated, or whole by its form."""
LONGEST = 60
"""Characters. A longer word is a key, a hash or noise."""
JOBS = 4
"""The work is shared among this many threads. It is fixed, as the numbers of the candidates depend on it."""
SHORTLIST = 50
"""Candidates per document that the ranker sees."""
CERTAIN = 255

# How readily a term begins, or ends, with a word of each Tag.
_OPENS = np.array(
    [0, 0, 0, 0.15, 0.2, 0.15, 0.4, 0.4, 0.6, 0.7, 0.9, 0.7, 0.9, 1, 1, 1, 1, 1, 1, 1], np.float32
)
_CLOSES = np.array(
    [0, 0, 0, 0.3, 0.15, 0.15, 0.35, 0.35, 0.45, 0.7, 0.5, 0.8, 1, 1, 1, 1, 1, 1, 1, 1], np.float32
)


class Mentions(NamedTuple):
    """The runs of words. Those that start at one token follow each other, each a token longer."""

    first: Ints
    """Token → the first mention that starts at it; one more entry closes the last."""
    token: Ints
    """Mention → its first token."""
    phrase: Ints
    """Mention → its candidate. The same characters are one candidate, however they were cut."""
    frequency: Ints
    """Candidate → its mentions."""
    documents: Ints


class Shortlist(NamedTuple):
    """An entry is a candidate in a document."""

    bounds: Ints
    """Document → its first entry; one more closes the last."""
    mention: Ints
    """Entry → its first mention."""
    entry: Ints
    """Mention → its entry, or -1."""
    next_mention: Ints
    """Mention → the next of its entry, or -1."""


def content_runs(words: Words) -> Ints:
    """Give for each token the number of words from it on that a phrase may hold."""
    return np.where(words.tag == Tag.CONNECTOR, 0, measure_room(words.tag > Tag.FUNCTION))


def find_mentions(corpus: Corpus, words: Words, reach: Ints) -> Mentions:
    """`reach` gives for each token the most words of a run that starts there."""
    first = np.concatenate([[0], np.cumsum(reach)], dtype=np.int32)
    token, keys = _runs(corpus.symbols, words.tokens.start, words.tokens.length, first)
    share = (keys % np.uint64(JOBS)).astype(np.uint8)
    phrase, bounds = np.empty(len(keys), np.int32), first[words.bounds]

    def count(job: int) -> tuple[Ints, Ints, Ints, Ints]:
        own = np.flatnonzero(share == job)
        numbers, firsts = number_keys(keys[own])
        return own, numbers, *_count(np.searchsorted(own, bounds), numbers, len(firsts))

    owns, numbered, frequency, documents = zip(
        *together(partial(count, job) for job in range(JOBS)), strict=True
    )
    for own, numbers, offset in zip(
        owns, numbered, np.cumsum([0, *map(len, frequency)]).tolist(), strict=False
    ):
        phrase[own] = numbers + offset
    return Mentions(first, token, phrase, np.concatenate(frequency), np.concatenate(documents))


def shortlist(corpus: Corpus, words: Words, mentions: Mentions, favour: Ints) -> Shortlist:
    """`favour` multiplies the promise of each mention: 0 bars it, and with CERTAIN its shape does not matter."""
    title_ends = np.searchsorted(words.tokens.start, corpus.title_ends.astype(np.int32))
    tokens = words.tokens
    text = mentions, words.bounds, title_ends, words.tag, tokens.start, tokens.length, favour
    cuts = np.linspace(0, len(corpus), JOBS + 1).astype(int).tolist()
    parts = together(partial(_shortlist, *text, first, last) for first, last in pairwise(cuts))
    offsets = np.cumsum([0, *(len(part.mention) for part in parts)]).tolist()
    for part, offset in zip(parts, offsets, strict=False):
        part.bounds[:] += offset
        part.entry[part.entry >= 0] += offset
    bounds = np.concatenate([parts[0].bounds[:1], *(part.bounds[1:] for part in parts)])
    _, *columns = zip(*parts, strict=True)
    return Shortlist(bounds, *map(np.concatenate, columns))


@compiled
def _runs(symbols: Ints, starts: Ints, lengths: Ints, first: Ints) -> tuple[Ints, Ints]:
    tokens, keys = np.empty(first[-1], np.int32), np.empty(first[-1], np.uint64)
    for token in range(len(starts)):
        key = np.uint64(0)
        for mention in range(first[token], first[token + 1]):
            last = token + mention - first[token]
            for position in range(starts[last], starts[last] + lengths[last]):
                key = extend(key, symbols[position])
            tokens[mention], keys[mention] = token, key
    return tokens, keys


@compiled
def _count(bounds: Ints, phrase: Ints, phrases: int) -> tuple[Ints, Ints]:
    counts = np.zeros((phrases, 3), np.int32)  # one row, so that a candidate costs one trip to memory
    for document in range(1, len(bounds)):
        for candidate in phrase[bounds[document - 1] : bounds[document]]:
            counts[candidate, 0] += 1
            counts[candidate, 1] += counts[candidate, 2] != document
            counts[candidate, 2] = document
    return counts[:, 0].copy(), counts[:, 1].copy()


@compiled
def _shortlist(
    mentions: Mentions,
    bounds: Ints,
    title_ends: Ints,
    tags: Ints,
    starts: Ints,
    lengths: Ints,
    favour: Ints,
    first: int,
    last: int,
) -> Shortlist:
    """Of the documents from `first` up to `last`, with their entries and mentions counted from 0."""
    size = len(bounds) - 1
    entry_bounds, chosen = (
        np.zeros(last - first + 1, np.int32),
        np.empty((last - first) * SHORTLIST, np.int32),
    )
    skipped = mentions.first[bounds[first]]
    entry = np.full(mentions.first[bounds[last]] - skipped, -1, np.int32)
    following = np.full(len(entry), -1, np.int32)
    earliest = np.full(len(mentions.frequency), -1, np.int32)
    for document in range(first, last):
        begin, end = mentions.first[bounds[document]], mentions.first[bounds[document + 1]]
        promise = np.zeros(end - begin, np.float32)
        for mention in range(begin, end):
            phrase, head = mentions.phrase[mention], mentions.token[mention]
            tail = head + mention - mentions.first[head]
            if not favour[mention]:
                continue
            if earliest[phrase] < begin:
                earliest[phrase] = mention
            place = 3 if head < title_ends[document] else 1 + 40 / (40 + head - title_ends[document])
            shape = 4.0 if favour[mention] == CERTAIN else _shape(tags, starts, lengths, head, tail)
            gain = favour[mention] * place * shape
            promise[earliest[phrase] - begin] += gain * _rarity(mentions.documents[phrase], size, tail - head)
        entries = entry_bounds[document - first]
        for best in best_uses(np.array([0, end - begin], np.int32), promise, SHORTLIST):
            if promise[best] > 0:
                chosen[entries], entry[begin + best - skipped] = begin + best, entries
                entries += 1
        for mention in range(end - 1, begin - 1, -1):
            leader = earliest[mentions.phrase[mention]]
            if favour[mention] and leader < mention:
                entry[mention - skipped] = entry[leader - skipped]
                following[mention - skipped], following[leader - skipped] = (
                    following[leader - skipped],
                    mention,
                )
        entry_bounds[document - first + 1] = entries
    return Shortlist(entry_bounds, chosen[: entry_bounds[-1]], entry, following)


@compiled
def _shape(tags: Ints, starts: Ints, lengths: Ints, head: int, tail: int) -> float:
    """How like a term the run looks: 0 for one character, a bare number or a stop word."""
    if starts[tail + 1] - starts[head] > LONGEST:
        return 0.0
    if head == tail and (lengths[head] == 1 or tags[head] <= Tag.DIGITS):
        return 0.0
    numeric = tags[head] == Tag.DIGITS or (tags[head] == Tag.NUMERAL and tags[tail] == Tag.DIGITS)
    if numeric and (tags[head + 1] <= Tag.NUMERAL or lengths[head + 1] == 1):
        return 0.0  # a date or an amount
    if (lengths[head] == 1 and Tag.DIGITS <= tags[head - 1] <= Tag.NUMERAL) or (
        lengths[tail] == 1 and tags[tail - 1] == Tag.DIGITS and tags[tail] == Tag.NUMERAL
    ):
        return 0.0  # a counter without its number, or a name with a score
    open_ends = (tags[head - 1] > Tag.ADJECTIVE) + (tags[tail + 1] > Tag.ADJECTIVE)
    return float(_OPENS[tags[head]] * _CLOSES[tags[tail]] * 0.85 ** (open_ends + max(tail - head - 1, 0)))


@compiled
def _rarity(documents: int, size: int, joints: int) -> float:
    """Rare is telling, but a run of words that no other document has is often chance."""
    chance = 0.7**joints if documents == 1 and size > 1 else 1.0
    return float(chance * np.sqrt(np.log(1 + (size + 2) / (documents + 2))))
