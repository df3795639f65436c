"""Find a table's text, title and date in columns that have none of the usual names, by name and content together."""

import re
from collections.abc import Mapping, Sequence
from statistics import median

from citu.importers.tables import headers
from citu.model.dates import is_blank, readings

Cells = Mapping[str, Sequence[str]]
"""Column → its cells in the first rows, the empty ones too."""

TITLE_LENGTHS = range(5, 61)
"""Of a title that only its content shows to be one. Names of people and kinds are shorter."""

_SENTENCE = re.compile(r"[^，。！？]{4}[，。！？]|\w+ \w+ \w+ \w+ \w+ \w|[\u3400-\u9fff]{25}")
_WORDS = re.compile(r"(?!https?://).*[^\W\d_]{2}", re.DOTALL)
_NUMBER = re.compile(r"[\d.]+")
_SPELT_OUT = re.compile(r"(?i)年|[a-z]{3}|\d{4}([-/.])\d\d?\1\d|\d([-/.])\d\d?\2\d{4}")

# These are searched in a name as `headers.plain` gives it.
_TEXT = re.compile(r"(?:[内內]容|正文|[详詳]情|描述|content|text|body|desc|description)$")
_TITLE = re.compile(r"(?:[标標主][题題]|[题題][目名]|title|subject|headline)$")
_DATE = re.compile(
    r"[时時][间間]|日期|年月|月份|年[份度]|[日于於]$|date|time|year|month|(?:ed(?:at|on)?|day)$|^(?:ts|dt)$"
)
_YEAR = re.compile("年|year")
_REPLY = r"回[复覆復]|答[复覆復]|追[评評加]|[办辦][结結理]|[处處]理|reply|replied|answer|respon"
_OF_ANOTHER = re.compile(
    rf"{_REPLY}|商品|[产產]品|[宝寶][贝貝]|[职職]|^源|product|item|sku|goods|job|user|author|parent|retweet"
)
_PLACE = re.compile("地[址点點]|位置|address|location")
_NO_HEADING = re.compile(
    f"{_PLACE.pattern}|[单單]位|部[门門]|机构|公司|小区|[话話][题題]|[标標][签籤]|[词詞类類型人者名]$|name|tag|topic|keyword"
)
_PUBLISHED = re.compile("[发發][布佈表帖文稿]|出版|刊|pub|post")
_WRITTEN = re.compile(
    "留言|[评評][论論价價]|初评|提[交问問]|受理|[来來][电電信访]|登[记記]|[创創]建|[诉訴]|反映|咨询|工单|creat|submi|comment|review"
)
_LATER = re.compile(
    rf"{_REPLY}|更新|修改|[编編][辑輯]|完成|[结結][束案]|回访|^源|updat|modif|edit|^end|^last|retweet"
)
_UNRELATED = re.compile(
    r"[采採]集|抓取|爬|入[库庫]|[导導][出入]|下[载載]|出生|生日|[注註][册冊]|入[职職]|截止|到期|有效|期限|[时時]限"
    r"|crawl|scrap|fetch|spider|collect|insert|export|download|birth|^dob$|regist|join|^(?:user|account|author)(?:creat|since)|expir|deadline|^due|modifyts"
)


def is_prose(cell: str) -> bool:
    return _SENTENCE.search(cell, 0, 300) is not None


def texts(columns: Cells, *, has_title: bool) -> list[str] | None:
    """Find the only column that can be the text, or none where there are just titles. None if it is unclear.

    One that is called the content goes before replies, titles and addresses, even where its cells are short.
    """
    prose = [name for name, cells in columns.items() if _share([is_prose(c) for c in cells if c]) >= 0.5]
    if has_title and not prose:
        return []
    called = [name for name, cells in columns.items() if _is_called(_TEXT, name) and _are_words(cells)]
    free = [name for name in prose if not (_is_called(_TITLE, name) or _PLACE.search(headers.plain(name)))]
    own = [name for name in free if not _OF_ANOTHER.search(headers.plain(name))]
    found = [name for name in called if name in prose] or (not own and called) or free or prose
    return found if len(found) == 1 else [] if not found and title(columns, []) else None


