"""Tell messages from articles, and an article's credits from its prose.

Repetition means opposite things in the two: machines repeat articles and bylines, but when a message or a
clause of one recurs, many people said it.
"""

from extraction.folding import fold
from extraction.patterns import lazy_pattern

MESSAGE, TITLED_MESSAGE = 140, 100
"""The most letters and digits in a message. With a title, a longer text is more likely a news brief."""

CREDIT = lazy_pattern(
    # First come the first and the second characters of all that follows, which spare most places the rest.
    r"[来出作校审摄供sae编原责记通本文转\d报网社闻据](?=[源处者对核影稿oud辑标任编讯文章载日消台]|(?<=[据摄]))(?<=(?="
    r"(?<![^\W文章片件息闻])(?:来源|出处|作者|校对|审核|摄影|供稿|source|author|editor) ?[:|]"
    r"|(?:编辑|原标题) ?[:|]|责任编辑|责编"
    r"|(?:记者|通讯员)[ :]|(?<![^\W报社台网])(?:记者|通讯员)\w{2,3}(?:报道|摄)?(?!\w)"
    r"|(?:本文|文章)(?:来源|来自|转自)|转载自"
    r"|(?:\d日电|[报网社闻]讯|(?:[报网社]|本台)消息|据\w{2,10}报道|(?<=[ /])摄)(?!\w)"
    r").)"
)
"""Matches where a byline begins in folded text. Without it, 来源：甲 and 当事人：甲 look alike."""
DATELINE = r"(?:\d日[电讯]|[报网社闻]讯|(?:[报网社]|本台)消息)"
"""The pattern of the end of a dateline, such as 新华社北京3月5日电, in a text as it is written."""
_NO_LETTERS = lazy_pattern(r"\W+")


def is_message(text: str) -> bool:
    """Tell whether the text, whose first line is its title, is as short as a review, a post or a complaint."""
    title, _, body = text.partition("\n")
    most = TITLED_MESSAGE if title and body else MESSAGE
    return len(body) <= 3 * most and len(_NO_LETTERS.sub("", body or title)) <= most


def wording(text: str) -> str:
    """Give the folded letters and digits of a text's body, or of its title if it has no body."""
    title, _, body = text.partition("\n")
    return _NO_LETTERS.sub("", fold(body or title))
