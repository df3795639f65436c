"""Mend the segmentation with what the papers' methods found.

A dictionary cuts a word that it lacks into scraps: 碳 / 中 / 和. Where such a string is frequent and
its parts hardly occur without each other, it becomes one word.
"""

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import keys_of, number_keys
from extraction.loops.stretches import cover, leftmost_longest, spread
from extraction.text.characters import Kind
from extraction.text.symbols import Spans
from extraction.words.parts_of_speech import Tag
from extraction.words.tagging import Words

LONGEST = 8
LEAST_FREQUENCY = 4
COHESION = 0.7
"""At every cut, the string accounts for this share of the occurrences of its rarer side."""
FIXED_NEIGHBOUR = 0.8
"""A string with one character beside it this often is a piece of something longer."""


def new_words(corpus: Corpus, words: Words, found: Spans) -> Spans:
    """Give the found strings that should be single words."""
    # Japanese and Korean are cut where the script changes, which leaves no scraps.
    is_han = corpus.kinds[corpus.symbols[found.start]] == Kind.HAN
    found = found[
        is_han
        & (corpus.kinds[corpus.symbols[found.start + found.length - 1]] == Kind.HAN)
        & (found.length <= LONGEST)
    ]
    found = found[number_keys(keys_of(corpus.symbols, found.start, found.length))[1]]
    ends = found.start + found.length
    head = words.token_at[found.start]
    tail = words.token_at[ends - 1]
    scrap = (words.tokens.length == 1) | ~words.known
    cuts_no_word = (words.starts[found.start] | scrap[head]) & (words.starts[ends] | scrap[tail])
    clitic = np.isin(corpus.alphabet[corpus.symbols[ends - 1]], list(map(ord, "的了是在")))
    clitic |= (words.tag[tail] == Tag.LIGHT) & ~scrap[tail - 1]  # a preposition after a whole word
    found = found[cuts_no_word & ~clitic & _is_scraps(words.tag, scrap, head, tail)]
    found = _cohesive(corpus, found)
    return found[_is_free(corpus, found)]


def join_spans(starts: Flags, spans: Spans) -> Ints:
    """Make each span one word in `starts`, leftmost and longest first. Give the positions of these words."""
    if len(spans):
        spans = spans[leftmost_longest(spans.start, spans.length)]
        starts &= ~cover(len(starts), spans.start, spans.length)
        starts[spans.start] = starts[spans.start + spans.length] = True
    return spans.start


def _is_scraps(tag: Ints, scrap: Flags, head: Ints, tail: Ints) -> Flags:
    """Tell of each string whether it is several words that are no noun phrase, with no particle hanging on."""
    inside = np.minimum(head + np.arange(LONGEST)[:, None], tail)
    tags, scraps = tag[inside], scrap[inside]
    first, last, before, last_but_one = tags[0], tags[-1], tag[head - 1], tag[tail - 1]
    counted = (before >= Tag.DIGITS) & (before <= Tag.NUMERAL) & scraps[0]
    clause = ((first == Tag.VERB) & ~scraps[1]) | ((last == Tag.VERB) & ~scrap[tail - 1])
    # With a whole verb or stop word in it, it is a turn of speech.
    turn = (~scraps & ((tags <= Tag.LIGHT) | (tags == Tag.VERB))).any(axis=0)
    # A function word may finish a piece that is no noun yet, but not follow a name.
    finished = scraps.all(axis=0) & ((last_but_one < Tag.NOUN) | (last_but_one > Tag.PROPER_NOUN))
    unlike_noun = ((last > Tag.LIGHT) & (last <= Tag.ADVERB)) | scraps.any(axis=0)
    is_other = (head == tail) | clause | (first <= Tag.LIGHT) | counted | turn
    return np.asarray(~is_other & np.where(last == Tag.FUNCTION, finished, unlike_noun))


def _cohesive(corpus: Corpus, strings: Spans) -> Spans:
    """Give those that are frequent, and hold together at every cut."""
    frequency = _ranks(corpus, strings).length
    passed = frequency >= LEAST_FREQUENCY
    for cut in range(1, LONGEST):
        asked = np.flatnonzero(passed & (strings.length > cut))
        start, length = strings.start[asked], strings.length[asked]
        halves = Spans(start, np.full_like(length, cut)), Spans(start + cut, length - cut)
        rarer = np.minimum(*(_ranks(corpus, half).length for half in halves))
        passed[asked] = frequency[asked] >= COHESION * (rarer + 1)
    return strings[passed]


def _is_free(corpus: Corpus, strings: Spans) -> Flags:
    """Tell of each string whether no one character mostly stands before it, or after it."""
    ranks, kinds = _ranks(corpus, strings), len(corpus.kinds)
    string = np.repeat(np.arange(len(strings)), ranks.length)
    places = corpus.index.suffixes[spread(ranks.start, ranks.length)]
    most = np.zeros(len(strings), np.int64)
    for beside in (places - 1, places + strings.length[string]):
        pairs = (string * kinds + corpus.symbols[beside])[corpus.index.room[beside] > 0]
        pairs, times = np.unique(pairs, return_counts=True)
        np.maximum.at(most, pairs // kinds, times)
    return np.asarray(most < FIXED_NEIGHBOUR * ranks.length)


def _ranks(corpus: Corpus, strings: Spans) -> Spans:
    """Give for each string the stretch of the index whose suffixes start with it."""
    index, found = corpus.index, np.empty((2, len(strings)), np.int32)
    starts, lengths = strings.start.astype(np.int32), strings.length.astype(np.int32)
    _bisect(corpus.symbols, index.suffixes, index.room, starts, lengths, found)
    return Spans(found[0], found[1] - found[0])


@compiled
def _bisect(symbols: Ints, suffixes: Ints, room: Ints, starts: Ints, lengths: Ints, found: Ints) -> None:
    for string in range(len(starts)):
        begin, length = starts[string], lengths[string]
        for side in range(2):
            low, high = 0, len(suffixes)
            while low < high:
                middle = (low + high) >> 1
                suffix, before = suffixes[middle], side == 1
                for at in range(length):
                    if at == room[suffix] or symbols[suffix + at] != symbols[begin + at]:
                        before = at == room[suffix] or symbols[suffix + at] < symbols[begin + at]
                        break
                if before:
                    low = middle + 1
                else:
                    high = middle
            found[side, string] = low
