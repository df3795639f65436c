"""Tell where the name of an office, a firm or a school may lie: from a proper name to an ending such as 公司."""

from collections import Counter

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.corpus import Corpus
from extraction.occurrences.matching import find_all
from extraction.text.symbols import Spans
from extraction.words.parts_of_speech import Role, Tag
from extraction.words.tagging import Words

MOST_WORDS = 8


def within_names(words: Words) -> tuple[Flags, Flags]:
    """Tell for each token whether a proper name lies at or before it, and an ending at or after it.

    Only the words of its own run count.
    """
    may_be_in = _may_be_in(words)
    return _soon(_is_proper(words), may_be_in, -1), _soon(_ends_name(words), may_be_in, 1)


def institution_sizes(words: Words) -> Ints:
    """Give for each token the number of words in the longest such name that may begin with it, or 0."""
    may_be_in, ends = _may_be_in(words), _ends_name(words)
    sizes, heads = np.zeros(len(ends), np.int32), np.flatnonzero(_is_proper(words))
    for size in range(2, MOST_WORDS + 1):
        heads = heads[may_be_in[heads + size - 1]]  # the text closes with a line break
        sizes[heads[ends[heads + size - 1]]] = size
    return sizes


def find_joint_names(corpus: Corpus, words: Words) -> Spans:
    """Find names such as 工业和信息化部, whose second half mostly stands after the same first. 和 parts all others."""
    starts, ends = words.tokens.start, _ends_name(words)
    joints = words.token_at[corpus.places_of("和")]
    joints = joints[words.tokens.length[joints] == 1]
    joints = joints[(words.tag[joints - 1] >= Tag.VERB) & (words.role[words.word[joints - 1]] == Role.NONE)]
    found: list[tuple[int, int, int]] = []
    for size in range(1, MOST_WORDS // 2):
        joints = joints[words.tag[joints + size] >= Tag.NUMERAL]
        closed = joints[ends[joints + size]]
        found += zip(
            *(starts[at].tolist() for at in (closed - 1, closed + 1, closed + size + 1)), strict=True
        )
        joints = joints[~ends[joints + size]]
    text = corpus.simplified
    names = Counter((text[start:end], text[middle:end]) for start, middle, end in found)
    halves = list(dict.fromkeys(half for _, half in names))
    times = np.bincount(find_all(corpus, *corpus.encode(halves))[1], minlength=len(halves))
    uses = dict(zip(halves, times.tolist(), strict=True))
    joint = {name for (name, half), count in names.items() if count > 1 and 3 * count >= 2 * uses[half]}
    places = sorted((start, end - start) for start, _, end in found if text[start:end] in joint)
    return Spans(*np.array(places, np.int32).reshape(-1, 2).T.copy())


def _may_be_in(words: Words) -> Flags:
    return words.tag >= Tag.NUMERAL.value  # NumPy would widen all tags to compare them with an enum


def _is_proper(words: Words) -> Flags:
    return np.asarray((words.tag >= Tag.PLACE_NAME.value) & (words.tag <= Tag.PROPER_NOUN.value))


def _ends_name(words: Words) -> Flags:
    return np.asarray((words.role == Role.BODY)[words.word] & _may_be_in(words))


def _soon(wanted: Flags, passable: Flags, step: int) -> Flags:
    """Tell for each token whether it is wanted, or a few passable ones lead in that direction to one that is."""
    found = wanted.copy()
    here, there = (slice(-1), slice(1, None))[::step]
    for _ in range(MOST_WORDS // 2):
        found[here] |= found[there] & passable[here]
    return found
