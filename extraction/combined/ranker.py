"""Small boosted trees that turn evidence into a chance: of being a whole noun phrase, and of being a key phrase.

`naming.json` and `ranker.json` hold them; `python -m benchmarks.fit_ranker DATA` remakes both.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Ints, compiled
from extraction.loops.threads import together

JOB = 30_000
"""Entries for one thread at a time."""
HOPELESS = 0.05
"""An entry with a lesser chance of being a noun phrase is not ranked, which saves time."""
BLOCK = 256
"""Entries that pass all trees together, so that their features stay in the cache."""


@dataclass(frozen=True)
class Ranker:
    """Every tree is complete: node n has the children 2n + 1 and 2n + 2, and the leaves come last."""

    features: list[str]
    feature: Ints
    """Tree, node → an index into `features`."""
    threshold: Floats
    """Tree, node → the value above which an entry goes to the second child."""
    leaf: Floats
    """Tree, leaf → its share of the log odds."""

    @classmethod
    def from_json(cls, text: str) -> "Ranker":
        stored = json.loads(text)
        feature, threshold, leaf = (
            [tree[part] for tree in stored["trees"]] for part in ("feature", "threshold", "leaf")
        )
        return cls(
            stored["features"],
            np.array(feature, np.int32),
            np.array(threshold, np.float32),
            np.array(leaf, np.float32),
        )

    def chances(self, evidence: Mapping[str, Floats], entries: Ints | None = None) -> Floats:
        """Give the chances of those entries, or of all."""

        def log_odds(start: int) -> Floats:
            part = slice(start, start + JOB) if entries is None else entries[start : start + JOB]
            columns = np.stack([evidence[name][part] for name in self.features])
            return _log_odds(columns, self.feature, self.threshold, self.leaf)

        starts = range(0, len(evidence[self.features[0]] if entries is None else entries) + 1, JOB)
        return np.asarray(
            1 / (1 + np.exp(-np.concatenate(together(partial(log_odds, start) for start in starts))))
        )


class Judges(NamedTuple):
    """The two sets of trees. The chance that the first gives is the second's feature `naming`."""

    naming: Ranker
    ranker: Ranker

    def chances(self, evidence: Mapping[str, Floats]) -> tuple[Floats, Floats]:
        """Give each entry's chance of being a noun phrase, and of being a key phrase."""
        naming = self.naming.chances(evidence)
        hopeful, key = np.flatnonzero(naming >= HOPELESS), np.zeros_like(naming)
        key[hopeful] = self.ranker.chances({**evidence, "naming": naming}, hopeful)
        return naming, key


@cache
def fitted_judges() -> Judges:
    stored = (files("extraction.combined") / f"{name}.json" for name in Judges._fields)
    return Judges(*(Ranker.from_json(file.read_text(encoding="utf-8")) for file in stored))


@compiled
def _log_odds(columns: Floats, feature: Ints, threshold: Floats, leaf: Floats) -> Floats:
    """Work out every node from the leaves up. That is more steps than one path, but they vectorise."""
    odds = np.zeros(columns.shape[1], np.float32)
    inner = feature.shape[1]
    values = np.empty((inner, BLOCK), np.float32)
    for start in range(0, len(odds), BLOCK):
        block = odds[start : start + BLOCK]
        for tree in range(len(leaf)):
            for node in range(inner - 1, -1, -1):
                column, limit = columns[feature[tree, node], start : start + BLOCK], threshold[tree, node]
                child, value = 2 * node + 1, values[node]
                if child >= inner:
                    low, high = leaf[tree, child - inner], leaf[tree, child + 1 - inner]
                    for entry in range(len(block)):
                        value[entry] = high if column[entry] > limit else low
                else:
                    lows, highs = values[child], values[child + 1]
                    for entry in range(len(block)):
                        low, high = lows[entry], highs[entry]
                        value[entry] = high if column[entry] > limit else low
            for entry in range(len(block)):
                block[entry] += values[0, entry]
    return odds
