"""The articles and files in a web archive, as wget, Heritrix and Common Crawl write them."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from citu.importers.files import limits
from citu.importers.files.file import File
from citu.importers.files.limits import Allowance
from citu.importers.files.problems import (
    GARBLED,
    Place,
    Problem,
)
from citu.importers.texts.linked import read_linked
from citu.importers.texts.pages import read_page
from citu.model.document import Document
from citu.model.messages import Message
from citu.store import watching
from crawler import Reason
from crawler.decoding import decode, encoding_of, is_garbled
from crawler.reading.formats import file_suffix

_CUT_OFF = Problem(Message("files.cut_off"))
_PAGE_TYPES = ("html", "pdf", "word", "ofd", "wps", "rtf", "octet-stream")


def read_warc(file: File, allowance: Allowance) -> Iterator[Document | Problem]:
    """Of an address that was fetched several times, the last text."""
    from warcio.archiveiterator import WARCIterator
    from warcio.exceptions import ArchiveLoadFailed

    found: dict[str, Document | Problem] = {}
    number, fault = 0, None
    try:
        for record in WARCIterator(stream := BytesIO(file.data)):
            number += 1
            watching.advance(stream.tell() / len(file.data))
            url = (record.rec_headers.get_header("WARC-Target-URI") or "").strip("<>")
            if not _is_wanted(record, url):
                continue
            data = _content(record, allowance)
            if record.length is None or (record.raw_stream.limit and len(data) <= limits.PAGE_BYTES):
                fault = _CUT_OFF.at(Place("files.record", number))
            elif item := _read(data, url, is_text=record.rec_type == "conversion"):
                found[url] = item
    except (ArchiveLoadFailed, AttributeError):  # the second for a record without its address
        fault = Problem(Message("files.no_warc")).at(Place("files.record", number + 1))
    if not fault and not file.data.endswith(b"\n\r\n"):
        fault = _CUT_OFF
    for url, item in found.items():
        if isinstance(item, Problem):
            yield item.at(url)
        else:
            host = url.partition("://")[2].partition("/")[0].rpartition("@")[2].lower()
            yield replace(item, id=url, url=url, source=host)
    if fault or not found:
        yield fault or Problem(Message("files.no_pages"))


def _is_wanted(record: Any, url: str) -> bool:
    if not url.startswith(("http://", "https://")):
        return False
    if record.rec_type == "response" and record.http_headers:
        kind = record.http_headers.get_header("Content-Type") or "html"
        return record.http_headers.get_statuscode() == "200" and any(
            part in kind.lower() for part in _PAGE_TYPES
        )
    kind = record.content_type or ""
    return bool(
        (record.rec_type == "resource" and "html" in kind)
        or (record.rec_type == "conversion" and "text" in kind)
    )


def _content(record: Any, allowance: Allowance) -> bytes:
    """Up to a little over the limit for a page."""
    content = BytesIO()
    for chunk in allowance.chunks(record.content_stream()):
        content.write(chunk)
        if content.tell() > limits.PAGE_BYTES:
            return content.getvalue()
    record.raw_stream.read()  # what follows the last chunk of a chunked response
    return content.getvalue()


def _read(data: bytes, url: str, *, is_text: bool) -> Document | Problem | None:
    """Nothing for a page of links, or for one without text: any crawl is full of both."""
    if problem := limits.page_problem(len(data)):
        return problem
    name = PurePosixPath(unquote(url.partition("?")[0])).stem
    if is_text:
        encoding = encoding_of(data)
        if is_garbled(text := decode(data, encoding), encoding):
            return GARBLED
        return limits.checked(Document(text.strip())) if text.strip() else None
    if suffix := file_suffix(data):
        return read_linked(data, suffix, name)
    if (
        b"<" not in data[:1024] or b"\0\0" in data[:1024]
    ):  # a picture or a font that was sent as an octet stream
        return None
    item = read_page(data, name, url)
    return None if isinstance(item, Problem) and item.reason in (Reason.LIST, Reason.TOO_SHORT) else item
