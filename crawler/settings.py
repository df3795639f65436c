"""How far and how fast a crawl goes."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

Strategy = Literal["breadth", "best-first", "genetic"]

POLITE_DELAY = 1.0
"""Seconds between requests to a site: a load that the smallest server does not notice."""


@dataclass(frozen=True, slots=True)
class CrawlSettings:
    max_pages: int = 5000
    """Pages that one run fetches, lists included: enough for a full map, in under two polite hours."""
    depth: int | None = None
    """Links to follow from a seed. None is any number, as archives lie behind long chains of lists."""
    delay: float | None = None
    """Seconds between requests to a site. None is `POLITE_DELAY`, and no wait on loopback."""
    max_bytes: int = 10 * 2**20
    """Of one response, also after decompression. A whole book as one page is a tenth of this."""
    timeout: float = 30.0
    """Seconds to fetch one page, and as many again to read it."""
    max_minutes: float | None = None
    """That one run may take. None leaves it to the page budget."""
    strategy: Strategy | None = None
    """Which waiting page goes next. None is best-first with `keywords` or `leave_sites`, else breadth."""
    keywords: tuple[str, ...] = ()
    """What a focused crawl looks for, beside pages like its seeds."""
    leave_sites: bool = False
    """Whether a focused crawl follows links to other public sites."""
    crossover: float = 0.5
    """The genetic strategy's chance of taking a page that two members link to. Even odds favour neither."""
    mutation: float = 0.5
    """Its chance, tried first, of taking any waiting page at random."""

    @property
    def focused(self) -> bool:
        return self.strategy != "breadth" and bool(self.strategy or self.keywords or self.leave_sites)

    def _check_focus(self) -> None:
        if self.max_minutes is not None and not 0 < self.max_minutes < math.inf:
            raise ValueError(f"The time budget must be more than 0 minutes, not {self.max_minutes}.")
        if self.strategy not in (None, *get_args(Strategy)):
            raise ValueError(f"The strategy must be breadth, best-first or genetic, not {self.strategy!r}.")
        if self.strategy == "breadth" and (self.keywords or self.leave_sites):
            raise ValueError(
                "A breadth-first crawl takes no keywords and stays on its sites. Choose best-first or genetic."
            )
        if not all(any(map(str.isalnum, keyword)) for keyword in self.keywords):
            raise ValueError("A keyword is empty. Give words, such as 新能源 电池.")
        for name, rate in (("crossover", self.crossover), ("mutation", self.mutation)):
            if not 0 <= rate <= 1:
                raise ValueError(f"The {name} rate must be from 0 to 1, not {rate}.")

    def __post_init__(self) -> None:
        object.__setattr__(self, "keywords", tuple(self.keywords))  # JSON gives a list
        self._check_focus()
        if self.max_pages < 1:
            raise ValueError(f"The page budget must be 1 or more, not {self.max_pages}.")
        if self.depth is not None and self.depth < 0:
            raise ValueError(f"The depth must be 0 or more, not {self.depth}.")
        if self.delay is not None and not 0 <= self.delay < math.inf:
            raise ValueError(f"The delay must be 0 or more seconds, not {self.delay}.")
