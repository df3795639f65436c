"""Read the top level's SOM: its cells, and the cell of each row."""

import json
from typing import NamedTuple

import numpy as np

from citu.atlas.contents import Ints
from citu.atlas.tables import Tables
from citu.model.errors import UserError


class StoredCells(NamedTuple):
    places: list[tuple[float, float, float]]
    """Cell → x, y and the distance to its neighbours."""
    of_dot: Ints
    """A row of the build's vectors → its cell."""


def read_cells(tables: Tables) -> StoredCells:
    with tables.connect() as database:
        found = database.execute("SELECT cells, cell_of_dot FROM som").fetchone()
    if not found:
        raise UserError("som.no_cells")
    return StoredCells(list(map(tuple, json.loads(found[0]))), np.frombuffer(found[1], "<u2"))
