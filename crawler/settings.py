"""How far and how fast a crawl goes."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

Strategy = Literal["breadth", "best-first", "genetic"]

POLITE_DELAY = 1.0
"""Seconds between requests to a site: a load that the smallest server does not notice."""


class Invalid(ValueError):
    """A seed or a setting that no crawl can take. The caller may word it by its code and the value."""

    def __init__(self, code: str, value: object, complaint: str) -> None:
        super().__init__(complaint)
        self.code, self.value = code, value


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

    def __post_init__(self) -> None:
        object.__setattr__(self, "keywords", tuple(self.keywords))  # JSON gives a list
        for name, is_valid, wanted in (
            ("max_pages", self.max_pages >= 1, "1 or more"),
            ("depth", self.depth is None or self.depth >= 0, "0 or more"),
            ("delay", self.delay is None or 0 <= self.delay < math.inf, "0 or more seconds"),
            ("max_minutes", self.max_minutes is None or 0 < self.max_minutes < math.inf, "more than 0"),
            ("strategy", self.strategy in (None, *get_args(Strategy)), "breadth, best-first or genetic"),
            ("keywords", all(any(map(str.isalnum, keyword)) for keyword in self.keywords), "words"),
            ("crossover", 0 <= self.crossover <= 1, "from 0 to 1"),
            ("mutation", 0 <= self.mutation <= 1, "from 0 to 1"),
        ):
            if not is_valid:
                value = getattr(self, name)
                raise Invalid(name, value, f"{name} must be {wanted}, not {value!r}.")
        if self.strategy == "breadth" and (self.keywords or self.leave_sites):
            raise Invalid(
                "breadth", self.strategy, "A breadth-first crawl takes no keywords and stays on its sites."
            )
