"""What drawing a map has learnt, so that further documents can be folded in without learning it again."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from somap.grid import Ints
from somap.latent import Basis, Positions
from somap.settling import Wording
from somap.som import Som


class Drawn(NamedTuple):
    """What was worked out for a region, and holds while the region hardly changes."""

    id: int
    evidence: list[int]
    """Phrases of the vocabulary. The first `shown` are its label."""
    shown: int
    label_point: tuple[float, float]
    neighbours: tuple[int, ...]


@dataclass(frozen=True)
class Learnt:
    """Its arrays go by document."""

    basis: Basis
    positions: Positions
    som: Som
    """The top level's. Each of its nodes holds documents of one region."""
    wording: Wording
    regions: list[Drawn]
    drifted: bool
    """Whether a fresh map would suit the documents much better."""

    def only(self, documents: Ints) -> "Learnt":
        """Leave out all but those documents, which are in rising order."""
        som = replace(self.som, node=self.som.node[documents])
        return replace(self, positions=self.positions.only(documents), som=som)
