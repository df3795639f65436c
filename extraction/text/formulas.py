"""Recognise wording that names no subject: the formulas of a genre, and answers that say nothing."""

import re
from functools import cache
from importlib.resources import files

from extraction.folding import fold

LONGEST_NON_ANSWER = 40
_DECLINING = (
    "无|没|木有|冇|不(?:太|大|是很|怎么)?(?:知|清楚|了解|懂|确定|晓得|记得|适用|涉及|好说|想|予|方便|作|做|发表|评)|"
    "[说想记]不|空|略|同上|如题|随便|跳过|未|忘|默认|转发|哈哈|呵呵|嗯|哦|啊|谢谢|"
    "no|na|nil|nan|null|none|nothing|idk|dontknow|notsure|repost|ok"
)
_ASSENTING = "好|行|可以"
_PADDING = (
    "有|暂|暂时|目前|现在|我|本人|也|都|还|就|真|挺|很|一切|什么|啥|任何|其[他它]|别的|特别|太多|更多|要|想|可|需要|该|怎么|"
    "说|写|填|提|讲|答|话|道|到|出|起|来|上|清|记|白|了解|意见|建议|想法|看法|要求|补充|评价|评论|置评|回答|内容|问题|所谓|"
    "此|该|用户|系统|微博|哈|呵|和|或|的|了|啦|呢|吧|呀|comments?|idea"
)
_PIECE = re.compile(
    "|".join(sorted(re.findall(r"(?:\(.*?\)|[^|])+", f"{_DECLINING}|{_ASSENTING}|{_PADDING}"), key=len)[::-1])
)
_NEEDED = re.compile(f"{_DECLINING}|{_ASSENTING}")
_NO_LETTERS = re.compile(r"[\W\d_]+")


@cache
def _formula() -> re.Pattern[str]:
    # Not through `word_list`, whose module loads numba: the app asks too.
    listed = (files("extraction.text") / "lists" / "formulas.txt").read_text(encoding="utf-8")
    words = "|".join(re.sub("#.*", "", listed).split())
    return re.compile(f"(?:{words})(?:[的与及和]?(?:{words}))*")


def is_formula(folded: str) -> bool:
    """Tell whether a word or phrase, such as 影响因素 or 研究进展, would suit a text on any subject."""
    return _formula().fullmatch(folded) is not None


def says_nothing(text: str) -> bool:
    """Tell whether a text has no letters, or only declines to answer, as 无, 不知道 and 没什么想说的 do."""
    if len(text) > LONGEST_NON_ANSWER:
        return False
    letters = _NO_LETTERS.sub("", fold(text))
    return not letters or (not _PIECE.sub("", letters) and _NEEDED.search(letters) is not None)
