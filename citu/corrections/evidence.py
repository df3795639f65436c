"""Keep the counts behind "Why this label" true as documents change regions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from citu.corrections.draft import AMONG, Draft, to_json
from citu.marking import whole
from extraction.folding import fold

MOST_READ = 2000
"""Documents. The counts of a larger group are estimated from an even sample, so that an edit stays quick."""


class Holders:
    """How many of some documents hold a phrase, or one that was merged into it."""

    def __init__(self, draft: Draft, documents: Sequence[int]) -> None:
        sample = documents[:: -(-len(documents) // MOST_READ) or 1]
        query = f"SELECT title || char(10) || text FROM documents WHERE number {AMONG}"
        self._texts = [fold(text) for (text,) in draft.project.execute(query, (to_json(sample),))]
        self._scale = len(documents) / max(len(sample), 1)
        self._draft = draft

    def count(self, phrase: str) -> int:
        found: set[int] = set()
        for key in (fold(phrase), *self._draft.column("SELECT key FROM aliases WHERE phrase = ?", phrase)):
            if holding := [index for index, text in enumerate(self._texts) if key in text]:
                pattern = re.compile(whole(key))
                found.update(index for index in holding if pattern.search(self._texts[index]))
        return round(self._scale * len(found))


def shift(draft: Draft, regions: Iterable[int], group: Holders, *, inside: int = 0, outside: int = 0) -> None:
    """Add the group to these regions' counts (1), or take it from them (-1)."""
    for region in regions:
        evidence = [
            (phrase, max(here + inside * (n := group.count(phrase)), 0), max(around + outside * n, 0))
            for phrase, here, around in draft.get(region, "evidence")
        ]
        draft.set(region, evidence=evidence)


def count_in(draft: Draft, region: int, documents: Sequence[int], sign: int) -> None:
    """The documents have joined the region (1), or are about to leave it (-1)."""
    group = Holders(draft, documents)
    siblings = set(draft.children(draft.get(region, "parent"))) - {region}
    shift(draft, [region], group, inside=sign)
    shift(draft, siblings, group, outside=sign)


def spread(draft: Draft, documents: Iterable[int]) -> dict[int, tuple[int, int]]:
    """Region → how many of the documents are in it, and how many in the rest of its parent."""
    inside = Counter({region: len(found) for region, found in draft.by_region(documents).items()})
    parents = dict(draft.tables.execute("SELECT id, parent FROM regions").fetchall())
    families: Counter[int | None] = Counter()
    for region, count in inside.items():
        families[parents[region]] += count
    return {id: (inside[id], families[parent] - inside[id]) for id, parent in parents.items()}
