"""What finding and counting phrases needs of some texts."""

from typing import Protocol

from extraction.arrays import Ints


class Coded(Protocol):
    """Texts end to end, each closed by a line break."""

    @property
    def symbols(self) -> Ints: ...

    @property
    def kinds(self) -> Ints: ...

    @property
    def starts(self) -> Ints: ...
