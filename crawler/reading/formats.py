"""Tell from its bytes whether a response that is no web page can be read all the same."""

import re
from collections.abc import Callable

from crawler.outcomes import Article, NoArticle
from crawler.reading.feeds import is_feed

FileReader = Callable[[bytes, str, str], Article | NoArticle]
"""Takes a file's content, its suffix and its name. It is sent to worker processes, so it must be importable."""

SUFFIXES = frozenset({".pdf", ".docx", ".doc", ".wps", ".rtf", ".ofd", ".mht", ".mhtml", ".rss", ".gz"})
"""Of addresses that are worth fetching though they lead to no web page."""

COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
"""How Office's old formats begin, and its new ones when they are locked."""

_MHTML = re.compile(
    rb"(?is)(?:\xef\xbb\xbf)?\s*(?=[\w-]+:)(?=.*^MIME-Version:).*^Content-Type:\s*(?:multipart/|text/html)",
    re.MULTILINE,
)
_WORD_MARKUP = re.compile(
    rb"^\{\\rtf|progid=.Word\.Document|<w:wordDocument|xmlns:w=.urn:schemas-microsoft-com:office:word"
)
_WEB_PAGE = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:html|!doctype html|meta|head|body)")
_LINK = re.compile(rb"(?i)<a\s[^<>]{0,200}href=(?!.?#)|<script|<i?frame")


def file_suffix(data: bytes) -> str | None:
    """Download scripts hide the suffix, and call everything an octet stream or HTML."""
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return ".pdf"
    if data.startswith(b"PK\x03\x04") and b"word/document" in data:
        return ".docx"
    if data.startswith(COMPOUND_FILE) and "WordDocument".encode("utf-16-le") in data:
        return ".doc"
    if data.startswith(b"PK\x03\x04") and b"OFD.xml" in data:
        return ".ofd"
    if is_mhtml(data):
        return ".doc" if b"schemas-microsoft-com:office:word" in data else ".mhtml"
    # A site's own pages may have been written in Word too, and their links are wanted.
    if _WORD_MARKUP.search(data[:2048]) and not _LINK.search(data):
        return ".doc"
    return None


def is_mhtml(data: bytes) -> bool:
    return bool(_MHTML.match(data[:2048].replace(b"\r", b"\n")))


def is_readable(data: bytes, content_type: bytes | None) -> bool:
    kind = (content_type or b"html").lower()
    is_page = b"html" in kind or (b"word" in kind and bool(_WEB_PAGE.match(data)))  # HTML saved as .doc
    is_page = is_page or b"<datastore>" in data[:200]  # Hanweb sends the further pages of a list as XML
    return is_page or bool(file_suffix(data)) or is_feed(data)
