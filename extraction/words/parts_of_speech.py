"""Sort words into the few classes that tell where a phrase may begin and end."""

from enum import IntEnum
from functools import cache, lru_cache

import rjieba

from extraction.occurrences.stop_words import word_list
from extraction.text.characters import Kind, kind_of


class Tag(IntEnum):
    """Roughly from least to most like a noun, so that the ranker can split on the number."""

    BREAK = 0
    FUNCTION = 1
    """No phrase holds this class or the one before."""
    CONNECTOR = 2
    """Only inside a phrase: the dot in a foreign name, the space in an English term."""
    LIGHT = 3
    """A stop word that a term may hold, as 土地利用 does."""
    PLACE_OR_TIME = 4
    DIGITS = 5
    NUMERAL = 6
    ADVERB = 7
    ADJECTIVE = 8
    VERB = 9
    ATTRIBUTE = 10
    SUFFIX = 11
    IDIOM = 12
    VERBAL_NOUN = 13
    NOUN = 14
    PLACE_NAME = 15
    PERSON = 16
    PROPER_NOUN = 17
    UNKNOWN = 18
    LATIN = 19


_JIEBA_TAGS = {
    Tag.FUNCTION: "u ud ug uj ul uv uz y e o",
    Tag.LIGHT: "p c r rr rz rg",
    Tag.PLACE_OR_TIME: "f t tg",
    Tag.NUMERAL: "m mq mg q",
    Tag.ADVERB: "d df dg ad z vd",
    Tag.ADJECTIVE: "a ag",
    Tag.VERB: "v vi vq vg",
    Tag.ATTRIBUTE: "b h s",
    Tag.SUFFIX: "k g ng zg",
    Tag.IDIOM: "i l",
    Tag.VERBAL_NOUN: "vn an",
    Tag.NOUN: "n",
    Tag.PLACE_NAME: "ns",
    Tag.PERSON: "nr nrt nrfg",
    Tag.PROPER_NOUN: "nt nz j",
}
_TAG_OF = {name: tag for tag, names in _JIEBA_TAGS.items() for name in names.split()}
_NEVER_INSIDE = "的了是和与及在或也都就而"


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word_list("stop_words") + word_list("other_stop_words"))


@lru_cache(maxsize=2**18)
def look_up(word: str) -> tuple[int, bool]:
    """A folded word's Tag, whatever its context, and whether rjieba's dictionary has it."""
    known = word.isalpha() and rjieba.has_word(word)
    return int(_tag_of(word, known)), known


def _tag_of(word: str, known: bool) -> Tag:
    kind = kind_of(word[0])
    if kind <= Kind.SPACE:
        return Tag.CONNECTOR if word in " -/·・•" else Tag.BREAK
    if kind == Kind.HIRAGANA or (word in _stop_words() and kind != Kind.HAN):
        return Tag.FUNCTION
    if kind <= Kind.LETTER:
        return Tag.LATIN if any(map(str.isalpha, word)) else Tag.DIGITS
    if kind != Kind.HAN:
        return Tag.PROPER_NOUN if kind == Kind.KATAKANA else Tag.NOUN
    pieces = rjieba.tag(word)
    tag = _TAG_OF.get(pieces[0][1], Tag.UNKNOWN) if len(pieces) == 1 else Tag.UNKNOWN
    if word in _stop_words():
        light = tag in (Tag.VERB, Tag.VERBAL_NOUN, Tag.NOUN) and word not in _NEVER_INSIDE
        return Tag.LIGHT if light and len(word) > 1 else Tag.FUNCTION
    if not known and (word[0] in _NEVER_INSIDE or word[-1] in _NEVER_INSIDE):
        return Tag.FUNCTION  # a guess at a new word that swallowed a particle
    return Tag.FUNCTION if tag == Tag.LIGHT and len(word) > 1 else tag
