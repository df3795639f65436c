"""The crawl's memory, which the caller supplies: what is still to fetch, and what came of the rest."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from crawler.outcomes import Article, NoArticle, Role

Ending = Literal["done", "pages", "minutes"]
"""Why a crawl ended: it had nothing more to ask for, or that budget was spent."""

Unturned = Literal["browser", "budget", "failed"]
"""Why a list that pages by script was not read to its end: no browser, a spent budget, or a page that failed."""

ANYWHERE = "*"
"""What a crawl that may leave the seeds' sites asks its frontier for, in place of a site."""


@dataclass(frozen=True, slots=True)
class Link:
    """An address that the crawl may go to."""

    site: str
    key: str
    """The same for every spelling of the address."""
    url: str
    link_text: str = field(default="", compare=False, kw_only=True)
    """The words that it was linked by."""
    role: Role = field(default=Role.OTHER, compare=False, kw_only=True)
    date: str | None = field(default=None, compare=False, kw_only=True)
    """The day that stands beside it in a list, in ISO 8601."""


@dataclass(frozen=True, slots=True)
class Version:
    """A page's ETag and Last-Modified, by which its site can say that it is unchanged."""

    etag: str | None = None
    modified: str | None = None


@dataclass(frozen=True, slots=True)
class Visit:
    """A link whose turn has come."""

    link: Link
    depth: int
    known: Version = field(default=Version(), kw_only=True)
    """What was read last time, if anything."""
    is_revisit: bool = field(default=False, kw_only=True)
    """Whether only news is wanted of it, so that a list is turned no further than to what is known."""


@dataclass(frozen=True, slots=True)
class Page:
    """What came of a visit."""

    link: Link
    """Where it ended, after redirects."""
    content: Article | NoArticle | None
    """None where the site says that the known version still holds."""
    links: tuple[Link, ...] = ()
    sitemaps: tuple[Link, ...] = field(default=(), kw_only=True)
    """Of a seed's site, where the strategy draws on them."""
    version: Version = field(default=Version(), kw_only=True)
    scripted_pager: bool = field(default=False, kw_only=True)
    """Whether it has further pages, or a 加载更多, that only a browser can reach."""
    unturned: Unturned | None = field(default=None, kw_only=True)


class Frontier(Protocol):
    def next(self, site: str, depth: int | None, busy: Collection[str]) -> Visit | None:
        """The site's most urgent waiting page, no deeper than `depth`, whose key is not in `busy`.

        It stays waiting until `finish`, so a crawl that is killed forgets nothing.
        """

    def count_unknown(self, links: Iterable[Link]) -> int:
        """Count the links that no page has led to before."""

    def wants_more(self, page: Page) -> bool:
        """Tell whether the pages that follow this one in its list can be recent enough."""

    def take_ahead(self, visit: Visit, page: Page) -> None:
        """Hear of the links so far of a list that is still being turned. They may be queued before `finish`."""

    def finish(self, visit: Visit, page: Page) -> None:
        """Keep the page's article, queue its new links and close the visit: all three or none."""
