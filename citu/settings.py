"""What a user may choose about a build. Nothing has to be chosen."""

from collections.abc import Callable
from dataclasses import dataclass

from citu.errors import UserError

MOST_REGIONS = 500

Progress = Callable[[str, float], None]
"""Called as each step begins, with its name and the share of the work that is done."""


@dataclass(frozen=True)
class BuildSettings:
    regions: int | None = None
    """The number of regions at the top level. By default it follows the data."""
    seed: int = 0
    """The same documents and seed give the same map."""

    def __post_init__(self) -> None:
        if self.regions is not None and not 1 <= self.regions <= MOST_REGIONS:
            raise UserError(f"A map has 1 to {MOST_REGIONS} regions, not {self.regions}. Change --regions.")
        if not 0 <= self.seed < 2**32:
            raise UserError(f"The seed must be from 0 to {2**32 - 1}, not {self.seed}.")
