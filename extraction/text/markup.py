"""Find what a site or a platform put into a text: tags, addresses, @names, [表情] and its stock words."""

from collections.abc import Iterator

from extraction.patterns import lazy_pattern

_NAME = r"[\w-]"
_STOCK_WORDS = (
    r"(?:展开|收起|阅读|查看|\.\.\.|…)[全原]文(?:[a-z](?![a-z]))?|[a-z]?网页链接|点击(?:链接)?查看(?:更多|详情|大图|原图)"
    r"|(?:转发|快转)微博|repost(?!\w)|(?:分享|查看)(?:图片|视频|动图)(?![\u3400-\u9fff])|图片评论|评论配图"
    r"|此用户(?:没有|未)(?:及时)?填写(?:评[论价](?:内容)?|文字)|系统默认好评"
)
_FIRST = r"[<&@\[a-z展收阅查.…网点转快分图评此系回的微秒]"
_SECOND = r"[a-z\d.网全原开起读看页击发转享片论用统复微秒博拍]|(?<=[<&@\[])"
"""How every piece begins. Trying these first spares most places the rest."""
_PIECE = (
    r"<[!/a-z][^<>\n\u3400-\u9fff]{0,300}>|&#?[a-z0-9]{2,8};|https?://[!-~]+|www\.[!-~]+|\.(?:com|cn|net|org)/[!-~]+|"
    r"@[a-z0-9-]+\.[a-z.]+"
    rf"|(?:回复)?(?:(?<![a-z0-9])@|@(?![a-z0-9]+(?![a-z0-9]*:))){_NAME}{{1,30}}(?:@{_NAME}{{1,30}})*"
    r"|(?<![a-z0-9])[a-z]{1,2}\d{3,}[a-z]{1,2}\d{2,}[a-z0-9]*"  # a picture's size
    r"|\[(?:[\u3400-\u9fff]{1,5}|[a-z]{2,8}[\u3400-\u9fff]{0,2})r?\]"
    rf"|(?P<signed>的(?:微博|秒拍)(?:视频|直播|故事|投票))|(?:微博|秒拍)视频(?![\u3400-\u9fff])|{_STOCK_WORDS}"
)
MARKUP = lazy_pattern(f"(?={_FIRST})(?:{_PIECE})")
"""Matches in folded text. An @ between Latin words, as in Fe3O4@SiO2, names nobody."""
_OPENING = lazy_pattern(f"{_FIRST}(?={_SECOND})(?<=(?=(?P<piece>{_PIECE})).)")
"""Matches its first character. `re` skips ahead only to a set that opens the pattern, several times as fast."""
_SIGNER = lazy_pattern(rf"(?:l(?![a-z]){_NAME}{{1,20}}|(?<!\w){_NAME}{{1,20}})\Z")
_SCRAP = lazy_pattern(
    r"\d{2,}(?:px|x\d{3})|\d{7}|_.*_|^(?=.*\d.*[a-z].*\d.*[a-z].*\d).{14}"
    r"|^(?:nbsp|quot|href|jpe?g|s?html?)$"
)


def find_markup(folded: str) -> Iterator[tuple[int, int]]:
    """Give the start and the end of each piece. 某某的微博视频 takes the account's name with it."""
    end = 0
    while match := _OPENING.search(folded, end):
        start, end = match.span("piece")
        signer = match["signed"] and _SIGNER.search(folded, max(start - 21, 0), start)
        yield signer.start() if signer else start, end


def is_scrap(word: str) -> bool:
    """Tell whether a folded Latin word is a piece of a script or an address: a size, an id or a hash."""
    return bool(_SCRAP.search(word))
