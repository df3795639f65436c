"""How far and how fast a crawl goes."""

import math
from dataclasses import dataclass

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

    def __post_init__(self) -> None:
        if self.max_pages < 1:
            raise ValueError(f"The page budget must be 1 or more, not {self.max_pages}.")
        if self.depth is not None and self.depth < 0:
            raise ValueError(f"The depth must be 0 or more, not {self.depth}.")
        if self.delay is not None and not 0 <= self.delay < math.inf:
            raise ValueError(f"The delay must be 0 or more seconds, not {self.delay}.")
