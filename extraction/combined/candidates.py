"""Every run of a few content words is a candidate. Each document shortlists its likeliest."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Ints, compiled, inner
from extraction.combined.counting import Counts, count_items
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
_LOOSE = 0.85 ** np.arange(LONGEST + 2)
"""What is left of that by the number of its further words, and of the ends at which its run goes on."""


class Mentions(NamedTuple):
    """The runs of words. Those that start at one token follow each other, each a token longer."""

    first: Ints
    """Token → the first mention that starts at it; one more entry closes the last."""
    token: Ints
    """Mention → its first token."""
    phrase: Ints
    """Mention → its candidate. The same characters are one candidate, however they were cut."""
    here: Ints
    """Mention → its candidate's mentions in its document."""
    frequency: Ints
    """Candidate → its mentions."""
    documents: Ints
    repeated: Ints
    """Candidate → its mentions in the documents that have several: Yang and Li's FREQ₂."""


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
    room = measure_room(words.tag > Tag.FUNCTION)
    room[words.tag == Tag.CONNECTOR] = 0
    return room


def find_mentions(corpus: Corpus, words: Words, reach: Ints) -> Mentions:
    """Number and count the runs. `reach` gives for each token the most words of a run that starts there."""
    first = np.zeros(len(reach) + 1, np.int32)
    np.cumsum(reach, dtype=np.int32, out=first[1:])
    token, here = np.empty(first[-1], np.int32), np.empty(first[-1], np.int32)
    keys = np.empty(first[-1], np.uint64)
    _list_runs(corpus.symbols, words.tokens.start, first, token, keys)
    share, phrase = keys.astype(np.uint8) & (JOBS - 1), np.empty_like(token)

    def count(job: int) -> Counts:
        own = np.flatnonzero(share == job)
        numbers, firsts = number_keys(keys[own])
        counts, here[own] = count_items(numbers, np.searchsorted(own, first[words.bounds]), len(firsts))
        phrase[own] = numbers
        return counts

    counted = together(partial(count, job) for job in range(JOBS))
    phrase += np.cumsum([0, *(len(counts.frequency) for counts in counted)], dtype=np.int32)[share]
    return Mentions(first, token, phrase, here, *map(np.concatenate, zip(*counted, strict=True)))


def shortlist(corpus: Corpus, words: Words, mentions: Mentions, favour: Ints) -> Shortlist:
    """Choose by promise. `favour` multiplies a mention's: 0 bars it, and with CERTAIN its shape does not matter."""
    starts, bounds = words.tokens.start, mentions.first[words.bounds]
    title_ends = np.searchsorted(starts, corpus.title_ends.astype(np.int32))
    rarity = np.sqrt(np.log(1 + (len(corpus) + 2) / (np.arange(len(corpus) + 1) + 2)))
    leader, following = np.full(len(favour), -1, np.int32), np.full(len(favour), -1, np.int32)
    promise = np.zeros(len(favour), np.float32)

    def choose(first: int, last: int) -> Ints:
        own, latest = bounds[first : last + 1], np.full(len(mentions.documents), -1, np.int32)
        text = own, title_ends[first:], words.tag, starts, rarity
        documents = mentions.documents[mentions.phrase[own[0] : own[-1]]]
        runs = mentions.first, mentions.token, mentions.phrase, mentions.here, documents, favour
        _promise(*text, *runs, latest, leader, following, promise)
        return best_uses(own, promise, SHORTLIST)

    cuts = np.linspace(0, len(corpus), JOBS + 1).astype(int).tolist()
    chosen = together(partial(choose, first, last) for first, last in pairwise(cuts))
    mention, led = np.concatenate(chosen), np.full(len(favour) + 1, -1, np.int32)
    led[mention] = np.arange(len(mention), dtype=np.int32)
    # Entries are not in the order of the text, but their documents are.
    return Shortlist(np.searchsorted(np.maximum.accumulate(mention), bounds), mention, led[leader], following)


@compiled
def _list_runs(symbols: Ints, starts: Ints, first: Ints, tokens: Ints, keys: Ints) -> None:
    for token in range(len(starts)):
        key = np.uint64(0)
        for mention in range(first[token], first[token + 1]):
            last = token + mention - first[token]
            for position in range(starts[last], starts[last + 1]):  # no run holds the closing line break
                key = extend(key, symbols[position])
            tokens[mention] = token
            keys[mention] = key


@compiled
def _promise(
    bounds: Ints, title_ends: Ints, tags: Ints, starts: Ints, rarity: Floats,
    first: Ints, token: Ints, phrases: Ints, here: Ints, documents: Ints, favour: Ints,
    latest: Ints, leader: Ints, following: Ints, promise: Floats,
) -> None:  # fmt: skip
    """Chain a document's mentions of each candidate, and sum their promise at the first, which is their leader.

    `documents` goes by mention, from the first of these documents on. Looking it up here would wait for memory.
    """
    for document in range(len(bounds) - 1):
        for mention in range(bounds[document], bounds[document + 1]):
            if not favour[mention]:
                continue
            leader[mention] = mention
            if here[mention] > 1:
                previous = latest[phrases[mention]]
                if previous >= bounds[document]:
                    leader[mention] = leader[previous]
                    following[previous] = mention
                latest[phrases[mention]] = mention
            head, holders = token[mention], documents[mention - bounds[0]]
            joints = mention - first[head]
            place = 3.0 if head < title_ends[document] else 1 + 40 / (40 + head - title_ends[document])
            shape = 4.0 if favour[mention] == CERTAIN else _shape(tags, starts, head, head + joints)
            gain = favour[mention] * place * shape * rarity[holders]
            # Rare is telling, but a run of words that no other document has is often chance.
            if holders == 1 and len(rarity) > 2:
                for _ in range(joints):
                    gain *= 0.7
            promise[leader[mention]] += gain


@inner
def _shape(tags: Ints, starts: Ints, head: int, tail: int) -> float:
    """Tell how like a term the run looks: 0 for one character, a bare number or a stop word."""
    opens_short, closes_short = starts[head + 1] - starts[head] == 1, starts[tail + 1] - starts[tail] == 1
    if starts[tail + 1] - starts[head] > LONGEST:
        return 0.0
    if head == tail and (opens_short or tags[head] <= Tag.DIGITS):
        return 0.0
    numeric = tags[head] == Tag.DIGITS or (tags[head] == Tag.NUMERAL and tags[tail] == Tag.DIGITS)
    if numeric and (tags[head + 1] <= Tag.NUMERAL or starts[head + 2] - starts[head + 1] == 1):
        return 0.0  # a date or an amount
    if (opens_short and Tag.DIGITS <= tags[head - 1] <= Tag.NUMERAL) or (
        closes_short and tags[tail - 1] == Tag.DIGITS and tags[tail] == Tag.NUMERAL
    ):
        return 0.0  # a counter without its number, or a name with a score
    loose = (tags[head - 1] > Tag.ADJECTIVE) + (tags[tail + 1] > Tag.ADJECTIVE) + tail - head - (tail > head)
    return _OPENS[tags[head]] * _CLOSES[tags[tail]] * _LOOSE[loose]  # type: ignore[no-any-return]
