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

JOB = 8_000
"""Entries for one thread at a time."""
HOPELESS = 0.05
"""An entry with a lesser chance of being a noun phrase is not ranked, which saves time."""
BLOCK = 64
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
    """Walk a block of entries down each tree a level at a time, so that no step waits for the one before it.

    The indices are unsigned, which spares the test for a negative one.
    """
    odds, inner = np.zeros(columns.shape[1], np.float32), np.uint32(feature.shape[1])
    block, nodes = np.zeros((len(columns), BLOCK), np.float32), np.empty(BLOCK, np.uint32)
    for start in range(0, len(odds), BLOCK):
        size = min(BLOCK, len(odds) - start)
        for column in range(len(columns)):
            for entry in range(size):
                block[column, entry] = columns[column, np.uint32(start + entry)]
        for tree in range(len(leaf)):
            asked, limits, leaves = feature[tree], threshold[tree], leaf[tree]
            for entry in range(BLOCK):
                nodes[entry] = 1 + (block[np.uint32(asked[0]), entry] > limits[0])
            for _ in range(int(np.log2(inner + 1)) - 1):
                for entry in range(BLOCK):
                    node = nodes[entry]
                    nodes[entry] = 2 * node + 1 + (block[np.uint32(asked[node]), entry] > limits[node])
            for entry in range(size):
                odds[np.uint32(start + entry)] += leaves[np.uint32(nodes[entry] - inner)]
    return odds
