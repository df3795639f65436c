"""Tell the columns that list people, institutions or keywords from those of prose, and part their cells.

A mark alone says nothing: 张三、李四 is two people, and 氮、磷对藻类的影响 is one title. So a column is judged as a
whole, by what its cells would fall into. Its name only raises or lowers the bar.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from citu.model.messages import Message
from extraction.patterns import lazy_pattern
from extraction.text.surnames import OTHER_SURNAMES, SURNAMES

JUDGED = 1000
"""Different cells, or texts, that are enough to judge a column by."""

HASHTAGS = "hashtags"
"""The name of the column that is gathered from the posts' texts."""
CATALOGUE_FIELDS = ("author", "institution", "publisher", "type", "doi")
"""The columns that citu names itself when it reads a catalogue's records."""
OTHER_NAMES = {
    **dict.fromkeys(("关键词", "關鍵詞", "关键字"), "keywords"),
    **{"作者": "author", "机构": "institution", "类型": "type", "出版者": "publisher", "DOI": "doi"},
    **dict.fromkeys(("类别", "分类"), "category"),
    **dict.fromkeys(("话题", "話題", "#话题#"), HASHTAGS),
}
"""What users call the columns that citu names itself. An imported column of such a name comes first."""

_JOINERS = ";；|\n"
_PEOPLE = "作者|著者|责任者|责任人|发明人|导师|记者|authors?|creators?|inventors?"
_SUBJECTS = "关键词|關鍵詞|关键字|關鍵字|主题词|标签|標籤|话题|話題|keywords?|tags?"
_BODIES = "机构|機構|单位|單位|机关|基金|申请人|institutions?|affiliations?|organ|funds?"
_NAMED_SEARCHED = lazy_pattern(rf"(?:{_PEOPLE}|{_SUBJECTS})(?:姓名|名称|列表|[ _]?names?)?\W*$", re.I)
_NAMED_BODIES = lazy_pattern(rf"(?:{_BODIES})(?:名称|列表|[ _]?names?)?\W*$", re.I)
_NAMED_PROSE = lazy_pattern(r"(?:地址|标题|標題|题名|篇名|摘要|简介|正文|address|title|abstract)\W*$", re.I)

_ENCLOSED = r"[(（][^()（）]*[)）]|\[[^\[\]]*\]|《[^《》]*》|“[^“”]*”"
_SENTENCE = lazy_pattern(
    r"[。！？!?…的了是很请請吗嗎呢吧]|\b(?:the|is|are|was|were|we|it|this|that|not|to)\b"
)
_CLAUSE_OR_ADDRESS = lazy_pattern(
    r"[，：我你没沒不也还還]|[㐀-鿿],|://|[\d一二三四五六七八九十](?:号|號|楼|樓|栋|幢|层|室|单元)|路口|交叉口"
)
_PERSON = lazy_pattern(r"[㐀-鿿]{2,3}[\d,*]*|[㐀-鿿]+[·•][㐀-鿿·•]+|[A-Z][\w.'-]*(?:,? [A-Z][\w.'-]*){1,3}")
_SURNAMES = SURNAMES + OTHER_SURNAMES
"""They tell 张三、李四 from 北京、上海."""
_BODY = lazy_pattern(r".{2,}(?:大学|大學|院|所|中心|公司|集团|实验室|局|厅|部|委|会|系|站|学校)")
_FIGURES = lazy_pattern(r"[\d\s.,:/+%年月日T-]+")
_HASHTAG = lazy_pattern(
    # 1#楼和2#楼, and C#与F#, are none.
    r"(?!(?<=[0-9A-Za-z])[#＃][^#＃]*[0-9A-Za-z][#＃])[#＃]([^#＃\s][^#＃\n。;；=/]{0,39})(?<!\s)[#＃]"
)


