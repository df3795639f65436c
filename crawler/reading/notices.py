"""Lines around an article that are about the page, not its subject: credits, legal notices and buttons."""

import re

EDGE = 12
"""Lines at an article's end among which notices stand. At its start, only a run of them is dropped."""
MAX_LENGTH = 300

_ROLES = (
    "[责責]任[编編][辑輯]|[责責][编編]|[编編][辑輯]|校[对對]|[审審]\\s*[核读校]|[初复终一二三]审|[总總]?[监監]\\s*[制製]|"
    "排版|[来來]\\s*源|稿源|原[标標][题題]|[发發][布佈]?(?:[时時][间間]|日期)|字[号號体體]|[浏瀏][览覽]次?[数數量]|"
    "点击[数量]|[阅閱][读讀]量|[标標][签籤]|[上下]一[篇条條]|举报(?:邮箱|电话)|[关關][键鍵][字词詞]|关注公众号"
)
_BUTTONS = (
    "分享.{0,8}|[评評][论論]|[关關]注|收藏|[点點][赞讚]|打印.{0,2}|[关關][闭閉].{0,2}|[纠糾][错錯]|[举舉][报報].{0,3}|"
    "返回.{0,8}|朋友圈|微信|微博|QQ.{0,2}|[广廣]告|展[开開]全文|[阅閱][读讀][全原]文|[扫掃]一[扫掃].{0,16}|点击右上角.{0,8}|"
    "[首尾末上下]一?[页頁].{0,40}[页頁]|[上下]一[页頁]"
)
_LABELLED = re.compile(
    rf"\W*?(?:(?:本文|文章|信息|图片)?(?:{_ROLES})\s*[:：|｜/].{{0,60}}|(?:{_BUTTONS})\W*|"
    r"(?:\s*(?:\[\d{1,3}]|[上下]一[页頁]))+\W*|"
    r"(?:[时時][间間][:：])?\s*\d{4}[-/年]\d\d?[-/月]\d\d?日?\s*\d\d:\d\d[^，。]{0,30})"
)
_LEGAL = re.compile(
    r"^\W*(?:特[别別]|免[责責]|版[权權]|[郑鄭]重|本[网站文])?[声聲]明\s*[:：】].*(?:本[网網站文平]|作者|[转轉][载載]|以上)|"
    r"版[权權]所有(?![者人方])|all rights reserved|copyright\s*[©(\d]|©\s*\d{4}|ICP[备证備]|"
    r"未[经經].{0,12}(?:授[权權]|[许許]可|允[许許]).{0,12}(?:不得|禁止|[严嚴]禁|[请請]勿)[转轉]|[转轉][载載][请請][注註]明|"
    r"不(?:代表|表明)本?.{0,8}(?:立[场場]|[观觀][点點])\W*$|^(?:notice|disclaimer)\s*[:：].*(?:upload|platform|user|author|content)|"
    r"平台[仅僅]提供信息存[储儲]",
    re.IGNORECASE,
)
RELATED = re.compile(
    r"\W*(?:(?:相[关關]|延伸|推[荐薦]|[热熱][门門]|精彩|更多)(?:[阅閱][读讀]|新[闻聞]|文章|推[荐薦]|[报報]道|[视視][频頻]){1,2}|"
    r"猜你喜[欢歡]|[网網]友[评評][论論])\W*"
)


def without_notices(lines: list[str]) -> list[str]:
    """A line that quotes such words in the middle of an article stays, and so does an article's only prose."""
    start = next((place for place, line in enumerate(lines) if not _is_label(line)), len(lines))
    body = lines[start:]
    half, passed = sum(map(len, body)) / 2, 0
    kept = []
    for place, line in enumerate(body):
        if passed >= 1.6 * half and RELATED.fullmatch(line):
            break
        closing = place >= len(body) - EDGE or passed >= half
        legal = place > 0 and len(line) <= MAX_LENGTH and _LEGAL.search(line)
        if not (closing and (legal or _is_label(line))):
            kept.append(line)
        passed += len(line)
    return kept


def _is_label(line: str) -> bool:
    return "。" not in line and bool(_LABELLED.fullmatch(line))
