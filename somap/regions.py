"""Cut the grid into contiguous regions by Ward's criterion."""

import heapq

import numpy as np

from somap.grid import Floats, Grid, Ints

EMPTY_WEIGHT = 1e-3
"""A node without documents weighs this much, so that it joins the neighbour that it is most like."""


def cut(grid: Grid, means: Floats, sizes: Ints, regions: int) -> Ints:
    """Node → region. Adjacent clusters merge, cheapest first, each weighted by its documents."""
    weight = np.maximum(sizes, EMPTY_WEIGHT).tolist()
    centre = list(means.astype(np.float64))
    members = {node: [node] for node in range(len(grid))}
    adjacent: list[set[int]] = [set() for _ in members]

    def cost(one: int, other: int) -> tuple[float, int, int]:
        gap = centre[one] - centre[other]
        return float(gap @ gap) * weight[one] * weight[other] / (weight[one] + weight[other]), one, other

    for one, other in grid.edges.tolist():
        adjacent[one].add(other)
        adjacent[other].add(one)
    queue = sorted(cost(one, other) for one, other in grid.edges.tolist())
    while len(members) > regions:
        _, one, other = heapq.heappop(queue)
        if one in members and other in members:
            merged = len(weight)
            weight.append(weight[one] + weight[other])
            centre.append((weight[one] * centre[one] + weight[other] * centre[other]) / weight[merged])
            members[merged] = members.pop(one) + members.pop(other)
            adjacent.append({cluster for cluster in adjacent[one] | adjacent[other] if cluster in members})
            for cluster in adjacent[merged]:
                adjacent[cluster].add(merged)
                heapq.heappush(queue, cost(cluster, merged))
    region = np.empty(len(grid), np.int64)
    for number, nodes in enumerate(members.values()):
        region[nodes] = number
    return region
