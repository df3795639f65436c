"""What a page turns out to be: an article, or none for a reason."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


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
    PRIVATE_ADDRESS = auto()
    NOT_FOUND = auto()
    DENIED = auto()
    BUSY = auto()
    UNKNOWN_HOST = auto()
    UNREACHABLE = auto()
    TIMEOUT = auto()
    CERTIFICATE = auto()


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
