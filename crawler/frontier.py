"""The crawl's memory, which the caller supplies: what is still to fetch, and what came of the rest."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from crawler.outcomes import Article, NoArticle


@dataclass(frozen=True, slots=True)
class Link:
    """An address on one of the seeds' sites."""

    site: str
    key: str
    """The same for every spelling of the address."""
    url: str


@dataclass(frozen=True, slots=True)
class Visit:
    """A link whose turn has come."""

    link: Link
    depth: int


@dataclass(frozen=True, slots=True)
class Page:
    """What came of a visit."""

    link: Link
    """Where it ended, after redirects."""
    content: Article | NoArticle
    links: tuple[Link, ...] = ()


class Frontier(Protocol):
    def next(self, site: str, depth: int | None, busy: Collection[str]) -> Visit | None:
        """The site's most urgent waiting page, no deeper than `depth`, whose key is not in `busy`.

        It stays waiting until `finish`, so a crawl that is killed forgets nothing.
        """

    def finish(self, visit: Visit, page: Page) -> None:
        """Keep the page's article, queue its new links and close the visit: all three or none."""
