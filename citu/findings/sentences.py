"""Cut a text into whole sentences that can be quoted: no byline, address, markup or heading among them."""

import re
from collections.abc import Iterator

from extraction.folding import fold
from extraction.text.genres import CREDIT, DATELINE
from extraction.text.line_wraps import unwrap
from extraction.text.markup import MARKUP

_OPENING, _CLOSING = "“‘「『（(《【", "”’」』）)》】"
_PAIRS = tuple(zip("“「『（(《【", "”」』）)》】", strict=True))
_STOP = (
    rf"(?:[。！？!?]+|(?<=[a-z%)]{{2}})\.(?= [A-Z]|\s*$)|(?<=[\u3400-\u9fff])[.．](?![\d.]))[{_CLOSING}\"]*"
)
_MARKS = re.compile(
    rf"(?=[。！？!?.．{_OPENING}{_CLOSING}])"  # which spares most places the rest
    rf"(?:(?P<stop>{_STOP})|(?P<opens>[{_OPENING}])|(?P<closes>[{_CLOSING}]))"
)
_ENDS_WHOLE = re.compile(rf"[。！？!?.．][{_CLOSING}\"]*$")
_LINE = re.compile(r"[\n\r\u2028\u2029]|</?(?:p|br|div|li|td|h\d)\b[^<>]*>|<!--.*?-->", re.IGNORECASE)
LONGEST_ASIDE = 150
"""Characters. A quotation or a bracket that stays open for longer no longer holds its sentences together."""

_DATELINE = re.compile(rf"[^，。,]{{0,25}}?{DATELINE}\**(?=[\s(（:：，,])")
_LEAD = re.compile(
    r"(?:【[^】]{0,60}】|\[[^\]]{0,20}\]|#[^#\s]{1,40}#|(?://)?@[\w-]+[\s:：]"  # a post's tags and addressees
    r"|[(（][^()（）]{0,40}[)）]|(?:\d{1,2}|[一二三四五六七八九十]{1,3})(?:[、．)）]|\.(?!\d))|[①-⑳]|—+"
    r"|[\s*#>•·●■▲◆|:：，,；;、-])*"
)
_NO_PROSE = re.compile(
    r"\*\*|\]\(|---|\?\?[^?]|@\w|(?<![A-Za-z0-9])#|[{}<>|\\\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]|版权|免责声明|二维码|点击[^，。]{0,6}(?:链接|查看|关注)"
)


def sentences(text: str, *, is_message: bool = False) -> Iterator[str]:
    """List the sentences as the text has them, but for lines that were wrapped at a fixed width.

    In a message, such as a review or a title, the last one needs no full stop. In an article that is a heading.
    """
    lines = _LINE.split(unwrap(f"\n{text}").strip())
    for line in lines:
        for piece in _pieces(line):
            if not (sentence := piece and _without_lead(piece).strip()):
                continue
            key = fold(sentence)
            if CREDIT.search(key) or MARKUP.search(key) or _NO_PROSE.search(sentence):
                continue
            is_paired = all(sentence.count(opening) == sentence.count(closing) for opening, closing in _PAIRS)
            ends_message = is_message and lines[-1].endswith(piece) and sentence[-1] not in "，、：；,:;"
            if is_paired and (_ENDS_WHOLE.search(sentence) or ends_message):
                yield sentence


def _pieces(line: str) -> Iterator[str]:
    """Cut a line at each full stop that lies in no quotation or bracket."""
    start, opened = 0, list[int]()
    for mark in _MARKS.finditer(line):
        if (kind := mark.lastgroup) == "opens":
            opened.append(mark.start())
        elif opened and (closed := sum(map(mark[0].count, _CLOSING))):
            del opened[-closed:]
        if kind == "stop" and (not opened or mark.end() - opened[0] > LONGEST_ASIDE):
            yield line[start : mark.end()]
            start, opened = mark.end(), []
    yield line[start:]


def _without_lead(sentence: str) -> str:
    """Drop what stands before the first word of the sentence: a dateline, a number, tags."""
    for pattern in (_LEAD, _DATELINE, _LEAD):
        if found := pattern.match(sentence):
            sentence = sentence[found.end() :]
    return sentence
