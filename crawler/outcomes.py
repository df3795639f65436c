"""What a page turns out to be: an article, or none for a reason."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple


class Reason(StrEnum):
    """Why a page gave no article. The caller words it, and frontiers store its name."""

    LIST = auto()
    TOO_SHORT = auto()
    NOT_CHINESE = auto()
    SCRIPTED = auto()
    LOGIN = auto()
    CAPTCHA = auto()
    SOFT_404 = auto()
    STAND_IN = auto()
    """An error page that reads like an article. Only a frontier, which sees many pages, can tell."""
    SCANNED = auto()
    LOCKED = auto()
    OLD_WORD = auto()
    NOT_A_PAGE = auto()
    UNREADABLE = auto()
    TOO_LARGE = auto()
    ROBOTS = auto()
    OFF_SITE = auto()
    REDIRECT_LOOP = auto()
    ENDLESS = auto()
    OUTSIDE_SECTION = auto()
    EXCLUDED = auto()
    TOO_OLD = auto()
    PRIVATE_ADDRESS = auto()
    NOT_FOUND = auto()
    DENIED = auto()
    BUSY = auto()
    UNKNOWN_HOST = auto()
    UNREACHABLE = auto()
    TIMEOUT = auto()
    CERTIFICATE = auto()
    CERTIFICATE_DATE = auto()
    CERTIFICATE_NAME = auto()
    CERTIFICATE_CHAIN = auto()
    OLD_TLS = auto()
    NOT_TLS = auto()
    HANDSHAKE = auto()


PASSING = frozenset(
    {
        Reason.DENIED,
        Reason.CAPTCHA,
        Reason.STAND_IN,
        Reason.BUSY,
        Reason.UNKNOWN_HOST,
        Reason.UNREACHABLE,
        Reason.TIMEOUT,
        Reason.CERTIFICATE,
        Reason.CERTIFICATE_DATE,
        Reason.CERTIFICATE_NAME,
        Reason.CERTIFICATE_CHAIN,
        Reason.OLD_TLS,
        Reason.NOT_TLS,
        Reason.HANDSHAKE,
    }
)
"""Troubles that say nothing about the page, so that the next run should try it again."""


@dataclass(frozen=True, slots=True)
class Part:
    """A page's place in an article that is split over several."""

    series: str
    """The path and query that the pages share."""
    number: int
    title: str
    """Without the page number."""


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    text: str
    date: str | None
    """The day of publication in ISO 8601, where the page states it."""
    part: Part | None = None


@dataclass(frozen=True, slots=True)
class NoArticle:
    reason: Reason
    detail: str = ""
    """What more is known, such as a status code or a redirect's target."""
    opening: str = field(default="", compare=False, kw_only=True)
    """The title and first words of what the page showed, where it was read."""


class Role(StrEnum):
    """What a link is to the page that holds it. Where several apply, the first counts."""

    REDIRECT = auto()
    """The page only sends its reader on to there, or shows that page in a frame."""
    FILE = auto()
    """A file that the page embeds, or that its article attaches."""
    PAGE = auto()
    """Another page of the same list or article."""
    ITEM = auto()
    """An entry of the list that the page is there to show."""
    SUBLIST = auto()
    """The list that one of the page's own blocks is an excerpt of, or that a page without entries names."""
    OTHER = auto()
    """In a menu, a side bar, a footer or running text."""


class Lead(NamedTuple):
    """What a page says of an address that it leads to."""

    text: str = ""
    role: Role = Role.OTHER
    date: str | None = None
    """The day that stands beside an item, in ISO 8601."""


class Reading(NamedTuple):
    """All that is read from one response."""

    content: Article | NoArticle
    links: dict[str, Lead]
    """By absolute address, in the page's order."""
    scripted_pager: bool = False
    """Whether it has further pages, or a 加载更多, that only a browser can reach."""