@dataclass(frozen=True)
class Listing:
    """How the cells of one column fall into values."""

    marks: str = ""
    """The characters that part them. With none, a cell is one value."""
    of_hashtags: bool = False
    is_searched: bool = False
    """Whether it holds authors or keywords, in which a search looks."""

    @classmethod
    def of(cls, name: str, cells: Iterable[str]) -> Self:
        distinct = list(dict.fromkeys(cells))
        distinct = distinct[:: max(1, len(distinct) // JUDGED)]
        is_searched = bool(_NAMED_SEARCHED.search(name))
        if _share(distinct, lambda cell: not _HASHTAG.sub("", cell).strip(f"{_JOINERS}、,， ")) > 0.5:
            return cls(f"{_JOINERS}、", of_hashtags=True, is_searched=True)
        if _NAMED_PROSE.search(name):
            return cls()
        is_named = is_searched or bool(_NAMED_BODIES.search(name))
        marks = _marks([re.sub(_ENCLOSED, "", cell) for cell in distinct], is_named)
        if marks and not is_named:
            values = [value for cell in distinct for value in cls(marks).values(cell)]
            is_searched = (
                _share(values, lambda value: value[0] in _SURNAMES and _PERSON.fullmatch(value)) > 0.6
            )
        return cls(marks, is_searched=is_searched)

    def values(self, cell: str) -> Sequence[str]:
        """Part a cell. Nothing is parted within brackets, and no value comes twice."""
        if self.of_hashtags and (found := hashtags(cell)):
            return found
        if not self.marks:
            return [cell]
        return list(dict.fromkeys(filter(None, map(str.strip, self._value.findall(cell)))))

    @cached_property
    def _value(self) -> re.Pattern[str]:
        return re.compile(f"(?:{_ENCLOSED}|[^{self.marks}])+")


def column_label(name: str) -> str:
    """Give what a column is called for a reader: a `Message` where citu named it, or else the name."""
    return Message(f"values.name_{name}") if name in OTHER_NAMES.values() else name


def hashtags(text: str) -> list[str]:
    """List a post's #话题#, each once and without its marks."""
    return list(dict.fromkeys(_HASHTAG.findall(text)))


def are_posts(texts: Collection[str]) -> bool:
    """Tell whether enough of these texts have a #话题# for it to be more than a stray pair of marks."""
    return _share(texts, _HASHTAG.search) >= 0.01


def is_date_or_measure(values: Sequence[str]) -> bool:
    """Tell whether a column's values are days, page numbers or amounts. A rating's few numbers are not."""
    return len(values) > 11 and _share(values[:JUDGED], _FIGURES.fullmatch) > 0.9


def _marks(cells: list[str], is_named: bool) -> str:
    """Try the marks from the surest down, each on the values that the earlier ones left."""
    if is_named and _share(cells, _SENTENCE.search) > 0.5:
        return ""
    marks = ""
    for tried in (_JOINERS, "、", ",，"):
        listing = Listing(tried)
        parted = [listing.values(cell) for cell in cells]
        new = [
            value for cell, values in zip(cells, parted, strict=True) if values != [cell] for value in values
        ]
        values = Counter(value for values in parted for value in values)
        if tried == ",，":  # they also stand within a name, as in Smith, J. and 北京大学,北京
            is_list = (
                is_named
                and _share(new, lambda value: _PERSON.fullmatch(value) and not value.isascii()) >= 0.8
            )
        elif is_named and not marks:
            is_list = True
        else:
            is_joined = (
                tried == _JOINERS
                and _share([c for c in cells if ";" in c or "；" in c], lambda c: ";" in c) > 0.5
            )
            is_list = (is_named or _share(values, _is_prose) <= 0.1) and (
                is_joined or _stand_alone(new, values)
            )
        if new and is_list:
            marks, cells = marks + tried, list(values)
    return marks


def _is_prose(value: str) -> bool:
    return bool(_SENTENCE.search(value) or _CLAUSE_OR_ADDRESS.search(value))


def _stand_alone(parts: Sequence[str], cells_with: Counter[str]) -> bool:
    """Tell whether parts are things in their own right: they look like names, or come again in other company."""
    return (
        _share(parts, lambda part: _PERSON.fullmatch(part) or _BODY.fullmatch(part)) >= 0.8
        or _share(parts, lambda part: cells_with[part] > 1) > 0.5
    )


def _share(items: Collection[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(item)) for item in items) / max(1, len(items))
