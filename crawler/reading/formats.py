"""Tell from its bytes whether a response that is no web page can be read all the same."""

from collections.abc import Callable

from crawler.outcomes import Article, NoArticle
from crawler.reading.feeds import is_feed

FileReader = Callable[[bytes, str, str], Article | NoArticle]
"""Takes a file's content, its suffix and its name. It is sent to worker processes, so it must be importable."""

SUFFIXES = frozenset({".pdf", ".docx", ".doc", ".rss", ".gz"})
"""Of addresses that are worth fetching though they lead to no web page."""

COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
"""How Office's old formats begin, and its new ones when they are locked."""


def file_suffix(data: bytes) -> str | None:
    """Download scripts hide the suffix, and call everything an octet stream or HTML."""
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return ".pdf"
    if data.startswith(b"PK\x03\x04") and b"word/document" in data:
        return ".docx"
    if data.startswith(COMPOUND_FILE) and "WordDocument".encode("utf-16-le") in data:
        return ".doc"
    return None


def is_readable(data: bytes, content_type: bytes | None) -> bool:
    return b"html" in (content_type or b"html").lower() or bool(file_suffix(data)) or is_feed(data)
