"""Colour regions so that neighbours differ."""

from collections.abc import Sequence

import shapely

COLOURS = 8
ALIKE = {0: 6, 6: 0, 1: 4, 4: 1}
"""The two blues and the two reds, which are kept apart where there is a choice."""


def touching(shapes: Sequence[shapely.Polygon]) -> list[set[int]]:
    """Region → those that share a border with it."""
    neighbours: list[set[int]] = [set() for _ in shapes]
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", min(shape.area for shape in shapes) ** 0.5 / 100)
    for one, other in pairs.T.tolist():
        if one != other:
            neighbours[one].add(other)
    return neighbours


def colour(neighbours: Sequence[set[int]], before: Sequence[int | None]) -> list[int]:
    """Region → its old colour where that still works, or else a free one that is little used.

    A flat map always has a region with at most five neighbours. Setting such regions aside one by one
    and colouring in the reverse order therefore finds a free colour for each.
    """
    colours: dict[int, int] = {}
    for region, old in enumerate(before):
        if old is not None and all(colours.get(other) != old for other in neighbours[region]):
            colours[region] = old
    left, order = set(range(len(before))) - colours.keys(), []
    while left:
        order.append(min(left, key=lambda region: (len(neighbours[region] & left), region)))
        left.remove(order[-1])
    for region in reversed(order):
        free = set(range(COLOURS)) - {colours.get(other) for other in neighbours[region]}
        if not free:  # old colours hem it in
            return colour(
                neighbours, [None if other in neighbours[region] else old for other, old in enumerate(before)]
            )
        alike = {ALIKE.get(colours[other]) for other in neighbours[region] & colours.keys()}
        colours[region] = min(
            free - alike or free, key=lambda shade: (list(colours.values()).count(shade), shade)
        )
    return [colours[region] for region in range(len(before))]
