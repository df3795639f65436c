"""The day an article was published. No date is better than a wrong one, so prose and footers go unread."""

import datetime
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from lxml.html import HtmlElement

_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)(?!\d)")
_DAY_IN_URL = re.compile(r"/t?((?:19|20)\d\d)[-/]?(\d\d)[-/]?(\d\d)[/_]")
_META_NAME = re.compile(
    r"publish(?:ed)?_?(?:date|time)|pub_?(?:date|time)|"
    r"datepublished|release_?date|date\.issued",
    re.IGNORECASE,
)
_LINKED_DATA = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]+)"')
_MODIFIED = re.compile(r'"dateModified"\s*:\s*"([^"]+)"')
_PUBLISHED = r"[发發][布佈表稿文]|更新|[录錄]入|添加|[创創]建|上[传傳]|出版|成文|印发|[编編][辑輯]"
# 成立时间 and 截止日期 date the subject, not the article.
_OTHER_LABEL = re.compile(rf"(?:^|\W)(?!{_PUBLISHED})[\u4e00-\u9fff]{{2}}(?:[时時][间間]|日期)\W*$")
_STAMP = re.compile(
    r"(?:[发發][布佈表稿](?:[时時][间間]|日期|[于於])|posted\s*(?:@|on))\W{0,9}(\d{4}[\d\s年月./-]{4,9})"
)
_IN_SCRIPT = re.compile(
    r"""(?:\bvar ct|\b(?:ori_?)?create_?time|\b(?:pub(?:lish(?:ed)?)?|release)_?(?:date|time|at)|document\.write)"""
    r"""["']?\s*[=:(]\s*["']?(?:[发發][布佈]\w\w[:：]\s*)?(1\d{9}(?:\d{3})?(?!\d)|\d{4}[-/.年]\d\d?[-/.月]\d\d?)""",
    re.IGNORECASE,
)
_CHINA = datetime.timezone(datetime.timedelta(hours=8))
_DIGIT = re.compile(r"\d")
_BESIDE_DAY = re.compile(r"(?:\w{0,4}(?:[时時][间間]|日期|[于於]))?[\W\d日]*(?:(?<=\s)\w.{0,12})?")
_SENTENCE = re.compile("[，。；]")

DATELINE_REACH = 12
"""Pieces of text after the headline among which its dateline stands: source, author, sharing buttons."""
DATELINE_LENGTH = 80


def find_date(tree: HtmlElement, title: str, url: str | None) -> str | None:
    for statement in _statements(tree, title):
        if day := _day(_DAY, statement):
            return day
    return _day(_DAY_IN_URL, url or "") or _scripted_day(tree)


def listed_day(pieces: list[str]) -> str | None:
    """Find the day among the texts of a list's entry. One within its headline or summary is not its own."""
    short = [piece for piece in pieces if len(piece) <= 30 and _DIGIT.search(piece)]
    for piece in short:
        if (found := _DAY.search(piece)) and _BESIDE_DAY.fullmatch(piece.replace(found[0], "")):
            return _day(_DAY, piece)
    # A calendar leaf shows "05" above "2024-03", or "03-05" above "2024".
    for first, second in pairwise(short):
        for joined in (f"{first}-{second}", f"{second}-{first}"):
            if _DAY.fullmatch(joined := re.sub("(?<=[年月])-|日$", "", joined)):
                return _day(_DAY, joined)
    return None


def _scripted_day(tree: HtmlElement) -> str | None:
    """Find the day that a script is to show. Several belong to comments or to other articles."""
    days = set()
    for script in tree.iter("script"):
        for value in _IN_SCRIPT.findall(script.text or ""):
            if value.isdigit():
                days.add(datetime.datetime.fromtimestamp(int(value[:10]), _CHINA).date().isoformat())
            elif day := _day(_DAY, value):
                days.add(day)
    return days.pop() if len(days) == 1 else None


def _statements(tree: HtmlElement, title: str) -> Iterator[str]:
    """The most trustworthy first."""
    declared = list(_declared(tree))
    yield from (statement for statement in declared if not statement.endswith("Z"))
    shown = tree.xpath("//body//text()[not(parent::script)]", smart_strings=False)
    pieces = [piece for text in shown if (piece := " ".join(text.split()))]
    yield from _dateline(pieces, title)
    # In UTC the day may be the one before the site's own.
    yield from (statement for statement in declared if not _rewritten_since(tree, statement))
    # Several stamps belong to comments or to other articles.
    if len(stamps := {_day(_DAY, stamp) for stamp in _STAMP.findall(" ".join(pieces))}) == 1:
        yield stamps.pop() or ""


def _rewritten_since(tree: HtmlElement, statement: str) -> bool:
    """A wiki's page declares the day that it was begun, years before the text that it has now."""
    scripts = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    begun, changed = _day(_DAY, statement), _day(_DAY, " ".join(_MODIFIED.findall(scripts)))
    return bool(begun and changed and int(changed[:4]) > int(begun[:4]) + 1)


def _declared(tree: HtmlElement) -> Iterator[str]:
    for meta in tree.iter("meta"):
        if any(_META_NAME.search(meta.get(name, "")) for name in ("name", "property", "itemprop")):
            yield meta.get("content", "")
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        yield from _LINKED_DATA.findall(script)


def _dateline(pieces: list[str], title: str) -> Iterator[str]:
    # A breadcrumb or a sticky bar may repeat the headline before the real one.
    for place in islice((place for place, piece in enumerate(pieces) if piece == title), 3):
        for before, piece in pairwise(pieces[place : place + 1 + DATELINE_REACH]):
            if piece == title:
                continue
            if len(piece) > DATELINE_LENGTH or "。" in piece:  # the article has begun
                break
            day = _DAY.search(piece)
            if day and not (_SENTENCE.search(piece) or _OTHER_LABEL.search(piece[: day.start()] or before)):
                yield piece


def _day(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    try:
        return datetime.date(*map(int, match.groups())).isoformat() if match else None
    except ValueError:
        return None
