"""The addresses in a sitemap, a sitemap index, or an RSS or Atom feed."""

import re
import zlib
from collections.abc import Iterator

from lxml import etree

from crawler.decoding import decode

MAX_UNPACKED = 50 * 2**20
"""The sitemap protocol's own limit."""

_GZIP = b"\x1f\x8b"
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(?:<[?!][^>]*>\s*)*"
    rb"(?:<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]|(?P<plain>https?://\S+\s*(?:\n|$)))"
)
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_CDATA = re.compile(r"(<!\[CDATA\[.*?(?:]]>|\Z))", re.DOTALL)


class TooLarge(Exception):
    """The feed unpacks to more than `MAX_UNPACKED`."""


def is_feed(data: bytes) -> bool:
    """By its opening, as servers give feeds every content type."""
    return _opening(data) is not None


def entries(data: bytes) -> Iterator[tuple[str, str]]:
    """Each entry's address as written, and its title if it has one."""
    opening = _opening(data)
    data = _unpacked(data, MAX_UNPACKED + 1)
    if len(data) > MAX_UNPACKED:
        raise TooLarge
    text = decode(data).strip()
    if opening and opening["plain"]:
        yield from ((line, "") for line in text.split())
        return
    # Many feeds leave & unescaped, and a parser that recovers would drop it from the address.
    parts = _CDATA.split(text)
    parts[::2] = (_BARE_AMPERSAND.sub("&amp;", part) for part in parts[::2])
    parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False)
    root = etree.fromstring("".join(parts).encode(), parser)
    for entry in () if root is None else root.iter("{*}url", "{*}sitemap", "{*}item", "{*}entry"):
        if address := next(filter(None, _addresses(entry)), None):
            yield address, (entry.findtext(".//{*}title") or "").strip()


def _addresses(entry: etree._Element) -> Iterator[str]:
    for link in entry.iterchildren("{*}loc", "{*}link"):
        if link.get("rel", "alternate") == "alternate":
            yield (link.get("href") or link.text or "").strip()
    for guid in entry.iterchildren("guid"):
        if guid.get("isPermaLink") != "false" and "://" in (guid.text or ""):
            yield (guid.text or "").strip()


def _opening(data: bytes) -> re.Match[bytes] | None:
    return _ROOT.match(_unpacked(data, 4096)[:4096].replace(b"\0", b""))


def _unpacked(data: bytes, limit: int) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(data, limit) if data.startswith(_GZIP) else data
    except zlib.error:
        return b""
