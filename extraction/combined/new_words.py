"""Mend the segmentation with what the papers' methods found.

A dictionary cuts a word that it lacks into scraps: 碳 / 中 / 和. Where such a string is frequent and
its parts hardly occur without each other, it becomes one word.
"""

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import keys_of, number_keys
from extraction.occurrences.matching import find_all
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
    """The found strings that should be single words."""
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
    index = corpus.index
    return found[_are_words(corpus.symbols, index.suffixes, index.room, found.start, found.length)]


def join_words(corpus: Corpus, starts: Flags, solid: Flags, symbols: Ints, phrases: Spans) -> Ints:
    """Make each occurrence one word in `starts`, unless it begins or ends at a `solid` position.

    Gives the positions of these words.
    """
    positions, phrase = find_all(corpus, symbols, phrases)
    lengths = phrases.length[phrase]
    fitting = ~solid[positions] & ~solid[positions + lengths]
    return join_spans(starts, positions[fitting], lengths[fitting])


@compiled
def _is_scraps(tag: Ints, scrap: Flags, heads: Ints, tails: Ints) -> Flags:
    """Several words that would not pass for a noun phrase, and that no particle merely hangs on to."""
    scraps = np.zeros(len(heads), np.bool_)
    for string in range(len(heads)):
        head, tail = heads[string], tails[string]
        counted = Tag.DIGITS <= tag[head - 1] <= Tag.NUMERAL and scrap[head]
        clause = (tag[head] == Tag.VERB and not scrap[head + 1]) or (
            tag[tail] == Tag.VERB and not scrap[tail - 1]
        )
        if head == tail or clause or tag[head] <= Tag.LIGHT or counted:
            continue
        if tag[tail] == Tag.FUNCTION:  # it may finish a piece that is no noun yet, but not follow a name
            scraps[string] = scrap[head : tail + 1].all() and not Tag.NOUN <= tag[tail - 1] <= Tag.PROPER_NOUN
        else:
            scraps[string] = Tag.LIGHT < tag[tail] <= Tag.ADVERB or scrap[head : tail + 1].any()
        for token in range(head, tail + 1):  # with a whole verb or stop word in it, it is a turn of speech
            scraps[string] &= scrap[token] or not (tag[token] <= Tag.LIGHT or tag[token] == Tag.VERB)
    return scraps


@compiled
def _are_words(symbols: Ints, suffixes: Ints, room: Ints, starts: Ints, lengths: Ints) -> Flags:
    passed = np.zeros(len(starts), np.bool_)
    for string in range(len(starts)):
        begin, end = int(starts[string]), int(starts[string] + lengths[string])
        low, high = _ranks(symbols, suffixes, room, begin, end)
        cohesive = high - low >= LEAST_FREQUENCY
        for cut in range(begin + 1, end):
            if cohesive:
                left, right = (
                    _ranks(symbols, suffixes, room, begin, cut),
                    _ranks(symbols, suffixes, room, cut, end),
                )
                cohesive = high - low >= COHESION * (min(left[1] - left[0], right[1] - right[0]) + 1)
        if cohesive:
            places = suffixes[low:high]
            passed[string] = _is_free(symbols, room, places, -1) and _is_free(
                symbols, room, places, end - begin
            )
    return passed


@compiled
def _is_free(symbols: Ints, room: Ints, places: Ints, offset: int) -> bool:
    leader = lead = 0
    for place in places:  # Boyer and Moore's vote finds the character that has a majority, if any has
        neighbour = symbols[place + offset] if room[place + offset] else 0
        if lead == 0:
            leader = neighbour
        lead += 1 if neighbour == leader else -1
    beside = 0
    for place in places:
        beside += symbols[place + offset] == leader
    return beside < FIXED_NEIGHBOUR * len(places)


@compiled
def _ranks(symbols: Ints, suffixes: Ints, room: Ints, begin: int, end: int) -> tuple[int, int]:
    """The range of suffixes that start with the text from `begin` to `end`."""
    bounds = [0, 0]
    for side in range(2):
        low, high = 0, len(suffixes)
        while low < high:
            middle = (low + high) // 2
            suffix, shared = suffixes[middle], 0
            most = min(end - begin, room[suffix])
            while shared < most and symbols[suffix + shared] == symbols[begin + shared]:
                shared += 1
            if shared == end - begin:
                before = side == 1
            else:
                before = shared == most or symbols[suffix + shared] < symbols[begin + shared]
            low, high = (middle + 1, high) if before else (low, middle)
        bounds[side] = low
    return bounds[0], bounds[1]


@compiled
def join_spans(starts: Flags, positions: Ints, lengths: Ints) -> Ints:
    """Make each span one word in `starts`, leftmost and longest first. Give the positions of these words."""
    taken = np.zeros(len(positions), np.bool_)
    end = 0
    for match, start in enumerate(positions):
        longest = match + 1 == len(positions) or positions[match + 1] != start
        if longest and start >= end:
            end = start + lengths[match]
            starts[start:end] = False
            starts[start] = starts[end] = taken[match] = True
    return positions[taken]
