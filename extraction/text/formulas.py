"""Recognise wording that names no subject: the formulas of a genre, and answers that say nothing."""

import re
from functools import cache

from extraction.folding import fold
from extraction.text.markup import MARKUP
from extraction.text.word_lists import word_list

LONGEST_NON_ANSWER, LONGEST_WITH_MARKUP = 40, 120
_DECLINING = re.compile(
    "不(?:太|大|是很|怎么)?(?:知道?|清楚|了解|懂|确定|晓得|记得|适用|涉及|好说|想说|予|方便|作|发表|评价|关心)"
    "|[说想记]不(?:出来?|起来?|上来?|到|清楚?)|没想[到好]|(?:评价方未及时做出评价|默认)好?评?|木有|同上|如题|随便|跳过|忘记?"
    "|转发|哈哈|呵呵|谢谢|可以|[无没冇空略未嗯哦啊好行]|none|nothing|notsure|dontknow|repost|null|nil|nan|idk|n[oa]|ok"
)
"""A text that says nothing has one of these, and besides them only padding."""
_PADDING = re.compile(
    "暂时|目前|现在|本人|一切|什么|任何|其[他它]|别的|特别|太多|更多|需要|怎么|了解|意见|建议|想法|看法|要求|补充|评[价论]|置评"
    "|内容|问题|所谓|用户|系统|微博|感觉|[有暂我也都还就真挺很啥要想可该说写填提讲话白此哈呵和或的了啦呢吧呀]|comments?|idea"
)
_NO_LETTERS = re.compile(r"[\W\d_]+")


@cache
def _formula() -> re.Pattern[str]:
    words = "|".join(word_list("formulas"))
    return re.compile(f"(?:{words})(?:[的与及和]?(?:{words}))*")


def is_formula(folded: str) -> bool:
    """Tell whether a word or phrase, such as 影响因素 or 研究进展, would suit a text on any subject."""
    return _formula().fullmatch(folded) is not None


def says_nothing(text: str) -> bool:
    """Tell whether a text has only markup, or only declines to answer, as 无, 不知道 and 没什么想说的 do."""
    if len(text) > LONGEST_WITH_MARKUP:
        return False
    letters = _NO_LETTERS.sub("", MARKUP.sub("", fold(text)))
    if len(letters) > LONGEST_NON_ANSWER:
        return False
    rest, declined = _DECLINING.subn(" ", letters)
    return not letters or (declined > 0 and not _PADDING.sub("", rest).strip())
