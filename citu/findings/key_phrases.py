"""Tell which key phrases are worth listing as findings: subjects, each of them once."""

import re
from collections.abc import Iterable, Iterator

from citu.atlas.contents import Ints
from extraction.folding import fold

LEAST_KEYED = 3
"""Texts that must have it as a key phrase. With fewer it is a turn of speech, and no subject."""
SAME_STORY = 0.6
"""A phrase adds nothing if a stronger one, listed already, shares this much of its texts."""
CALENDAR = re.compile(
    r"(?:[第前]?[\d〇一二三四五六七八九十]{1,4}(?:个月|月份|年度|季度|[年月日号])|[上下]半年|[\d\W])+"
)
"""Every period has its own name, which is no news."""


def distinct(ranked: Iterable[tuple[str, Ints]]) -> Iterator[int]:
    """Give the places of the phrases that are no part, extension or constant companion of an earlier one.

    Each phrase comes with the texts that hold it.
    """
    kept: list[tuple[str, set[int]]] = []
    for place, (phrase, holders) in enumerate(ranked):
        key, own = fold(phrase), set(holders.tolist())
        for other, theirs in kept:
            least = SAME_STORY * (len(own) if key in other or other in key else max(len(own), len(theirs)))
            if min(len(own), len(theirs)) >= least and len(own & theirs) >= least:
                break
        else:
            kept.append((key, own))
            yield place
