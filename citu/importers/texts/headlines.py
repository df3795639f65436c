"""Find a text's title and date in its own lines. No date is better than a wrong one, so sentences go unread."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from citu.importers.files import limits
from citu.importers.files.problems import EMPTY, Problem
from citu.model.dates import readings
from citu.model.document import Document

TITLE_LENGTH = 60
"""Characters, or words in a Latin script."""
HEAD = 12
"""Lines that may hold a masthead, a headline and its dateline."""
DATELINE_LENGTH = 120

_MASTHEAD = re.compile(
    r"[\W\d_]*|附件?\W*[\d一二三四五六七八九十]*\W*|(?:[绝机秘]密|[特加平][急提]|内部资料|签发人).{0,12}|"
    r"(?:(?!关于).){2,24}(?:[府局厅部委会室院学司处办心团行]|党组)文件|.{0,14}[〔\[(【﹝]\d{4}[〕\])】﹞]第?\d+号(?:签发人.*)?|"
    r".{2,12}\d+月\d+日[电讯]|第\d+卷.{0,40}"
)
_NO_HEADLINE = re.compile(
    r"[。;]|[:,]$|[a-z]\.$|^(?:各位|尊敬的|亲爱的|同志们|女士们|您好|你好|大家好|https?:|目\s*录$)|"
    r"^(?:[一二三四五六七八九十]+、|\([一二三四五六七八九十\d]+\)|\d\d?[.、](?!\d)|第.{1,3}[章条节]|[-•●*] )|"
    r"^(?:作者|来源|记者|时间|日期|摘\s*要|关键词)\s*:|^\S{0,14}(?:总理|[省市县区部局校院]长|主任|书记|主席|记者)\s+\S{2,4}$"
)
_PAPER_KIND = re.compile(
    r"(?:通知|通告|公告|通报|意见|决定|决议|批复|报告|请示|议案|函|纪要|公示|说明|办法|规定|方案|建议|答复|提案)(?:\(.*\))?$"
)
_NUMERALS = "〇○零OΟО一二三四五六七八九十"
_DAY = re.compile(
    rf"(?<![\d{_NUMERALS}])(?:(?:(?:中华|中華)?民[国國] ?\d{{2,3}}|(?:[\d{_NUMERALS}] ?){{4}}) ?年 ?"
    rf"[\d{_NUMERALS}]{{1,2}} ?月(?: ?[\d{_NUMERALS}]{{1,3}} ?日)?|\d{{4}}([-/.])\d\d?\1\d\d?(?!\d))"
)
_SUBTITLE = re.compile(r"(?<=\S)\s*(?=[—－―-]{2}\s*\d{4}年)")
_LABEL = r"(?:[发發][布佈表稿文]|成文|印发)(?:[时時][间間]|日期|[于於])?\W*"
_BEFORE_DATE = re.compile(
    rf"[\W_]*(?:(?:[时時][间間]|日期)\W*)?|(?:.*\W)?{_LABEL}|(?:来源|來源|作者):[^:]*\s"
)
_NO_DATELINE = re.compile(r"\s*(?:[起前至到止—~-]|以[前后来]|之[前后]|截止|[施实执][行施]|生效)")
_OFFICE = (
    r"[^,。:;\d]{1,40}(?:[府局厅廳部委会會室院校学學司处處办辦署所站团團行组組队隊馆]|中心)(?: ?\(.{1,4}\))?"
)
_SIGNED = re.compile(rf"(?:{_OFFICE}\s*|成文日期\W*)")
_DAY_IN_NAME = re.compile(
    r"(?<![\dA-Za-z])(?:(?:19|20)\d\d(?:([-_.]?)\d\d\1\d\d(?![\dA-Za-z])|年(?:\d\d?月(?:\d\d?日)?)?)|(?<=[〔﹝\[])\d{4}(?=[〕﹞\]]))"
)
_OTHER_TIME = re.compile(
    r"[规規]划|規劃|远景|目标|展望|以[来前后]|年[前后代]|[至到]|截止|施行|周年|\d{4}\D+\d{4}年|年\D*\d{4}"
)


@dataclass(frozen=True, slots=True)
class Text(Document):
    """A file that is one document."""

    whole: str = ""
    """All its lines, with the headline in its place."""


def titled(text: str, name: str) -> Document | Problem:
    """Make a document of a file's text. Its headline becomes the title, or else the file's name does."""
    if problem := limits.length_problem(len(text)) if text else EMPTY:
        return problem
    lines = text.split("\n")
    places = [at for at, line in enumerate(lines) if line.strip()]
    head = [lines[at].strip() for at in places[:HEAD]]
    start = next((at for at, line in enumerate(head) if not _MASTHEAD.fullmatch(_packed(line))), 0)
    if head[start + 2 :] and _is_label(*head[start : start + 2]):
        start += 1
    head[start : start + 1] = parts = _SUBTITLE.split(head[start], maxsplit=1)
    count = _headline(head[start:])
    dated = list(_date_lines(lines))
    day = _dateline(head[start + count :] if count else head[:1])
    entries = {_read(written) for written, above, _ in dated if not _SIGNED.fullmatch(above)}
    if day in entries and len(entries) > 1:  # it heads the first entry of a diary or a chronicle
        day = None
    day = day or _closing_date(dated) or _date_in(name)
    if not count:
        return Text(text, name, date=day, whole=text)
    headline = "".join(head[start : start + count])
    if re.search(r"\S \S \S \S \S", headline) and not headline.isascii():  # spaced out to fill the line
        headline = headline.replace(" ", "")
    last = places[start if parts[1:] else start + count - 1]
    rest = "\n".join([*lines[: places[start]], *parts[1:], *lines[last + 1 :]]).strip()
    return Text(rest, re.sub(r"^[标標][题題][:：]\s*", "", headline), date=day, whole=text)


def _plain(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line).split())


def _packed(line: str) -> str:
    return _plain(line).replace(" ", "")


def _is_label(line: str, following: str) -> bool:
    """Tell whether a line, such as a page's header, only stands above an official headline and names no issuer."""
    is_own = _SIGNED.fullmatch(_plain(line)) or _PAPER_KIND.search(line) or re.search("关于|[转印]发", line)
    return (
        following.startswith("关于")
        and _may_head(_plain(line))
        and _may_head(_plain(following))
        and not is_own
    )


