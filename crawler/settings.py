"""How far and how fast a crawl goes."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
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
    whole_site: bool | None = None
    """Whether a section's address stands for its whole site. None is as that seed was last crawled, or no."""
    include: tuple[str, ...] = ()
    """If any are given, an article's address must hold one of these patterns, in which * is any text."""
    exclude: tuple[str, ...] = ()
    """Addresses that hold one of these are not fetched."""
    since: str | None = None
    """Articles from before this year, month or day are left out. It is kept as a day in ISO 8601."""
    render: bool = True
    """Whether pages that scripts draw are read in the user's browser."""

    @property
    def focused(self) -> bool:
        return self.strategy != "breadth" and bool(self.strategy or self.keywords or self.leave_sites)

    def __post_init__(self) -> None:
        for name in ("keywords", "include", "exclude"):  # JSON gives lists
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        object.__setattr__(self, "since", _first_day(str(self.since)) if self.since else None)
        for name, is_valid, wanted in (
            ("max_pages", self.max_pages >= 1, "1 or more"),
            ("depth", self.depth is None or self.depth >= 0, "0 or more"),
            ("delay", self.delay is None or 0 <= self.delay < math.inf, "0 or more seconds"),
            ("max_minutes", self.max_minutes is None or 0 < self.max_minutes < math.inf, "more than 0"),
            ("strategy", self.strategy in (None, *get_args(Strategy)), "breadth, best-first or genetic"),
            ("keywords", all(any(map(str.isalnum, keyword)) for keyword in self.keywords), "words"),
            ("include", all(map(str.strip, self.include)), "pieces of addresses"),
            ("exclude", all(map(str.strip, self.exclude)), "pieces of addresses"),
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


def _first_day(period: str) -> str:
    if found := re.fullmatch(r"(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?))?)?[年月日]?", period.strip()):
        with suppress(ValueError):
            return date(*(int(number or 1) for number in found.groups())).isoformat()
    raise Invalid("since", period, f"since must be a year, month or day, not {period!r}.")
