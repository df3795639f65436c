"""How like the seeds a page is, and how promising a link: the Itsy Bitsy Spider (Ong and Chen, J.2)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Protocol


class Scorer(Protocol):
    """Knows the crawl's topic. The caller supplies it, as it takes key phrases to know one."""

    def learn(self, seeds: Sequence[str], read: Sequence[str]) -> None:
        """Take the topic from the seeds' texts and from those of the read ones that fit it, in place of the last."""

    def similarity(self, text: str) -> float:
        """From 0 to 1, and on one scale for a headline and for an article."""


@dataclass(slots=True)
class _Citations:
    """The links to one page."""

    pages: int = 0
    fitness: float = 0.0
    """Summed over those pages."""
    wording: float = 0.0
    """The similarity of the best link's text."""


class Focus:
    """Pages are numbered by the caller."""

    def __init__(
        self,
        scorer: Scorer,
        texts: Sequence[str],
        seed_links: Mapping[int, Set[int]],
        read: Sequence[str] = (),
    ) -> None:
        """`texts` are the seeds', `seed_links` maps each seed to the pages that it links to, and `read` are others."""
        scorer.learn(texts, read)
        self._scorer = scorer
        self._seed_links = seed_links
        self._known = frozenset[int]().union(*seed_links.values())
        self._cited: Counter[int] = Counter()
        self._judged = 0
        self._citations: defaultdict[int, _Citations] = defaultdict(_Citations)

    def fitness(self, page: int, text: str, links: Set[int]) -> float:
        """The mean of link and phrase similarity to the seeds (Chen, Chung, Ramsey and Yang, 1998)."""
        return (self._link_similarity(page, links) + self._scorer.similarity(text)) / 2

    def promise(self, fitness: float, link_text: str, target: int) -> float:
        """Note a link from the page just judged, and give its target's promise, from 0 to 1.

        It grows with what the best link says, and with the fitness of every page that links there. A link that
        most pages have is a menu's, and counts once.
        """
        links = self._citations[target]
        links.pages += 1
        links.fitness += fitness
        links.wording = max(links.wording, self._scorer.similarity(link_text))
        is_menu = 2 * links.pages > self._judged
        evidence = links.wording + links.fitness / (links.pages if is_menu else 1)
        return evidence / (1 + evidence)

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
