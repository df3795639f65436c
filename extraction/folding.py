"""The key on which text is compared: script, width and case folded, one character for one."""

import unicodedata
from functools import cache

import opencc


@cache
def _to_simplified() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def _fold_character(character: str) -> str:
    for step in (lambda c: unicodedata.normalize("NFKC", c), str.lower):
        if len(changed := step(character)) == 1:
            character = changed
    if unicodedata.name(character, "").startswith("CJK"):
        # A few conversions give a form that converts again; a key must fold to itself.
        for _ in range(3):
            if len(changed := _to_simplified().convert(character)) == 1:
                character = changed
    return character


class _Table(dict[int, int]):
    def __missing__(self, code: int) -> int:
        self[code] = ord(_fold_character(chr(code)))
        return self[code]


FOLDED = _Table()
"""Code point → folded code point, filled as characters are met."""


def fold(text: str) -> str:
    """The text's key. It has the text's length, so an offset in one is an offset in the other."""
    return text.translate(FOLDED)
