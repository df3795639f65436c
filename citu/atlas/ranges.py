"""Read a column's values as numbers, and group many of them into ranges such as 10~19."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

import numpy as np

RANGES = 10
"""At most, for one column."""
_NUMBER = re.compile(r"\s*[-+]?(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d+)?(?:[eE][-+]?\d\d?)?%?\s*")


def number(value: str) -> float | None:
    """Give the number that a value spells, if it does. More than 15 digits are an id and no amount."""
    return float(value.replace(",", "").replace("%", "")) if _NUMBER.fullmatch(value) else None


def within(wanted: str, values: Iterable[str]) -> list[str]:
    """List the values that lie in a range such as 10~19, both ends included. Any other text has none."""
    first, _, last = wanted.partition("~")
    low, high = number(first), number(last)
    if low is None or high is None:
        return []
    return [value for value in values if (amount := number(value)) is not None and low <= amount <= high]


def ranges(counts: Mapping[str, int]) -> dict[str, str]:
    """Give each number among these values → the name of its range, the lowest first.

    The ranges hold about as many documents each, as amounts are often skewed, and begin at round numbers.
    """
    known = sorted((amount, value) for value in counts if (amount := number(value)) is not None)
    amounts, weights = np.array([amount for amount, _ in known]), [counts[value] for _, value in known]
    steps = np.arange(1, RANGES) / RANGES
    # A value that fills several ranges, as 0 often does, leaves them to the others.
    capped = np.minimum(weights, max(1, sum(weights) // RANGES))
    edges = np.unique(amounts[np.searchsorted(np.cumsum(capped), steps * capped.sum())])
    gaps = np.diff([amounts[0], *edges, amounts[-1]])
    rounded = [
        round(edge, -int(np.floor(np.log10(gap)))) if gap else edge
        for edge, gap in zip(edges, np.minimum(gaps[:-1], gaps[1:]), strict=True)
    ]
    named: dict[str, str] = {}
    places = np.searchsorted(np.unique(rounded), amounts, "right").tolist()
    for _, members in groupby(zip(places, known, strict=True), lambda member: member[0]):
        values = [value for _, (_, value) in members]
        named |= dict.fromkeys(values, f"{values[0]}~{values[-1]}" if values[1:] else values[0])
    return named
