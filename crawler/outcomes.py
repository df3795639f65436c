"""What a page turns out to be: an article, or none for a reason that users can read."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """Frontiers store the names, so the words are free to change."""

    LIST = "a list of links"
    TOO_SHORT = "too little text"
    NOT_CHINESE = "no Chinese text"
    SCRIPTED = "needs JavaScript"
    LOGIN = "needs a login"
    CAPTCHA = "asks for a captcha"
    SOFT_404 = "says that the page is not found"
    SCANNED = "a scanned file without text"
    LOCKED = "a file locked with a password"
    OLD_WORD = "a file in Word's old format"
    NOT_A_PAGE = "not a web page"
    UNREADABLE = "could not be read"
    TOO_LARGE = "too large"
    ROBOTS = "forbidden by robots.txt"
    OFF_SITE = "redirects to another site"
    REDIRECT_LOOP = "too many redirects"
    ENDLESS = "endless calendar or parameter loop"
    PRIVATE_ADDRESS = "at a private address"
    NOT_FOUND = "page not found"
    DENIED = "refused by the site"
    BUSY = "site busy or failing"
    UNKNOWN_HOST = "host name not found"
    UNREACHABLE = "site unreachable"
    TIMEOUT = "no answer in time"
    CERTIFICATE = "no trusted secure connection"


PASSING = frozenset(
    {
        Reason.DENIED,
        Reason.CAPTCHA,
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
