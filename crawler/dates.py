"""The day an article was published. No date is better than a wrong one, so prose and footers go unread."""

import datetime
import re
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)(?!\d)")
_DAY_IN_URL = re.compile(r"/((?:19|20)\d\d)[-/]?(\d\d)[-/]?(\d\d)/")
_META_NAME = re.compile(r"publish(?:ed)?_?(?:date|time)|pub_?(?:date|time)|datepublished", re.IGNORECASE)
_LINKED_DATA = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]+)"')
_SENTENCE = re.compile("[，。；]")

DATELINE_REACH = 12
"""Pieces of text after the headline among which its dateline stands: source, author, sharing buttons."""
DATELINE_LENGTH = 80


def find_date(tree: HtmlElement, title: str, url: str | None) -> str | None:
    for statement in (*_declared(tree), *_dateline(tree, title)):
        if day := _day(_DAY, statement):
            return day
    return _day(_DAY_IN_URL, url or "")


def _declared(tree: HtmlElement) -> Iterator[str]:
    for meta in tree.iter("meta"):
        if any(_META_NAME.search(meta.get(name, "")) for name in ("name", "property", "itemprop")):
            yield meta.get("content", "")
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        yield from _LINKED_DATA.findall(script)


def _dateline(tree: HtmlElement, title: str) -> Iterator[str]:
    shown = tree.xpath("//body//text()[not(parent::script)]")
    pieces = [piece for text in shown if (piece := " ".join(text.split()))]
    # A breadcrumb or a sticky bar may repeat the headline before the real one.
    for place in islice((place for place, piece in enumerate(pieces) if piece == title), 3):
        for piece in pieces[place + 1 : place + 1 + DATELINE_REACH]:
            if piece == title:
                continue
            if len(piece) > DATELINE_LENGTH or "。" in piece:  # the article has begun
                break
            if not _SENTENCE.search(piece):
                yield piece


def _day(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    try:
        return datetime.date(*map(int, match.groups())).isoformat() if match else None
    except ValueError:
        return None
