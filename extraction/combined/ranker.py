"""Small boosted trees that turn evidence into a chance: of being a whole noun phrase, and of being a key phrase.

`naming.json` and `ranker.json` hold them; `python -m benchmarks.fit_ranker DATA` remakes both.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Ints, compiled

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
        columns = np.stack([evidence[name] for name in self.features])
        entries = np.arange(columns.shape[1]) if entries is None else entries
        whole_blocks = np.pad(entries.astype(np.uint32), (0, -len(entries) % BLOCK))
        odds = np.zeros(len(whole_blocks), np.float32)
        room = _aligned(len(columns)), _aligned(self.feature.shape[1] // 2)
        _add_log_odds(columns, whole_blocks, self.feature, self.threshold, self.leaf, *room, odds)
        return np.asarray(1 / (1 + np.exp(-odds[: len(entries)])))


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
    stored = (Path(__file__).with_name(f"{name}.json") for name in Judges._fields)
    return Judges(*(Ranker.from_json(file.read_text(encoding="utf-8")) for file in stored))


def _aligned(rows: int) -> Floats:
    """Make rows of a block's length that begin with a line of the cache, where the processor reads them fastest."""
    room = np.empty(rows * BLOCK + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][: rows * BLOCK].reshape(rows, BLOCK)


@compiled
def _add_log_odds(
    columns: Floats, entries: Ints, feature: Ints, threshold: Floats, leaf: Floats,
    block: Floats, reached: Floats, odds: Floats,
) -> None:  # fmt: skip
    """Give each node, from the last one up, the leaf that each entry of a block would reach from there.

    That asks every question where a walk asks five, but the processor asks it of eight entries at once.
    The last two levels are one step, which spares most of the writing.
    """
    inner = feature.shape[1]
    for start in range(0, len(entries), BLOCK):
        for column in range(len(columns)):
            for entry in range(BLOCK):
                block[column, entry] = columns[column, entries[np.uint32(start + entry)]]
        for tree in range(len(leaf)):
            for node in range(inner // 2 - 1, -1, -1):
                asked, limit, child = feature[tree, node], threshold[tree, node], 2 * node + 1
                if node < inner // 4:
                    for entry in range(BLOCK):
                        low, high = reached[child, entry], reached[child + 1, entry]
                        reached[node, entry] = high if block[asked, entry] > limit else low
                    continue
                low_asked, low_limit = feature[tree, child], threshold[tree, child]
                high_asked, high_limit = feature[tree, child + 1], threshold[tree, child + 1]
                at = 2 * child + 1 - inner
                first, second = leaf[tree, at], leaf[tree, at + 1]
                third, fourth = leaf[tree, at + 2], leaf[tree, at + 3]
                for entry in range(BLOCK):
                    low = second if block[low_asked, entry] > low_limit else first
                    high = fourth if block[high_asked, entry] > high_limit else third
                    reached[node, entry] = high if block[asked, entry] > limit else low
            for entry in range(BLOCK):
                odds[np.uint32(start + entry)] += reached[0, entry]
