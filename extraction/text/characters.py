"""The kinds of character that phrases treat differently."""

import unicodedata
from enum import IntEnum
from functools import cache


class Kind(IntEnum):
    """What a character is. From HAN on, scripts in which phrases have no spaces around them."""

    BREAK = 0
    SPACE = 1
    DIGIT = 2
    LETTER = 3
    HAN = 4
    HIRAGANA = 5
    KATAKANA = 6
    HANGUL = 7


_SCRIPTS = {"CJK": Kind.HAN, "HIRAGANA": Kind.HIRAGANA, "KATAKANA": Kind.KATAKANA, "HANGUL": Kind.HANGUL}


@cache
def kind_of(character: str) -> Kind:
    if character == " ":
        return Kind.SPACE
    if character.isdecimal():
        return Kind.DIGIT
    if character in "々〇":
        return Kind.HAN
    if not character.isalpha():
        return Kind.BREAK
    name = unicodedata.name(character, "CJK")  # letters without a name are all ideographs
    return _SCRIPTS.get(name.replace("-", " ").partition(" ")[0], Kind.LETTER)
