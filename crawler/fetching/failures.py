"""Put what went wrong with a request into the crawl's reasons."""

from collections.abc import Iterator

from OpenSSL import SSL
from scrapy.exceptions import (
    CannotResolveHostError,
    DownloadCancelledError,
    DownloadTimeoutError,
    IgnoreRequest,
)
from service_identity import VerificationError
from twisted.internet.error import DNSLookupError
from twisted.python.failure import Failure

from crawler.outcomes import NoArticle, Reason


class Refused(IgnoreRequest):
    """Raised in place of sending a request."""

    def __init__(self, outcome: NoArticle) -> None:
        super().__init__(outcome.reason)
        self.outcome = outcome


def from_status(status: int) -> NoArticle:
    """For any status but success."""
    detail = f"HTTP {status}"
    if status in (404, 410):
        return NoArticle(Reason.NOT_FOUND, detail)
    if status >= 500 or status in (408, 429):
        return NoArticle(Reason.BUSY, detail)
    # Scrapy hands a redirect on only when it leads to no web address.
    return NoArticle(Reason.DENIED if status >= 400 else Reason.OFF_SITE, detail)


def from_error(error: BaseException) -> NoArticle:
    if isinstance(error, Refused):
        return error.outcome
    if isinstance(error, IgnoreRequest):  # Scrapy raises it for a redirect too many, or from a size check
        return NoArticle(Reason.TOO_LARGE if error.__cause__ else Reason.REDIRECT_LOOP)
    if isinstance(error, DownloadCancelledError):
        return NoArticle(Reason.TOO_LARGE)
    if isinstance(error, DownloadTimeoutError):
        return NoArticle(Reason.TIMEOUT)
    if isinstance(error, CannotResolveHostError | DNSLookupError):
        return NoArticle(Reason.UNKNOWN_HOST)
    if any(isinstance(cause, SSL.Error | VerificationError) for cause in _causes(error)):
        return NoArticle(Reason.CERTIFICATE)
    return NoArticle(Reason.UNREACHABLE)


def _causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    if error.__cause__:
        yield from _causes(error.__cause__)
    for reason in getattr(error, "reasons", ()):  # where Twisted keeps them
        if isinstance(reason, Failure) and reason.value:
            yield from _causes(reason.value)
