"""Tell a reprint from another notice of the same template, though both share nearly all their text.

A reprint adds and omits: a title, a byline, a caption, its last paragraph. Another notice says something
else in the same place: another name, deed or amount.
"""

from difflib import SequenceMatcher

from extraction.folding import fold
from extraction.patterns import lazy_pattern
from extraction.text.genres import CREDIT
from extraction.text.line_wraps import unwrap
from extraction.text.markup import MARKUP

SAME_SENTENCE = 0.4
"""Openings or endings that begin alike, or share this much, are one sentence. Others are mere frames."""
LONGEST_COMPARED = 400
"""Characters of a differing stretch that are compared, as the time grows with their square."""

_HEADINGS = lazy_pattern(r"\A(?:[^\n。:]{0,60}\n)*(?=\s*\S)")
_TIMESTAMP = lazy_pattern(r"(?<!\w)\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?: ?\d\d?:\d\d(?::\d\d)?)?(?!\w)")
_CLAUSE_END = lazy_pattern(r"[;!?。\n()【】]|,(?!\d{3})")
_PUNCTUATION = lazy_pattern(r"[^\w:]+|:\W*$")
_FIELD = lazy_pattern(r"(\w{2,6}):\w{1,20}")
_FIGURE = lazy_pattern(r"[\d〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]+")
_TOKEN = lazy_pattern(f"{_FIGURE.pattern}|.")


def statements(text: str) -> tuple[str, ...]:
    """Give the text's folded clauses, without its headings, credits, time stamps, markup and punctuation."""
    title, *lines = map(str.strip, fold(unwrap(text)).split("\n"))
    body = _HEADINGS.sub("", "\n".join(line for line in lines if line != title))
    body = _TIMESTAMP.sub("", MARKUP.sub("", body))
    clauses = (clause for clause in _CLAUSE_END.split(body) if not CREDIT.search(clause))
    return tuple(filter(None, (_PUNCTUATION.sub("", clause) for clause in clauses)))


def disagree(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Tell whether two texts' statements have different words or figures in the same place."""
    for change, start, end, begin, stop in SequenceMatcher(None, one, other).get_opcodes():
        if change == "replace":
            is_last = end == len(one)
            is_cut = is_last and (one[start].startswith(other[begin]) or other[begin].startswith(one[start]))
            if not is_cut and _say_otherwise(one[start:end], other[begin:stop], start == 0 or is_last):
                return True
    return False


def _say_otherwise(one: tuple[str, ...], other: tuple[str, ...], at_an_end: bool) -> bool:
    """Tell whether a word or a figure was replaced. One other character is a misprint, except in a field."""
    fields = _FIELD.fullmatch(one[0]), _FIELD.fullmatch(other[0])
    if fields[0] and fields[1] and fields[0][1] == fields[1][1]:
        return True
    ours, theirs = (_TOKEN.findall("".join(clauses)[:LONGEST_COMPARED]) for clauses in (one, other))
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    correspond = not at_an_end or ours[:2] == theirs[:2] or matcher.ratio() >= SAME_SENTENCE
    return correspond and any(
        min(end - start, stop - begin) > 1 or (_FIGURE.match(ours[start]) and _FIGURE.match(theirs[begin]))
        for change, start, end, begin, stop in matcher.get_opcodes()
        if change == "replace"
    )
