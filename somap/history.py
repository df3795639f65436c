"""What an update must know of the last map."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from somap.grid import Floats, Ints

Ring = Sequence[Sequence[float]]
NOWHERE = -1


class Remainder(IntEnum):
    """Why a region has no topic. Builds store these numbers."""

    NONE = 0
    MIXED = 1
    """It was cut from the SOM like the others, but its documents share no subject."""
    SILENT = 2
    """Its texts say nothing."""
    STRAYS = 3
    """Each of its texts fits no region."""


SET_APART = Remainder.STRAYS, Remainder.SILENT


@dataclass(frozen=True)
class PastRegion:
    id: int
    parent: int | None
    colour: int
    outline: Sequence[Ring]
    """The outer ring, then any holes. Without any, the region and its siblings are laid out again."""
    label: Sequence[str]
    """As keys of the vocabulary."""
    remainder: Remainder = Remainder.NONE


@dataclass(frozen=True)
class History:
    regions: Sequence[PastRegion]
    region: Ints
    """Document → the deepest region that it is known to be in, or NOWHERE."""
    points: Floats
    """Document → x and y, or NaN."""
    next_id: int
    """No region has ever had this id or a higher one."""

    def only(self, documents: Ints) -> "History":
        return History(self.regions, self.region[documents], self.points[documents], self.next_id)

    @classmethod
    def blank(cls, documents: int) -> "History":
        return cls((), np.full(documents, NOWHERE), np.full((documents, 2), np.nan), 0)
