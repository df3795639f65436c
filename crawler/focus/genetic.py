"""The genetic strategy of Chen, Chung, Ramsey and Yang (1998): selection, crossover and mutation."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol

from crawler.settings import CrawlSettings

CANDIDATES = 100
"""The fittest pages, of which each generation's members are drawn."""
MEMBERS = 30
"""Enough for two of them to share links, few enough to stay on the topic."""
BROOD = 8
"""Pages that a generation gives: as many as are fetched at once, so that each learns from the last."""


class Habitat(Protocol):
    """The part of the web that a crawl has seen. Pages are numbered, and only waiting ones are offered."""

    def fittest(self, count: int) -> Mapping[int, float]:
        """Page → fitness, of the best read pages that still link to a waiting one."""

    def offspring(self, page: int) -> Sequence[int]:
        """The pages that it links to, the most promising first."""

    def stranger(self, random: Random) -> int | None:
        """Any page: one that a sitemap lists, or one from the rest of the frontier."""


def breed(habitat: Habitat, settings: CrawlSettings, random: Random) -> list[int]:
    """One generation's pages to fetch. An operator that has nothing to give leaves its turn to the next."""
    families = [list(habitat.offspring(member)) for member in select(habitat.fittest(CANDIDATES), random)]
    parents = Counter(page for family in families for page in family)
    crossed = [page for page, count in parents.most_common() if count > 1]
    brood: list[int] = []
    for turn in range(BROOD):
        offers: list[int | None] = []
        if random.random() < settings.mutation:
            offers.append(habitat.stranger(random))
        if random.random() < settings.crossover:
            offers += crossed
        if families:
            offers += families[turn % len(families)]
        brood += [page for page in offers if page is not None and page not in brood][:1]
    return brood


def select(fitness: Mapping[int, float], random: Random) -> list[int]:
    """Spin a roulette wheel whose slots are as wide as the pages are fit, and take no page twice."""
    # Of waits drawn at these rates, each is the shortest with just that chance.
    waits = {page: random.expovariate(rate or 1e-9) for page, rate in fitness.items()}
    return heapq.nsmallest(MEMBERS, waits, key=waits.__getitem__)
