"""A hexagonal grid over an area of the map. MiniSom places the nodes; this fits them to the area."""

from functools import cached_property
from typing import Any

import numpy as np
import scipy
import shapely
from minisom import MiniSom
from numpy.typing import NDArray
from scipy import sparse

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating]

ROW_HEIGHT = 3**0.5 / 2


class Grid:
    """Nodes are numbered as MiniSom's weights are, flattened: column × rows + row.

    The grid is a rectangle that reaches past the area on every side. Only the nodes `inside` can win.
    """

    def __init__(self, area: shapely.Polygon, nodes: float, dimensions: int) -> None:
        left, top, right, bottom = area.bounds
        self.spacing = float((area.area / nodes / ROW_HEIGHT) ** 0.5)
        """From a node to its neighbours, in the map's units."""
        columns = int((right - left) / self.spacing) + 4
        rows = int((bottom - top) / self.spacing / ROW_HEIGHT) + 4
        self.som = MiniSom(columns, rows, dimensions, topology="hexagonal", random_seed=0)
        self.lattice = np.column_stack([axis.ravel() for axis in self.som.get_euclidean_coordinates()])
        """Node → x and y, with neighbours 1 apart."""
        self.origin = np.array([left, top]) - self.spacing
        self.centres: Floats = self.origin + self.spacing * self.lattice
        """Node → x and y on the map."""
        self._area = area

    @cached_property
    def edges(self) -> Ints:
        """Each pair of adjacent nodes, once, in a fixed order."""
        pairs = scipy.spatial.KDTree(self.lattice).query_pairs(1.01, output_type="ndarray")
        return np.asarray(pairs[np.lexsort(pairs.T)])

    @cached_property
    def inside(self) -> Ints:
        """The largest connected set of nodes in the area."""
        within = shapely.contains_xy(self._area, self.centres[:, 0], self.centres[:, 1])
        edges = self.edges[within[self.edges].all(axis=1)]
        _, part = sparse.csgraph.connected_components(self.graph(edges, np.ones(len(edges))), directed=False)
        return np.flatnonzero(part == np.bincount(part, within).argmax())

    def graph(self, edges: Ints, lengths: Floats) -> sparse.csr_array:
        return sparse.csr_array((lengths, tuple(edges.T.astype(np.int32))), (len(self.centres),) * 2)

    def nearest(self, nodes: Ints, points: Floats) -> Ints:
        """Point → the closest of those nodes."""
        return np.asarray(nodes[scipy.spatial.KDTree(self.centres[nodes]).query(points)[1]])
