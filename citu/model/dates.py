"""Read dates as people and spreadsheets write them, in files and filters. No date is better than a wrong one."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from typing import Literal

from extraction.patterns import lazy_pattern

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
YEARS = range(1000, 2200)
MAX_LENGTH = 60
SERIALS = range(20_000, 60_000)
"""A spreadsheet's count of days, from 1954 to 2064: what a date shows once its cell has lost its format."""
ROC_YEAR_ZERO = 1911
CHINA = timezone(timedelta(hours=8))

_NONE = frozenset(
    ("", "-", "--", "—", "/", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "无", "無", "未知")
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DIGITS = str.maketrans("〇○零一二三四五六七八九元", "0001234567891")
_NUMERAL = lazy_pattern("[〇○零一二三四五六七八九十元]+(?=[年月日号號])")
_TIME = lazy_pattern(
    r"(?:t|[ ,]*)(?:[上下中]午|晚上|凌晨)? ?(?:(?<!\d)|(?<=-\d\d))\d{1,2}(?::\d\d|[时時点點]).*"
)
_CUT_OFF_TIME = lazy_pattern(r"\A(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?)[ t][0-2]?\d(?::\d?)?\Z")
"""A day with what a narrow field has left of its time, as in CNKI's 2022-10-6 1."""
_WEEKDAY = lazy_pattern(
    r"\(?(?:星期|周|週)[一二三四五六日天]\)?|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[,.]?"
)
_YEAR_FIRST = lazy_pattern(r"(\d{4})(?:年|\.0|[-/. 年](\d\d?)(?:月份?|[-/. 月](\d\d?)[日号號]?)?)?\.?")
_ROC = lazy_pattern(r"(?:(?:中[华華])?民[国國]|(?=1\d\d(?:年|[-/.]\d\d?[-/.])))(\d{1,3})(?!\d)")
_PACKED = lazy_pattern(r"(\d{4})(\d\d)(?:(\d\d)(?:[t ]?\d{4}(?:\d\d)?z?)?)?")
_THREE = lazy_pattern(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)")
_NAMED = lazy_pattern(
    r"(?:(\d\d?)(?:st|nd|rd|th)?[- ])?([a-z]{3,9})\.?[- ](?:(\d\d?)(?:st|nd|rd|th)?,? )?(\d{4})"
)
_NAMED_SHORT = lazy_pattern(r"(\d\d?)[-/ ]?([a-z]{3,9}|(?<=-)\d\d?(?=月-))月?[-/ ]?(\d\d|\d{4})")
_CLOCK_BEFORE_YEAR = lazy_pattern(r" \d\d?:\d\d(?::\d\d)?(?: [a-z]{0,5}(?:[-+]\d\d:?\d\d)?)?(?= \d{4}$)")


def is_blank(written: str) -> bool:
    return written.strip().lower() in _NONE


def order_of(column: Iterable[str]) -> DateOrder | None:
    """The one order that fits all of a column's dates, as 25/03/2024 settles how to read 03/05/2024."""
    fitting = set(ORDERS)
    for written in set(column):
        if orders := {order for order in readings(written) if order}:
            fitting &= orders
    return fitting.pop() if len(fitting) == 1 else None


def readings(written: str) -> dict[DateOrder | None, str]:
    """Give the date by each order that gives one, or under None where the spelling leaves no choice."""
    if len(written) > MAX_LENGTH:
        return {}
    text = _plain(written)
    spellings: dict[DateOrder | None, tuple[str | int | None, ...]] = {}
    if found := _YEAR_FIRST.fullmatch(text):
        spellings[None] = found.groups()
    elif re.fullmatch(r"1\d{9}(\d{3})?(\.\d+)?", text):  # Unix time, as Chinese services give it
        spellings[None] = datetime.fromtimestamp(int(text[:10]), UTC).astimezone(CHINA).timetuple()[:3]
    elif found := _PACKED.fullmatch(text.removesuffix(".0")):
        spellings[None] = found.groups()
    elif re.fullmatch(r"\d{5}(\.\d+)?", text) and int(text[:5]) in SERIALS:
        spellings[None] = (date(1899, 12, 30) + timedelta(int(text[:5]))).timetuple()[:3]
    elif (found := _NAMED.fullmatch(text)) and found[2][:3] in _MONTHS:
        spellings[None] = (found[4], _MONTHS.index(found[2][:3]) + 1, found[1] or found[3])
    elif (found := _NAMED_SHORT.fullmatch(text)) and (found[2].isdigit() or found[2][:3] in _MONTHS):
        month = found[2] if found[2].isdigit() else _MONTHS.index(found[2][:3]) + 1
        spellings[None] = (_year(found[3]), month, found[1])
    elif found := _THREE.fullmatch(text):
        first, second, third = found.groups()
        if len(third) > 1:
            spellings |= {"dmy": (_year(third), second, first), "mdy": (_year(third), first, second)}
        if len(first) == 2 >= len(third):
            spellings["ymd"] = (_year(first), second, third)
    dates = {}
    for order, parts in spellings.items():
        year, *rest = (int(part) for part in parts if part is not None)
        with suppress(ValueError):
            if year in YEARS:
                dates[order] = date(year, *[*rest, 1, 1][:2]).isoformat()[: 4 + 3 * len(rest)]
    return dates


def _plain(written: str) -> str:
    """In ASCII digits and the common era, without the time of day and the day of the week."""
    text = " ".join(unicodedata.normalize("NFKC", written).lower().split()).lstrip("'")
    text = _NUMERAL.sub(lambda found: _digits(found[0]), _WEEKDAY.sub("", text))
    text = _CUT_OFF_TIME.sub(r"\1", text)
    text = _CLOCK_BEFORE_YEAR.sub("", text)  # as Weibo and Java write it
    text = re.sub(r" ?([-/年月日国國]) ?|(\.) (?=\d+\.)", r"\1\2", _TIME.sub("", text)).strip(" ,/")
    if found := _ROC.match(text):
        return f"{int(found[1]) + ROC_YEAR_ZERO}{text[found.end() :]}"
    return text


def _digits(numeral: str) -> str:
    tens, ten, ones = numeral.translate(_DIGITS).partition("十")
    return f"{tens or 1}{ones or 0}" if ten else tens


def _year(digits: str) -> int:
    """Two digits are read as POSIX reads them."""
    return int(digits) if len(digits) == 4 else int(digits) + (1900 if int(digits) >= 69 else 2000)
