"""Walk the tree of regions. None stands for the whole map, which is the parent of the top level."""

from collections import Counter
from collections.abc import Iterable, Mapping


class RegionTree:
    def __init__(self, parents: Iterable[tuple[int, int | None]]) -> None:
        self.parent = dict(parents)
        self._children: dict[int | None, list[int]] = {}
        for id, parent in self.parent.items():
            self._children.setdefault(parent, []).append(id)

    def children(self, region: int | None) -> list[int]:
        return list(self._children.get(region, ()))

    def below(self, region: int | None) -> list[int]:
        """List the sub-regions at every depth, level by level."""
        found = self.children(region)
        for id in found:
            found.extend(self.children(id))
        return found

    def lineage(self, region: int | None) -> list[int]:
        """List the regions from the top level down to this one. It is empty if there is no such region."""
        return [*self.lineage(self.parent[region]), region] if region in self.parent else []

    def parts(self, region: int | None) -> list[int]:
        """List the regions over which a selection in this one is spread: its children, or else itself."""
        return self.children(region) or self.lineage(region)[-1:]

    def roll_up(self, deepest: Mapping[int, int]) -> Counter[int]:
        """Turn counts by the deepest region into counts at every level."""
        counts: Counter[int] = Counter()
        for region, count in deepest.items():
            for id in self.lineage(region):
                counts[id] += count
        return counts