def title(columns: Cells, text: Sequence[str]) -> str | None:
    """Find the column that heads each row's text.

    One that repeats a few values is a category, or names what was commented on, unless it is called a message's.
    """
    varied = {
        name: cells
        for name, cells in columns.items()
        if _are_words(cells) and (_are_varied(cells) or _WRITTEN.search(headers.plain(name)))
    }
    called = [name for name in varied if _is_called(_TITLE, name)]
    if called:
        return max(called, key=lambda name: len(set(varied[name])))
    for name, cells in varied.items():
        plain = headers.plain(name)
        if not (_NO_HEADING.search(plain) or _OF_ANOTHER.search(plain)) and _sum_up(cells, text):
            return name
    return None


def dates(columns: Cells) -> list[str]:
    """List the columns that hold dates, that of publication first. Among equals, the earliest stands left."""
    return sorted((name for name, cells in columns.items() if _holds_dates(name, cells)), key=_date_rank)


def can_date(name: str) -> bool:
    """Tell whether a column of dates can be its texts', as those of a crawl or of a birth cannot."""
    return not _UNRELATED.search(headers.plain(name))


def _date_rank(name: str) -> tuple[int, bool]:
    plain, is_usual = headers.plain(name), headers.role_of(name) == "date"
    kinds = [_LATER.search(plain), _YEAR.search(plain) and "月" not in plain, _PUBLISHED.search(plain)]
    kinds += [is_usual, _WRITTEN.search(plain), _DATE.search(plain), True]
    return next(rank for rank, fits in zip((6, 4, 0, 1, 2, 3, 5), kinds, strict=True) if fits), not is_usual


def _holds_dates(name: str, cells: Sequence[str]) -> bool:
    """A bare number may as well be a price, an id or a telephone's, so it needs a name that speaks of time."""
    plain, filled = headers.plain(name), [cell for cell in cells if not is_blank(cell)]
    if headers.role_of(name) == "date":
        return _share([bool(readings(cell)) for cell in filled]) >= 0.5
    if headers.role_of(name) or headers.is_identity(name):
        return False
    if not _DATE.search(plain):
        return _share([bool(_SPELT_OUT.search(cell, 0, 60) and readings(cell)) for cell in filled]) >= 0.75

    def is_date(cell: str) -> bool:
        date = next(iter(readings(cell).values()), "")
        if not _NUMBER.fullmatch(cell):
            return bool(date)
        return "1900" <= date < "2100" and (len(date) > 4 or bool(_YEAR.search(plain)))

    return _share(list(map(is_date, filled))) >= 0.5


def _is_called(kind: re.Pattern[str], name: str) -> bool:
    plain = headers.plain(headers.without_aside(name))
    return bool(kind.search(plain)) and not _OF_ANOTHER.search(plain)


def _are_words(cells: Sequence[str]) -> bool:
    return _share([bool(_WORDS.match(cell)) for cell in cells if cell]) >= 0.75


def _are_varied(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 or len(set(filled)) > max(len(filled) / 4, 1)


def _sum_up(cells: Sequence[str], text: Sequence[str]) -> bool:
    """Tell whether the cells say in a few words what the texts beside them say."""
    rows = [(cell, said) for cell, said in zip(cells, text, strict=False) if cell and said]
    if len(rows) < 3 or int(median(len(cell) for cell, _ in rows)) not in TITLE_LENGTHS:
        return False

    def sums_up(cell: str, said: str) -> bool:
        size = 5 if cell.isascii() else 2  # any two English texts share most pairs of letters
        shared = [cell[at : at + size] in said for at in range(len(cell) - size + 1)]
        return 2 * len(cell) <= len(said) and _share(shared) >= 0.4

    return 4 * len(dict(rows)) >= 3 * len(rows) and _share([sums_up(*row) for row in rows]) >= 0.75


def _share(verdicts: Sequence[bool]) -> float:
    return sum(verdicts) / len(verdicts) if verdicts else 0
