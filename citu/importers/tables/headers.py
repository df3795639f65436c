"""What a column holds, by its name in Chinese or English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MAX_LENGTH = 60
"""Of a name. A longer cell is somebody's text."""

# Where a row has several of one kind, the earliest that is filled is taken. Names are as `plain` gives them.
_NAMES = {
    "text": """
        text 正文 全文 内容 內容 内文 內文 文本 content body fulltext 正文内容 文章内容
        文章正文 新闻内容 新聞內容 新闻正文 文本内容 微博正文 微博内容 评论内容 評論內容 留言内容 原文
        articletext contents 摘要 abstract summary 中文摘要 内容摘要 文摘
        abstractnote""",
    "title": """
        title 标题 標題 题名 題名 篇名 题目 題目 headline 文章标题 新闻标题 新聞標題 中文标题
        论文题目 论文标题 文献标题 articletitle documenttitle""",
    "date": """
        date 发布时间 發布時間 發佈時間 发布日期 發布日期 發佈日期 发表时间 發表時間 发表日期 發表日期
        出版日期 发文时间 发文日期 日期 pubtime pubdate published publishedat
        publishdate publishtime publisheddate publicationdate
        datetime 时间 時間 time 评论时间 创建时间 createdat timestamp year 年
        年份 年度 出版年 发表年份 publicationyear""",
    "keywords": "keywords keyword 关键词 關鍵詞 关键字 關鍵字 中文关键词 authorkeywords 主题词",
    "source": "source 来源 來源 文献来源 文章来源 信息来源 来源网站 媒体名称 媒体 媒體 刊名 期刊 journal sourcetitle",
    "url": "url 链接 鏈接 連結 网址 網址 link 原文链接 文章链接 链接地址 原文地址",
    "category": "category 分类 分類 类别 類別",
    "id": "id 编号 編號 docid documentid 文档编号 文章编号",
}
_ROLES = {name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())}
_BILINGUAL = re.compile(r"([a-z]+)([^a-z]+)|([^a-z]+)([a-z]+)")
_OTHER_NAME = re.compile(
    r"(?![没沒无無不有]).{0,4}(?:[内內]容|[评評][论論价價语語]|留言|[问問][题題]|[答回][复覆案答]|意[见見]|建[议議]|描述"
    r"|[详詳]情|反[馈饋]|消息|[备備][注註]|名[称稱]|文本)\d?|序[号號]|姓名|用[户戶]名?|昵称|作者"
    r"|(?:[a-z]*(?:review|comment|message|feedback|question|answer|description|sentence)s?(?:text|body)?)"
)
_IDENTITY = re.compile(
    r"(?:id|[号號码碼人者名]|用[户戶]|[昵暱][称稱]|[账帳][户戶]|[电電][话話]|手[机機]|[会會][员員]|[买買]家"
    r"|qq|user|author|name|phone|tel|mobile|account|code)$"
)
_COUNT = re.compile(
    r"(?:[数數量次赞讚踩票]|[转轉][发發]|[评評][论論]|回[复覆]|收藏|分享|[阅閱][读讀]|[浏瀏][览覽]|播放|[点點][击擊]|在看"
    r"|[热熱]度|人[气氣]|粉[丝絲]|[关關]注|有用|[赞贊]同|支持|反[对對]|投币|弹幕|count|cnt|nums?|total|score"
    r"|(?:like|view|share|repost|retweet|forward|comment|vote|read|play|click|hit|favou?rite|follower|fan)s?|replies)$"
    r"|^(?:num|n)(?:of)?(?:like|view|share|comment|vote)"
)


def is_identity(name: str) -> bool:
    """Tell whether a column says who or which one, as a user's name or number does."""
    return _IDENTITY.search(plain(without_aside(name))) is not None


@lru_cache(maxsize=4096)
def is_count(name: str) -> bool:
    """Tell whether a column is named for something that grows while its row stays the same, such as likes."""
    return _COUNT.search(plain(without_aside(name))) is not None


def without_aside(name: str) -> str:
    """Drop the brackets at the end of a name such as 发布时间（北京）."""
    return re.sub(r"[(（\[].*[)）\]]\s*$", "", name)


def is_name(cell: str) -> bool:
    """Tell whether a cell is a usual name for a column, also for one that fills no field."""
    return len(cell) <= MAX_LENGTH and bool(role_of(cell) or _OTHER_NAME.fullmatch(plain(cell)))


def plain(name: str) -> str:
    """Without case, width, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def _role(name: str) -> tuple[str, int] | None:
    whole = plain(name)
    if whole in _ROLES:
        return _ROLES[whole]
    if both := _BILINGUAL.fullmatch(whole):  # Title-题名, but not 来源ID
        halves = [_ROLES.get(half) for half in both.groups() if half]
        if halves[0] and halves[1] and halves[0][0] == halves[1][0]:
            return min(halves[0], halves[1])
    return _ROLES.get(plain(without_aside(name)))


def role_of(name: str) -> str | None:
    """The field of a Document that a column of this name fills."""
    found = _role(name) if len(name) <= MAX_LENGTH else None
    return found[0] if found else None


def roles(names: Iterable[str]) -> dict[str, list[str]]:
    """For each field, the columns that may fill it, the best first."""
    found: dict[str, list[str]] = {}
    for (role, _), name in sorted(
        (known, name) for name in names if role_of(name) and (known := _role(name))
    ):
        found.setdefault(role, []).append(name)
    return found
