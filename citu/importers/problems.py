"""What a reader yields in place of a document."""

from dataclasses import dataclass

from crawler import Reason


@dataclass(frozen=True)
class Problem:
    cause: str
    reason: Reason = Reason.UNREADABLE
    """What a crawl counts it as, where the file was linked from a page."""
