"""Tell where a phrase may be broken between two lines: never inside a word, nor inside a name."""

from itertools import accumulate, pairwise

from extraction.folding import fold
from extraction.text.word_lists import word_list

SHORTEST = 5
"""Characters. A shorter phrase stays on one line."""
_COMMON = frozenset(("n", "v", "vn", "a", "an", "ad", "d", "b", "l", "i", "f", "s", "t"))
"""jieba's tags for the words that are no names."""


def line_breaks(phrase: str) -> list[int]:
    """List the places before which a line may end.

    A dictionary cuts a name that it lacks into single characters and other names. So a break needs a common
    word on one side and no single character on the other, or else a space or a mark before it.
    """
    if len(phrase) < SHORTEST:
        return []
    import rjieba  # its dictionary takes a moment to load

    words = rjieba.tag(fold(phrase))
    places = accumulate(len(word) for word, _ in words)
    return [place for place, pair in zip(places, pairwise(words), strict=False) if _may_part(*pair)]


def _may_part(left: tuple[str, str], right: tuple[str, str]) -> bool:
    (before, one), (after, other) = left, right
    if before in " ,、:;/":
        return after.isalnum()
    sounds = "".join(word_list("transliteration"))
    is_one_name = (before[-1] in sounds and after[0] in sounds) or before[0] == after[0]  # or 一带一路
    return min(len(before), len(after)) > 1 and not _COMMON.isdisjoint((one, other)) and not is_one_name
