"""Each mapped document's date, source and region as arrays, read once for a build so that clicks need not."""

import threading
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.atlas import Atlas
from citu.model.views import Region
from citu.selection import Selection

# Not those of `extraction`, which would load numba for a timeline.
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

_FACTS = """
    SELECT document, ifnull(duplicate_of, document), region,
           ifnull(CAST(substr(date, 1, 4) AS INTEGER), 0), ifnull(CAST(substr(date, 6, 2) AS INTEGER), 0), source
    FROM built.places JOIN documents ON number = document"""


@dataclass(frozen=True)
class Ledger:
    """A row is a document. Originals come before reprints, and each in the order of their numbers."""

    number: Ints
    original: Ints
    region: Ints
    """The deepest."""
    year: Ints
    """0 where unknown, as is the month."""
    month: Ints
    parents: dict[int, int | None]
    sources: dict[str, int]
    """Source → documents, the largest first."""

    def rows(self, atlas: Atlas, selection: Selection) -> Ints:
        chosen = np.ones(len(self.number), bool)
        with atlas.connect() as database:
            if (numbers := selection.numbers(database)) is not None:
                chosen = np.isin(self.number, np.array(numbers, np.int64))
        if selection.region is not None:
            chosen &= self._places([selection.region])[self.region] == 0
        return self.once(chosen)

    def once(self, chosen: Flags) -> Ints:
        """One row for each text. A reprint stands in where its original is not chosen."""
        rows = np.flatnonzero(chosen)
        return rows[np.unique(self.original[rows], return_index=True)[1]]

    def share_out(self, rows: Ints, regions: tuple[Region, ...]) -> Ints:
        """Row → the index of the region that it lies in, or `len(regions)` for none."""
        return self._places([region.id for region in regions])[self.region[rows]]

    def _places(self, ids: list[int]) -> Ints:
        index = {id: place for place, id in enumerate(ids)}
        places = np.full(max(self.parents, default=0) + 1, len(ids))
        for region in self.parents:
            above: int | None = region
            while above is not None and above not in index:
                above = self.parents[above]
            if above is not None:
                places[region] = index[above]
        return places


_kept: dict[str, Ledger] = {}
_reading = threading.Lock()


def ledger_of(atlas: Atlas) -> Ledger:
    with _reading:
        if atlas.build not in _kept:
            _kept.clear()
            _kept[atlas.build] = _read(atlas)
        return _kept[atlas.build]


def parts(atlas: Atlas, region: int | None) -> tuple[Region, ...]:
    """The regions over which a selection is spread. One with no sub-regions is its own only part."""
    own = None if region is None else atlas.region(region)
    return atlas.children(region) or ((own,) if own else ())


def _read(atlas: Atlas) -> Ledger:
    sources: Counter[str] = Counter()
    blocks = [np.empty((0, 5), np.int64)]
    with atlas.connect() as database:
        parents = dict(database.execute("SELECT id, parent FROM built.regions").fetchall())
        cursor = database.execute(_FACTS)
        while rows := cursor.fetchmany(50_000):
            sources.update(row[5] for row in rows)
            blocks.append(np.array([row[:5] for row in rows], np.int64))
    facts = np.concatenate(blocks)
    number, original, region, year, month = facts[np.lexsort((facts[:, 0], facts[:, 0] != facts[:, 1]))].T
    return Ledger(number, original, region, year, month, parents, dict(sources.most_common()))