def _may_head(line: str) -> bool:
    size = len(re.sub("[A-Za-z]+ ?", "ww", line))
    return size <= TITLE_LENGTH and not _NO_HEADLINE.search(line) and not _dateline([line])


def _headline(head: list[str]) -> int:
    """Count the first lines that make up the headline. Some text must be left below it."""
    lines = list(map(_plain, head))
    first, *below = lines
    if not (below and _may_head(first)) or _MASTHEAD.fullmatch(_packed(first)):
        return 0
    if _dateline(below[:1]):
        return 1
    # An official paper's headline, "office 关于 matter 的 kind", is set on up to four lines.
    for count, line in enumerate(lines[: min(4, len(lines) - 1)], 1):
        if not _may_head(line) or (count > 2 and "关于" not in lines[0] + lines[1]):
            break
        if _PAPER_KIND.search(line) and not lines[count].startswith("的"):
            if re.search("关于.*的|關於.*的", "".join(lines[:count])):
                return count
            break
    # Neither the first of many short messages is a headline, nor the first line of a wrapped paragraph.
    if re.search("[,!?]", first) and max(map(len, below[:3])) < 2 * len(first):
        return 0
    if len(first) >= 20 and abs(len(first) - len(below[0])) <= 2 and below[0][-1].isalnum():
        return 0
    is_broken = first.endswith(("的", "与", "和", "及", "、")) or below[0].startswith(("的", "与", "及"))
    return 2 if is_broken and below[1:] and _may_head(below[0]) else 1


def _read(written: str) -> str | None:
    digits = re.sub("[OΟО]", "〇", re.sub("[_ ]", "", written))
    found = readings(digits).get(None)
    return found if found and found <= date.today().isoformat() else None


def _dateline(lines: list[str]) -> str | None:
    """Read the date under a headline, which a subtitle or a byline may stand above."""
    for at, line in enumerate(map(_plain, lines[:3])):
        if (found := _DAY.search(line, 0, DATELINE_LENGTH)) and not _DAY.search(line[:400], found.end()):
            before, after = line[: found.start()], line[found.end() : 400]
            is_aside = re.fullmatch(r"[(—―-]+ ?", before) and not _NO_DATELINE.match(after)
            is_stamp = re.fullmatch(r"(?:[\d:\W]*|[\d: ]*\s\S+:[^,。]*| ?[发發][布佈])", after)
            is_event = at and re.match(r"[时時][间間]|日期", before)
            if _BEFORE_DATE.fullmatch(before) and (is_aside or is_stamp) and not is_event:
                return _read(found[0])
        if re.search("[。;]|:$|^[一1][、.]", line):
            break
    return None


def _closing_date(dated: list[tuple[str, str, bool]]) -> str | None:
    """Read the date under the signature. Attachments may follow it, and bring one of their own."""
    signed = [day for day, above, _ in dated if _SIGNED.fullmatch(above)]
    if signed:
        return _read(signed[0]) if len(set(signed)) <= 2 else None  # more are a timetable's
    if len(dated) == 1:
        day, above, is_last = dated[0]
        if is_last and not re.search(r"(?:[:至到为于]|时间|日期|期限)$", above):
            return _read(day)
    return None


def _date_lines(lines: list[str]) -> Iterator[tuple[str, str, bool]]:
    """Give each date that ends a line without a sentence, what stands before it, and whether the text ends there."""
    above = ""
    for at, written in enumerate(lines, 1):
        if not (written := written.strip()):
            continue
        line = _plain(written) if len(written) < DATELINE_LENGTH else "。"
        if (found := _DAY.search(line)) and found.end() == len(line):
            before = line[: found.start()]
            is_row = not (
                above.endswith("。") or before.startswith("成文")
            )  # a table has offices and dates too
            if not before or (_SIGNED.fullmatch(before) and not is_row):
                yield found[0], before or above, at == len(lines)
        above = line


def _date_in(name: str) -> str | None:
    """Read the one date in a file's name, unless the name speaks of a span, a plan or a deadline."""
    name = _plain(name)
    found = [match[0] for match in _DAY_IN_NAME.finditer(name)]
    return _read(found[0]) if len(found) == 1 and not _OTHER_TIME.search(name) else None
