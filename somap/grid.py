"""The hexagonal grid. MiniSom places the nodes; this names their neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from minisom import MiniSom
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial import KDTree

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]

ASPECT = 1.35
"""Width over height: a screen's shape, less the panel beside the map."""
ROW_HEIGHT = 3**0.5 / 2
CELL_RADIUS = 3**-0.5
"""From a cell's centre to its corners. Centres are 1 apart."""


@dataclass(frozen=True)
class Grid:
    """Nodes are numbered as MiniSom's weights are, flattened: column × rows + row."""

    columns: int
    rows: int

    @classmethod
    def of_about(cls, nodes: float) -> "Grid":
        rows = max(round((nodes / ASPECT / ROW_HEIGHT) ** 0.5), 2)
        return cls(max(int(np.ceil(nodes / rows)), 2), rows)

    def __len__(self) -> int:
        return self.columns * self.rows

    def som(self, dimensions: int) -> MiniSom:
        return MiniSom(self.columns, self.rows, dimensions, topology="hexagonal", random_seed=0)

    @cached_property
    def centres(self) -> Floats:
        """Node → x and y, shifted so that the cells touch both axes."""
        points = np.column_stack([axis.ravel() for axis in self.som(1).get_euclidean_coordinates()])
        return np.asarray(points - points.min(axis=0) + (0.5, CELL_RADIUS))

    @property
    def extent(self) -> tuple[float, float]:
        width, height = self.centres.max(axis=0) + np.array([0.5, CELL_RADIUS])
        return float(width), float(height)

    @cached_property
    def edges(self) -> Ints:
        """Each pair of adjacent nodes, once, in a fixed order."""
        return np.unique(KDTree(self.centres).query_pairs(1.01, output_type="ndarray"), axis=0)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        one_way = sparse.csr_array((np.ones(len(self.edges)), tuple(self.edges.T)), (len(self), len(self)))
        return one_way + one_way.T
