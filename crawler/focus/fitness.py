"""How like the seeds a page is, and how promising a link: the Itsy Bitsy Spider (Ong and Chen, J.2)."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from typing import Protocol


class Scorer(Protocol):
    """Knows the crawl's topic. The caller supplies it, as it takes key phrases to know one."""

    def learn(self, seeds: Sequence[str]) -> None:
        """Take the topic from these texts, in place of those learnt before."""

    def similarity(self, text: str) -> float:
        """From 0 to 1, and on one scale for a headline and for an article."""


class Focus:
    """Pages are numbered by the caller."""

    def __init__(self, scorer: Scorer, texts: Sequence[str], seed_links: Mapping[int, Set[int]]) -> None:
        """`texts` are the seeds', and `seed_links` maps each seed to the pages that it links to."""
        scorer.learn(texts)
        self._scorer = scorer
        self._seed_links = seed_links
        self._known = frozenset[int]().union(*seed_links.values())
        self._cited: Counter[int] = Counter()
        self._judged = 0

    def fitness(self, page: int, text: str, links: Set[int]) -> float:
        """The mean of link and phrase similarity to the seeds (Chen, Chung, Ramsey and Yang, 1998)."""
        return (self._link_similarity(page, links) + self._scorer.similarity(text)) / 2

    def promise(self, fitness: float, link_text: str) -> float:
        """Of a page not yet fetched: the mean of what its link says and the fitness of the linking page."""
        return (fitness + self._scorer.similarity(link_text)) / 2

    def _link_similarity(self, page: int, links: Set[int]) -> float:
        """Jaccard's, averaged over the seeds. Links that most pages so far have are menus, and left out."""
        known = links & self._known
        self._judged += 1
        self._cited.update(known)
        menus = {link for link in known if 2 * self._cited[link] > self._judged}
        own = links - menus
        # A seed is compared with the others only, or every link of a front page would outrank all else.
        others = [theirs for seed, theirs in self._seed_links.items() if seed != page]
        return sum(
            shared / (len(own) + len(theirs) - len(menus & theirs) - shared)
            for theirs in others
            if (shared := len(own & theirs))
        ) / max(len(others), 1)
