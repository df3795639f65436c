"""Move documents to another region, or take them off the map."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from citu.corrections.draft import AMONG, Draft, to_json
from citu.corrections.edits import NoPlaceError
from citu.corrections.evidence import count_in
from citu.corrections.regions import shape_of
from citu.store import builds

HOSTS = 500
"""A moved document is seated beside the most similar of this many of its new region's documents."""


def exclude(draft: Draft, documents: Sequence[int]) -> None:
    listed = to_json(documents)
    draft.tables.execute("INSERT OR IGNORE INTO excluded SELECT value FROM json_each(?)", (listed,))
    heirs = dict(
        draft.tables.execute(
            f"SELECT duplicate_of, min(document) FROM places WHERE duplicate_of {AMONG} "
            "AND document NOT IN excluded GROUP BY duplicate_of",
            (listed,),
        ).fetchall()
    )
    _leave(draft, documents, heirs)
    for original, heir in heirs.items():  # a reprint from another source takes its original's place
        draft.tables.execute(
            "UPDATE places SET duplicate_of = nullif(?, document) WHERE duplicate_of = ?", (heir, original)
        )
    draft.tables.execute(f"DELETE FROM places WHERE document {AMONG}", (listed,))


def move(draft: Draft, documents: Sequence[int], target: int) -> None:
    """Duplicates move with their originals. In the region, each joins the sub-region that suits it best."""
    query = f"SELECT DISTINCT coalesce(duplicate_of, document) FROM places WHERE document {AMONG}"
    originals = set(draft.column(query, to_json(documents)))
    if not originals:
        raise NoPlaceError("documents_gone")
    members = draft.members(target)
    movers = sorted(originals - set(members))
    _leave(draft, movers, {})
    hosts = _places(draft, members[:: -(-len(members) // HOSTS)])
    vectors = np.load(draft.folder / builds.VECTORS, mmap_mode="r")
    host_vectors = vectors[[host[1] for host in hosts]].astype(np.float32)
    shapes = {leaf: shape_of(draft, leaf) for leaf in {host[2] for host in hosts}}
    for number, row, *_ in _places(draft, movers):
        _, _, leaf, x, y = hosts[int(np.argmax(host_vectors @ vectors[row].astype(np.float32)))]
        spot = _beside(np.array([x, y]), shapes[leaf], draft.get(leaf, "size"), number)
        draft.tables.execute(
            "UPDATE places SET region = ?1, x = ?2, y = ?3 WHERE document = ?4 OR duplicate_of = ?4",
            (leaf, *spot, number),
        )
    for region, joining in draft.by_region(movers).items():
        draft.set_members(region, draft.members(region) + joining)
        count_in(draft, region, joining, 1)


def _leave(draft: Draft, documents: Sequence[int], heirs: dict[int, int]) -> None:
    regions, gone = draft.by_region(documents), set(documents) - heirs.keys()
    for region, leaving in regions.items():
        count_in(draft, region, [number for number in leaving if number in gone], -1)
    for region in regions:
        draft.set_members(region, [heirs.get(n, n) for n in draft.members(region) if n not in gone])


def _places(draft: Draft, documents: Sequence[int]) -> list[tuple[int, int, int, float, float]]:
    query = f"SELECT document, vector, region, x, y FROM places WHERE document {AMONG}"
    return draft.tables.execute(query, (to_json(documents),)).fetchall()


def _beside(host: NDArray[np.float64], shape: shapely.Geometry, size: int, seed: int) -> list[float]:
    """A point in the shape, about half way from the host's dot to the next."""
    turns = np.random.default_rng(seed).uniform(0, 2 * np.pi, 16)
    spots = host + 0.4 * (shapely.area(shape) / size) ** 0.5 * np.column_stack([np.cos(turns), np.sin(turns)])
    return [round(float(value), 4) for value in next(iter(spots[shapely.contains_xy(shape, *spots.T)]), host)]
