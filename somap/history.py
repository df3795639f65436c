"""What an update must know of the last map."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from somap.grid import Floats, Ints

Ring = Sequence[Sequence[float]]
NOWHERE = -1


@dataclass(frozen=True)
class PastRegion:
    id: int
    parent: int | None
    colour: int
    outline: Sequence[Ring]
    """The outer ring, then any holes. Without any, the region and its siblings are laid out again."""
    label: Sequence[str]
    """As keys of the vocabulary."""


@dataclass(frozen=True)
class History:
    regions: Sequence[PastRegion]
    region: Ints
    """Document → the deepest region that it is known to be in, or NOWHERE."""
    points: Floats
    """Document → x and y, or NaN."""
    next_id: int
    """No region has ever had this id or a higher one."""

    @classmethod
    def blank(cls, documents: int) -> "History":
        return cls((), np.full(documents, NOWHERE), np.full((documents, 2), np.nan), 0)
