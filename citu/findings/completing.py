"""Complete a phrase that hardly ever stands alone, as 中国原则 does not without 一个."""

from collections import Counter
from collections.abc import Sequence

import rjieba

USUAL = 0.8
"""The share of its documents in which a neighbouring word must stand there."""
LONGEST = 16
_NAMING = ("n", "m", "j", "t", "b", "vn")
"""Tags of the words that a name is made of: nouns, numerals, abbreviations, times and attributes."""


def may_be_fragment(phrase: str) -> bool:
    """Tell whether it has several words. A word can stand alone: 加沙 needs no 地带."""
    return len(rjieba.cut(phrase)) > 1


def completed(phrase: str, texts: Sequence[str]) -> str:
    """`texts` are some of those that hold it."""
    places = [(text, start) for text in texts if (start := text.find(phrase)) >= 0]
    if len(places) < USUAL * len(texts):  # mostly spelled otherwise
        return phrase
    before = [rjieba.tag(text[max(0, start - LONGEST) : start])[::-1] for text, start in places]
    after = [rjieba.tag(text[start + len(phrase) :][:LONGEST]) for text, start in places]
    whole = "".join([*reversed(_usual(before)), phrase, *_usual(after)])
    # A longer one is a formula that the documents repeat, and the phrase was the better name for it.
    return whole if len(whole) <= LONGEST else phrase


def _usual(contexts: list[list[tuple[str, str]]]) -> list[str]:
    """The words with which most of these begin."""
    words: list[str] = []
    least = USUAL * len(contexts)
    while following := Counter(context[0] for context in contexts if context).most_common(1):
        (word, tag), count = following[0]
        if count < least or not tag.startswith(_NAMING):
            break
        words.append(word)
        contexts = [context[1:] for context in contexts if context[:1] == [(word, tag)]]
    return words
