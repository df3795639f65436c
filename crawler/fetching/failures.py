"""Put what went wrong with a request into the crawl's reasons."""

from collections.abc import Iterator

from OpenSSL import SSL
from scrapy.exceptions import (
    CannotResolveHostError,
    DownloadCancelledError,
    DownloadTimeoutError,
    IgnoreRequest,
)
from twisted.internet.error import DNSLookupError
from twisted.python.failure import Failure

from crawler.outcomes import NoArticle, Reason

_HANDSHAKES = {
    ("unsupported protocol", "alert protocol version", "too small", "wrong signature type"): Reason.OLD_TLS,
    ("wrong version number", "packet length too long", "record layer failure"): Reason.NOT_TLS,
}
"""By OpenSSL's words, as pyOpenSSL passes on no codes."""


class Refused(IgnoreRequest):
    """Raised in place of sending a request."""

    def __init__(self, outcome: NoArticle) -> None:
        super().__init__(outcome.reason)
        self.outcome = outcome


class BadCertificate(Exception):
    """Ends a handshake. It carries the certificate at fault, in DER."""

    def __init__(self, reason: Reason, certificate: bytes) -> None:
        super().__init__(reason)
        self.reason, self.certificate = reason, certificate


def bad_certificate(error: BaseException) -> BadCertificate | None:
    return next((cause for cause in _causes(error) if isinstance(cause, BadCertificate)), None)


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
    if fault := bad_certificate(error):
        return NoArticle(fault.reason)
    for cause in _causes(error):
        if isinstance(cause, SSL.Error) and not isinstance(cause, SSL.SysCallError):
            for known, reason in _HANDSHAKES.items():
                if any(words in str(cause) for words in known):
                    return NoArticle(reason)
            if "unexpected eof" not in str(cause):  # which is only a connection that was cut
                return NoArticle(Reason.HANDSHAKE)
    return NoArticle(Reason.UNREACHABLE)


def _causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    if error.__cause__:
        yield from _causes(error.__cause__)
    for reason in getattr(error, "reasons", ()):  # where Twisted keeps them
        if isinstance(reason, Failure) and reason.value:
            yield from _causes(reason.value)
