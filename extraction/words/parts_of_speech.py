"""Sort words into the few classes that tell where a phrase may begin and end."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import numpy as np
import rjieba

from extraction.arrays import Flags, Ints
from extraction.loops.threads import together
from extraction.text.characters import Kind, kind_of
from extraction.text.markup import is_scrap
from extraction.text.surnames import SURNAMES
from extraction.text.word_lists import word_list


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


class Role(IntEnum):
    """What a word tells of its neighbours, and of the name that it may be part of. The Tag is too coarse for that."""

    BEFORE_VERB = 0
    """An adverb or an auxiliary."""
    AFTER_VERB = 1
    PRONOUN = 2
    PREPOSITION = 3
    LISTING = 4
    STOP = 5
    BEFORE_NOUN = 6
    COUNTING = 7
    AFTER_NOUN = 8
    SAYING = 9
    NONE = 10
    SURNAME = 11
    """A surname, or a person's name that begins with one."""
    PLACE = 12
    BODY = 13
    """It ends as the name of an office, a firm or a school does."""


_ROLE_WORDS = {
    Role.BEFORE_VERB: "要 将 能 会 应 可 可以 能够 必须 应该 应当 需要 "
    "不 未 没 已 正 正在 再 来 去 所 被 地 不断 进一步",
    Role.AFTER_VERB: "了 着 过 得 到 出 起 好 成",
    Role.LISTING: "、 和 与 及 或 以及 等",
    Role.STOP: ", 。 ; ! ? :",
    Role.BEFORE_NOUN: "的 之 进行 开展",
}
_ROLE_OF_PART = {
    "d": Role.BEFORE_VERB,
    "r": Role.PRONOUN,
    "p": Role.PREPOSITION,
    "m": Role.COUNTING,
    "q": Role.COUNTING,
    "f": Role.AFTER_NOUN,
    "i": Role.SAYING,
}
_BODY_ENDINGS = "部局委院会厂司团队校学行社馆站所处厅署党军织心府盟办室报台"
_PLACE_ENDINGS = "省市县区镇乡村州旗国岛港湾河江湖海山路街"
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
_NEVER_FIRST = f"{_NEVER_INSIDE}以对从把被将等我你他这那"
_ROLE_OF = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
_STOP_WORDS = frozenset(word_list("stop_words") + word_list("other_stop_words"))
BATCH = 1 << 12
"""Words that a thread hands to rjieba at once."""


class Entries(NamedTuple):
    """What holds of each word, whatever its context."""

    tag: Ints
    known: Flags
    """Whether rjieba's dictionary has it."""
    role: Ints


def look_up(words: Sequence[str]) -> Entries:
    """Look up folded words."""
    known = [word.isalpha() and rjieba.has_word(word) for word in words]
    kinds = [kind_of(word[0]) for word in words]
    han = [word for word, kind in zip(words, kinds, strict=True) if kind == Kind.HAN and word.isalpha()]
    part_of: dict[str, str] = {}
    for found in together(partial(_parts, han[first : first + BATCH]) for first in range(0, len(han), BATCH)):
        part_of |= found
    parts = [part_of.get(word, "") for word in words]
    tags, roles = bytearray(map(_tag_of, words, kinds, known, parts)), bytearray(map(_role_of, words, parts))
    return Entries(np.frombuffer(tags, np.uint8), np.array(known, bool), np.frombuffer(roles, np.uint8))


def _parts(words: list[str]) -> dict[str, str]:
    """Give jieba's tag for each word that it leaves in one piece."""
    pieces = rjieba.tag("\n".join(["", *words, ""]))
    around = zip(pieces, pieces[1:], pieces[2:], strict=False)
    return dict(piece for before, piece, after in around if before[0] == after[0] == "\n")


def _role_of(word: str, part: str) -> Role:
    if word in _ROLE_OF:
        return _ROLE_OF[word]
    if word[-1] in _BODY_ENDINGS and (part[:1] in ("n", "j", "") or word in "部局厅署"):
        return Role.BODY
    if word[-1] in _PLACE_ENDINGS and part[:1] in ("n", "j", ""):
        return Role.PLACE
    if len(word) <= 3 and word[0] in SURNAMES and (part[:2] in ("nr", "") or len(word) == 1):
        return Role.SURNAME
    return _ROLE_OF_PART.get(part[:1], Role.NONE)


def _tag_of(word: str, kind: Kind, known: bool, part: str) -> Tag:
    if kind != Kind.HAN:
        return _tag_by_script(word, kind)
    tag = _TAG_OF.get(part, Tag.UNKNOWN)
    if word in _STOP_WORDS:
        light = tag in (Tag.VERB, Tag.VERBAL_NOUN, Tag.NOUN) and word not in _NEVER_INSIDE
        return Tag.LIGHT if light and len(word) > 1 else Tag.FUNCTION
    if not known and (word[0] in _NEVER_FIRST or word[-1] in _NEVER_INSIDE):
        return Tag.FUNCTION  # a guess at a new word that swallowed a particle
    return Tag.FUNCTION if tag == Tag.LIGHT and len(word) > 1 else tag


def _tag_by_script(word: str, kind: Kind) -> Tag:
    if kind <= Kind.SPACE:
        return Tag.CONNECTOR if word in " -/·・•" else Tag.BREAK
    if kind == Kind.HIRAGANA or word in _STOP_WORDS:
        return Tag.FUNCTION
    if kind <= Kind.LETTER:
        return Tag.BREAK if is_scrap(word) else Tag.LATIN if any(map(str.isalpha, word)) else Tag.DIGITS
    return Tag.PROPER_NOUN if kind == Kind.KATAKANA else Tag.NOUN
