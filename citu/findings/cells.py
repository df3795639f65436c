"""Show the SOM itself, as Ong and Chen's figure 8 does: its cells, each with its texts and dominant phrase."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from citu.atlas import Atlas
from citu.atlas.axes import ByRegion
from citu.atlas.cells import StoredCells
from citu.model.selection import Selection
from citu.model.views import Count, Entry
from extraction.folding import fold
from extraction.text.formulas import is_formula

ASKED = 60
"""An even sample of this many of a cell's texts gives its phrase."""
CANDIDATES = 12
FOCUS = 0.5
"""How much it counts for a phrase that other cells lack it."""


@dataclass(frozen=True)
class Cell:
    id: int
    x: float
    y: float
    """The cells are hexagons whose centres lie 1 apart."""
    distance: float
    """From its weights to its neighbours', on average. It is large where topics meet."""
    region: int | None
    """The top-level region of most of its texts, selected or not. None if it has no texts."""
    count: int
    """Its selected texts."""
    phrase: str | None
    """What they are most about."""


@dataclass(frozen=True)
class Cells:
    cells: tuple[Cell, ...]
    count: Count


def cells(atlas: Atlas, selection: Selection) -> Cells:
    """List every cell. Phrases are chosen now and not by the build, so they follow selection and corrections."""
    selected = atlas.select(selection).on_map()
    stored, contents = atlas.cells, selected.contents
    cell = stored.of_dot[contents.dot[selected.counted]]
    counts = np.bincount(cell, minlength=len(stored.places))
    groups = np.split(
        contents.number[selected.counted][np.argsort(cell, kind="stable")], np.cumsum(counts)[:-1]
    )
    asked = [group[:: len(group) // ASKED + 1].tolist() for group in groups]
    keyphrases = atlas.keyphrases([number for group in asked for number in group])
    everywhere = Counter(fold(phrase) for own in keyphrases.values() for phrase in own)
    phrases = [_dominant([keyphrases[number] for number in group], everywhere) for group in asked]
    rows = zip(stored.places, _regions(atlas, stored), counts.tolist(), phrases, strict=True)
    listed = (
        Cell(id, *place, region, count, phrase) for id, (place, region, count, phrase) in enumerate(rows)
    )
    return Cells(tuple(listed), selected.count)


def cell_entries(atlas: Atlas, cell: int, selection: Selection, offset: int, limit: int) -> list[Entry]:
    selected = atlas.select(selection).on_map()
    rows = selected.counted[atlas.cells.of_dot[selected.contents.dot[selected.counted]] == cell]
    return atlas.entries_of(selected.contents.number[rows[offset:][:limit]].tolist())


def _regions(atlas: Atlas, stored: StoredCells) -> list[int | None]:
    whole = atlas.select().on_map()
    spread = ByRegion(atlas.tree.children(None)).spread(whole.contents, atlas.tree, whole.counted)
    votes = np.zeros((len(stored.places), len(spread.labels)), np.int64)
    np.add.at(votes, (stored.of_dot[whole.contents.dot[whole.counted]], spread.code), 1)
    return [spread.labels[int(row.argmax())] if row.any() else None for row in votes]


def _dominant(lists: Sequence[Sequence[str]], everywhere: Counter[str]) -> str | None:
    """Choose among some texts' key phrases. A text counts for 油耗 also if its own phrase is 油耗高."""
    ranks: dict[str, float] = {}
    spelling: dict[str, str] = {}
    for own in lists:
        for rank, phrase in enumerate(own):
            key = fold(phrase)
            ranks[key] = ranks.get(key, 0) + 1 / (rank + 4)
            spelling.setdefault(key, phrase)
    lines = [fold("\n".join(own)) for own in lists]
    candidates = sorted(ranks, key=lambda key: -ranks[key])[:CANDIDATES]

    def merit(key: str) -> float:
        holders = sum(key in line for line in lines)
        return float(holders * ranks[key] * (min(holders / everywhere[key], 1)) ** FOCUS)

    best = max((key for key in candidates if not is_formula(key)), key=merit, default=None)
    return spelling[best] if best else None
